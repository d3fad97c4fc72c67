#include "ninekey/session.hpp"

#include "core/session/session_state.hpp"

namespace ninekey {

static_assert(sizeof(Candidate::bytes) == kMaxWordBytes);

std::size_t Session::memory_needed(Packs packs, Options options) {
    return packs.are_usable(Pack::Parts::kAll) ? State::memory_needed(packs, options) : 0;
}

std::optional<Session> Session::create(Packs packs, UserModel user, Options options,
                                       std::span<std::byte> memory) {
    if (!packs.are_usable(Pack::Parts::kAll) || options.text_bytes < 256 ||
        memory.size() < memory_needed(packs, options))
        return std::nullopt;
    if ((!kHasSentenceMode && options.sentence) ||
        (!kHasElisions && user.memory().words().layout().has_elisions()))
        return std::nullopt;
    if (options.ranking_policy != nullptr) {
        options.sentence = false;
        options.capitals = Capitals::kNoSentenceStart;
    }
    Arena arena(memory);
    Session session(arena.make<State>(packs, user.memory(), options, arena));
    session.reset();
    return session;
}

Session::Result Session::press(char label) {
    state_->begin_event();
    return state_->finish_event(state_->press_label(label));
}

Session::Result Session::press(KeyId key) {
    state_->begin_event();
    return state_->finish_event(state_->press_key(key));
}

Session::Result Session::perform(Action action) {
    state_->begin_event();
    return state_->finish_event(state_->perform_action(action));
}

Session::Result Session::hold(char label) {
    state_->begin_event();
    return state_->finish_event(state_->hold_label(label));
}

Session::Result Session::time_out() {
    state_->begin_event();
    state_->end_multi_tap();
    return state_->finish_event(true);
}

Session::Result Session::select(std::size_t index) {
    state_->begin_event();
    return state_->finish_event(state_->select_candidate(index));
}

Session::Result Session::pick(std::size_t index) {
    state_->begin_event();
    return state_->finish_event(state_->pick_candidate(index));
}

Session::Result Session::pick_with_space(std::size_t index) {
    state_->begin_event();
    return state_->finish_event(state_->pick_with_space(index));
}

Session::Result Session::pick_syllable(std::size_t index) {
    state_->begin_event();
    return state_->finish_event(state_->pick_syllable(index));
}

Session::Result Session::commit() {
    return insert({});
}

Session::Result Session::insert(std::string_view text) {
    state_->begin_event();
    state_->insert_text(text, CommittedText::Source::kExact);
    return state_->finish_event(true);
}

Session::Result Session::paste(std::string_view text) {
    state_->begin_event();
    state_->insert_text(text, CommittedText::Source::kExternal);
    return state_->finish_event(true);
}

Session::Result Session::erase(std::size_t character_count) {
    state_->begin_event();
    state_->erase_text(character_count);
    return state_->finish_event(true);
}

Session::Result Session::unlearn(std::string_view text) {
    state_->begin_event();
    state_->unlearn_text(text);
    return state_->finish_event(true);
}

Session::Result Session::cancel() {
    state_->begin_event();
    state_->discard_preedit();
    return state_->finish_event(true);
}

Session::Result Session::reset(std::string_view text_before) {
    state_->begin_event();
    state_->reset(text_before);
    return state_->finish_event(true);
}

Session::Result Session::set_field(Field field) {
    state_->begin_event();
    state_->set_field(field);
    state_->reset({});
    return state_->finish_event(true);
}

Session::Result Session::set_mode(Mode mode) {
    state_->begin_event();
    return state_->finish_event(state_->request_mode(mode));
}

Session::Result Session::move_cursor(std::string_view text, std::size_t old_offset,
                                     std::size_t new_offset) {
    state_->begin_event();
    return state_->finish_event(state_->move_cursor(text, old_offset, new_offset));
}

Session::Result Session::extend(std::string_view text_before) {
    state_->begin_event();
    state_->extend(text_before);
    return state_->finish_event(true);
}

std::size_t Session::candidate_count() const {
    return state_->get_candidate_count();
}

Candidate Session::candidate(std::size_t index) const {
    return state_->get_candidate(index);
}

std::optional<std::size_t> Session::selected() const {
    return state_->get_selected();
}

std::optional<std::size_t> Session::find_side_candidate(Action side) const {
    return state_->find_side_candidate(side);
}

Session::Mode Session::mode() const {
    return state_->get_mode();
}

InputMethod Session::input_method() const {
    return state_->get_input_method();
}

bool Session::has_automatic_space() const {
    return state_->has_automatic_space();
}

bool Session::is_inside_word() const {
    return state_->is_inside_word();
}

Session::WordChange Session::word_change() const {
    return state_->get_word_change();
}

Session::Reading Session::reading() const {
    return state_->get_reading();
}

std::string_view Session::text_before() const {
    return state_->text_before();
}

std::string_view Session::last_word() const {
    return state_->get_last_word();
}

}  // namespace ninekey
