#include <algorithm>
#include <cstring>

#include "base/ascii.hpp"
#include "base/bytes.hpp"
#include "base/function_ref.hpp"
#include "base/utf8.hpp"
#include "capi/handles.hpp"
#include "capi/structs.hpp"
#include "core/user/user_history.hpp"
#include "hosted/cursor_movement.hpp"

using namespace ninekey;

namespace {

static_assert(sizeof(ninekey_candidate::text) > sizeof(Candidate::bytes));

/// Not a template, so that the WebAssembly module has one copy. `inserted` is appended to the
/// event's commit string.
ninekey_status dispatch_event(ninekey_session* session, ninekey_result* result,
                              FunctionRef<Session::Result(Session&)> event,
                              std::string_view inserted = {}) {
    NINEKEY_REQUIRE_POINTER(session);
    NINEKEY_REQUIRE_STRUCT(result);
    return translate_exceptions([&] {
        Session& core_session = *session->session;
        const Session::Result event_result = event(core_session);
        // `inserted` may alias the previous result's strings.
        session->commit = std::string(event_result.commit) += inserted;
        session->preedit = event_result.preedit;
        session->changed_word = core_session.word_change().word;
        const auto selected = core_session.selected();
        write_struct(
            {0, event_result.consumed, event_result.erase, session->commit.c_str(),
             session->preedit.c_str(), event_result.timer_ms,
             static_cast<ninekey_mode>(core_session.mode()), core_session.candidate_count(),
             selected ? static_cast<int>(*selected) : -1, session->changed_word.c_str(),
             static_cast<ninekey_word_change>(core_session.word_change().kind),
             static_cast<ninekey_input_method>(core_session.input_method()),
             core_session.has_automatic_space(), core_session.is_inside_word()},
            result);
        return NINEKEY_OK;
    });
}

ninekey_status append_text(ninekey_session* session, const char* text, ninekey_result* result,
                           Session::Result (Session::*append)(std::string_view)) {
    NINEKEY_REQUIRE_STRING(text);
    return dispatch_event(
        session, result, [&](Session& core_session) { return (core_session.*append)(text); }, text);
}

ninekey_status check_candidate_index(const ninekey_session* session, std::size_t index) {
    NINEKEY_REQUIRE_POINTER(session);
    const std::size_t count = session->session->candidate_count();
    if (index < count) return NINEKEY_OK;
    return reject_argument("index must be less than candidate_count",
                           {{"index", index}, {"candidate_count", count}});
}

bool is_boundary(std::string_view text, std::size_t offset) {
    return offset == text.size() || (offset < text.size() && !utf8::is_continuation(text[offset]));
}

ninekey_status read_options(const ninekey_session_options* options, Session::Options& output) {
    if (options == nullptr) return NINEKEY_OK;
    NINEKEY_REQUIRE_STRUCT(options);
    const ninekey_session_options copy = read_struct(options);
    if (copy.text_bytes != 0 && (copy.text_bytes < 256 || copy.text_bytes > UINT16_MAX))
        return reject_argument("options->text_bytes must be 0, or 256 to 65,535",
                               {{"text_bytes", copy.text_bytes}});
    const auto capitals = load<int>(&copy.capitals);
    if (capitals < 0 || capitals > NINEKEY_CAPITALS_LOWER_CASE)
        return reject_argument("options->capitals is not a ninekey_capitals",
                               {{"capitals", capitals}});
    output.sentence = copy.sentence;
    output.learn = !copy.is_private;
    output.capitals = static_cast<Session::Capitals>(capitals);
    if (copy.text_bytes != 0) output.text_bytes = static_cast<std::uint16_t>(copy.text_bytes);
    return NINEKEY_OK;
}

}  // namespace

ninekey_status ninekey_session_new(ninekey_user* user, const ninekey_session_options* options,
                                   ninekey_session** session) {
    NINEKEY_REQUIRE_POINTER(user);
    NINEKEY_REQUIRE_POINTER(session);
    Session::Options core_options;
    if (const ninekey_status status = read_options(options, core_options); status != NINEKEY_OK)
        return status;
    using Ranking = OwnedSession::Ranking;
    const Ranking ranking = read_struct(options).classic ? Ranking::kClassic : Ranking::kPredictive;
    return translate_exceptions([&] {
        user->sessions.reserve(user->sessions.size() + 1);
        *session = new ninekey_session{
            user->self, core_options, ranking, {user->packs, user->model, core_options, ranking}};
        user->sessions.push_back(*session);
        return NINEKEY_OK;
    });
}

