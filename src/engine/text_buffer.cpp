#include "engine/text_buffer.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/ascii.hpp"
#include "base/utf8.hpp"
#include "core/user/user_history.hpp"
#include "formatting/format_text.hpp"
#include "ninekey/text_error.hpp"
#include "unicode/strings.hpp"

namespace ninekey {

TextBuffer::TextBuffer(Packs packs, UserModel user, Session::Options options, Ranking ranking)
    : packs_(packs.begin(), packs.end()),
      user_(user),
      options_(options),
      ranking_(ranking),
      session_(packs, user, options, ranking) {}

/// The session retains only a suffix of a long message, so extend it before it is exhausted.
void TextBuffer::extend_session() {
    constexpr std::size_t kMinRetainedBytes = 128;
    if (preedit_size_ == 0 && session_->text_before().size() < std::min(offset_, kMinRetainedBytes))
        apply_result(session_->extend(text().substr(0, offset_)));
}

void TextBuffer::press(char key) {
    if (key == '<') extend_session();
    if ((key == '*' || key == '^') && session_->is_inside_word())
        step_cursor({.is_forward = true, .is_by_word = true});
    const Session::Result result = session_->press(key);
    apply_result(result);
    if (!result.consumed && (key == '[' || key == ']')) step_cursor({key == ']', false});
}

bool TextBuffer::hold(char key) {
    if (key == '<') extend_session();
    const Session::Result result = session_->hold(key);
    apply_result(result);
    if (result.consumed) return true;
    if (key == '[' || key == ']') {
        step_cursor({key == ']', true});
    } else if (key == '^' || key == ' ' || is_ascii_lower(key)) {
        press(key);
    }
    return false;
}

void TextBuffer::step_cursor(CursorStep step) {
    apply_result(session_->commit());
    move_cursor(find_cursor_offset(user_.memory().words().layout(), text_, offset_, step));
}

void TextBuffer::set_cursor(std::size_t character_index) {
    apply_result(session_->commit());
    const std::size_t count = count_characters(text_);
    move_cursor(utf8::drop_last(text_, count - std::min(character_index, count)).size());
}

void TextBuffer::move_cursor(std::size_t offset) {
    const std::size_t old_offset = std::exchange(offset_, offset);
    apply_result(session_->move_cursor(text_, old_offset, offset));
}

bool TextBuffer::set_mode(Session::Mode mode) {
    const Session::Result result = session_->set_mode(mode);
    apply_result(result);
    return result.consumed;
}

void TextBuffer::erase(std::size_t character_count) {
    Session::Result result = session_->erase(character_count);
    result.erase = character_count;
    apply_result(result);
}

void TextBuffer::prepend(std::string_view text) {
    text_.insert(0, text);
    offset_ += text.size();
    apply_result(session_->extend({text_.data(), offset_}));
}

void TextBuffer::reset(std::string_view text) {
    session_->commit();
    text_ = text;
    offset_ = text.size();
    preedit_size_ = 0;
    apply_result(session_->reset(text));
}

void TextBuffer::finish_learning() {
    apply_result(session_->commit());
    apply_result(session_->reset({text_.data(), offset_}));
}

void TextBuffer::set_languages(Packs packs, UserModel user) {
    session_ = OwnedSession(packs, user, options_, ranking_);
    packs_.assign(packs.begin(), packs.end());
    user_ = user;
    apply_result(session_->reset({text_.data(), offset_}));
}

void TextBuffer::end_message() {
    // A word that the cursor has reopened was already part of the text.
    if (session_->mode() != Session::Mode::kCompose && session_->selected() &&
        !session_->find_side_candidate(Action::kLeft))
        apply_result(session_->commit());
    session_->reset();
}

void TextBuffer::set_field(Session::Field field) {
    reset();
    options_.field = field;
    apply_result(session_->set_field(field));
}

void TextBuffer::apply_result(const Session::Result& result) {
    const std::size_t begin = utf8::drop_last({text_.data(), offset_}, result.erase).size();
    text_.replace(begin, offset_ + preedit_size_ - begin, result.commit);
    offset_ = begin + result.commit.size();
    text_.insert(offset_, result.preedit);
    preedit_size_ = result.preedit.size();
    timer_ms_ = result.timer_ms;
}

void TextBuffer::append_text(const Session::Result& result, std::string_view text) {
    apply_result(result);
    text_.insert(offset_, text);
    offset_ += text.size();
}

Session::Field parse_field(std::string_view name) {
    const auto* const found = std::ranges::find(kFieldNames, name);
    if (found == kFieldNames.end()) {
        throw std::runtime_error(format_text(
            "field '{}' is not one of text, name, email, url, search, password and number",
            utf8::truncate(name, 40)));
    }
    return static_cast<Session::Field>(found - kFieldNames.begin());
}

Session::Mode parse_mode(std::string_view name) {
    for (std::uint8_t index = 0; index <= std::to_underlying(Session::Mode::kCompose); ++index) {
        if (const Session::Mode mode{index}; name_of(mode) == name) return mode;
    }
    throw std::runtime_error(format_text(
        "mode '{}' is not one of predict, shift, capitals, multi-tap, digits, spell and compose",
        utf8::truncate(name, 40)));
}

void check_keys(const TextBuffer& buffer, std::string_view keys) {
    const Layout& layout = buffer.user().memory().words().layout();
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (keys[index] == '_' && index + 1 < keys.size()) ++index;
        if (std::ranges::contains(kPhoneKeymap, keys[index], &KeyBinding::label) ||
            layout.find_key(keys[index]) != 0)
            continue;
        std::string labels;
        for (const KeymapKey& key : layout.get_letter_keys()) (labels += key.label) += ", ";
        throw TextError(
            &keys[index],
            format_text("character {} is not a key; the keys are {}0 to 9, space, *, #, "
                        "<, >, ^, =, [, ], and _ before one of those",
                        index + 1, labels));
    }
}

void press_keys(TextBuffer& buffer, std::string_view keys) {
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (keys[index] == '_') {
            buffer.hold(keys[++index]);
        } else {
            buffer.press(keys[index]);
        }
    }
}

}  // namespace ninekey