void ninekey_session_free(ninekey_session* session) {
    if (session == nullptr) return;
    session->session->reset();  // learns the text after the cursor again
    std::erase(session->user->sessions, session);
    delete session;
}

ninekey_status ninekey_session_press(ninekey_session* session, char key, ninekey_result* result) {
    return dispatch_event(session, result,
                          [&](Session& core_session) { return core_session.press(key); });
}

ninekey_status ninekey_session_hold(ninekey_session* session, char key, ninekey_result* result) {
    const auto has_label = [key](const KeyBinding& binding) { return binding.label == key; };
    if (!is_ascii_lower(key) && std::none_of(kPhoneKeymap.begin(), kPhoneKeymap.end(), has_label)) {
        return reject_argument("key must be '0' to '9', 'a' to 'z', or one of * # < > ^ = [ ]",
                               {{"key", std::array<char, 2>{key}.data()}});
    }
    return dispatch_event(session, result,
                          [&](Session& core_session) { return core_session.hold(key); });
}

ninekey_status ninekey_session_time_out(ninekey_session* session, ninekey_result* result) {
    return dispatch_event(session, result,
                          [](Session& core_session) { return core_session.time_out(); });
}

ninekey_status ninekey_session_select(ninekey_session* session, size_t index,
                                      ninekey_result* result) {
    if (const ninekey_status status = check_candidate_index(session, index); status != NINEKEY_OK)
        return status;
    return dispatch_event(session, result,
                          [&](Session& core_session) { return core_session.select(index); });
}

ninekey_status ninekey_session_pick(ninekey_session* session, size_t index,
                                    ninekey_result* result) {
    if (const ninekey_status status = check_candidate_index(session, index); status != NINEKEY_OK)
        return status;
    return dispatch_event(session, result,
                          [&](Session& core_session) { return core_session.pick(index); });
}

ninekey_status ninekey_session_pick_with_space(ninekey_session* session, size_t index,
                                               ninekey_result* result) {
    if (const ninekey_status status = check_candidate_index(session, index); status != NINEKEY_OK)
        return status;
    return dispatch_event(session, result, [&](Session& core_session) {
        return core_session.pick_with_space(index);
    });
}

ninekey_status ninekey_session_pick_syllable(ninekey_session* session, size_t index,
                                             ninekey_result* result) {
    NINEKEY_REQUIRE_POINTER(session);
    if (const std::size_t count = session->session->reading().syllables.size(); index >= count) {
        return reject_argument("index must be less than syllable_count",
                               {{"index", index}, {"syllable_count", count}});
    }
    return dispatch_event(session, result,
                          [&](Session& core_session) { return core_session.pick_syllable(index); });
}

ninekey_status ninekey_session_insert(ninekey_session* session, const char* text,
                                      ninekey_result* result) {
    return append_text(session, text, result, &Session::insert);
}

ninekey_status ninekey_session_paste(ninekey_session* session, const char* text,
                                     ninekey_result* result) {
    return append_text(session, text, result, &Session::paste);
}

ninekey_status ninekey_session_erase(ninekey_session* session, size_t count,
                                     ninekey_result* result) {
    return dispatch_event(session, result,
                          [&](Session& core_session) { return core_session.erase(count); });
}

ninekey_status ninekey_session_unlearn(ninekey_session* session, const char* text,
                                       ninekey_result* result) {
    NINEKEY_REQUIRE_STRING(text);
    return dispatch_event(session, result,
                          [&](Session& core_session) { return core_session.unlearn(text); });
}

ninekey_status ninekey_session_extend(ninekey_session* session, const char* text_before,
                                      ninekey_result* result) {
    NINEKEY_REQUIRE_POINTER(session);
    NINEKEY_REQUIRE_STRING(text_before);
    const std::string_view retained = session->session->text_before();
    if (!session->preedit.empty() || !std::string_view(text_before).ends_with(retained)) {
        return reject_argument(
            "the preedit must be empty, and text_before must end in the session's text",
            {{"strlen(preedit)", session->preedit.size()},
             {"strlen(text_before)", std::strlen(text_before)},
             {"the size of the session's text", retained.size()}});
    }
    return dispatch_event(session, result,
                          [&](Session& core_session) { return core_session.extend(text_before); });
}

ninekey_status ninekey_session_cancel(ninekey_session* session, ninekey_result* result) {
    return dispatch_event(session, result,
                          [](Session& core_session) { return core_session.cancel(); });
}

ninekey_status ninekey_session_reset(ninekey_session* session, const char* text_before,
                                     ninekey_result* result) {
    NINEKEY_REQUIRE_STRING(text_before);
    return dispatch_event(session, result,
                          [&](Session& core_session) { return core_session.reset(text_before); });
}

ninekey_status ninekey_session_set_mode(ninekey_session* session, ninekey_mode mode,
                                        ninekey_result* result) {
    NINEKEY_REQUIRE_ENUM(mode, ninekey_mode, NINEKEY_COMPOSE);
    return dispatch_event(session, result, [&](Session& core_session) {
        return core_session.set_mode(static_cast<Session::Mode>(mode));
    });
}

ninekey_status ninekey_session_set_field(ninekey_session* session, ninekey_field field,
                                         ninekey_result* result) {
    NINEKEY_REQUIRE_ENUM(field, ninekey_field, NINEKEY_FIELD_NUMBER);
    return dispatch_event(session, result, [&](Session& core_session) {
        session->options.field = static_cast<Session::Field>(field);
        return core_session.set_field(session->options.field);
    });
}

ninekey_status ninekey_session_move_cursor(ninekey_session* session, const char* text,
                                           size_t old_offset, size_t new_offset,
                                           ninekey_result* result) {
    NINEKEY_REQUIRE_STRING(text);
    const std::string_view whole = text;
    if (!is_boundary(whole, old_offset) || !is_boundary(whole, new_offset)) {
        return reject_argument("old_offset and new_offset must be character boundaries of text",
                               {{"old_offset", old_offset},
                                {"new_offset", new_offset},
                                {"strlen(text)", whole.size()}});
    }
    return dispatch_event(session, result, [&](Session& core_session) {
        return core_session.move_cursor(whole, old_offset, new_offset);
    });
}

ninekey_status ninekey_session_find_cursor_offset(const ninekey_session* session, const char* text,
                                                  size_t offset, ninekey_step step,
                                                  size_t* new_offset) {
    NINEKEY_REQUIRE_POINTER(session);
    NINEKEY_REQUIRE_STRING(text);
    NINEKEY_REQUIRE_ENUM(step, ninekey_step, NINEKEY_STEP_WORD_RIGHT);
    NINEKEY_REQUIRE_POINTER(new_offset);
    if (!is_boundary(text, offset)) {
        return reject_argument("offset must be a character boundary of text",
                               {{"offset", offset}, {"strlen(text)", std::strlen(text)}});
    }
    *new_offset = find_cursor_offset(
        session->user->model.memory().words().layout(), text, offset,
        {.is_forward = step == NINEKEY_STEP_RIGHT || step == NINEKEY_STEP_WORD_RIGHT,
         .is_by_word = step >= NINEKEY_STEP_WORD_LEFT});
    return NINEKEY_OK;
}

int ninekey_session_side_candidate(const ninekey_session* session, char key) {
    if (session == nullptr || (key != '[' && key != ']')) return -1;
    const auto index =
        session->session->find_side_candidate(key == '[' ? Action::kLeft : Action::kRight);
    return index ? static_cast<int>(*index) : -1;
}

ninekey_status ninekey_session_candidate(const ninekey_session* session, size_t index,
                                         ninekey_candidate* candidate) {
    NINEKEY_REQUIRE_STRUCT(candidate);
    if (const ninekey_status status = check_candidate_index(session, index); status != NINEKEY_OK)
        return status;
    const Candidate source = session->session->candidate(index);
    ninekey_candidate copy = {0, static_cast<ninekey_kind>(source.kind), {}, source.keys_consumed};
    source.text().copy(copy.text, source.size);
    write_struct(copy, candidate);
    return NINEKEY_OK;
}

ninekey_status ninekey_session_get_reading(ninekey_session* session, ninekey_reading* reading) {
    NINEKEY_REQUIRE_POINTER(session);
    NINEKEY_REQUIRE_STRUCT(reading);
    return translate_exceptions([&] {
        const Session::Reading source = session->session->reading();
        std::string& strings = session->reading = source.text;
        for (const std::string_view syllable : source.syllables) (strings += '\0') += syllable;
        session->syllables.resize(source.syllables.size());
        const char* string = strings.c_str();
        for (const char*& syllable : session->syllables)
            syllable = string += std::strlen(string) + 1;
        write_struct({0, strings.c_str(), session->syllables.data(), source.syllables.size(),
                      source.selected_syllable},
                     reading);
        return NINEKEY_OK;
    });
}
