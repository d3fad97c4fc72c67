// A whole message on top of a session, for front ends that have no text field of their own.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "hosted/cursor_movement.hpp"
#include "hosted/owned_session.hpp"
#include "hosted/owned_user_model.hpp"
#include "ninekey/session.hpp"

namespace ninekey {

/// Applies each result of its session to the message. The events are those of Session. Use it from
/// one thread at a time. Only allocation can fail.
class TextBuffer {
public:
    using Ranking = OwnedSession::Ranking;

    /// The packs are usable. Their bytes, and the model, which was created with them, outlive this.
    TextBuffer(Packs packs, UserModel user, Session::Options options = {},
               Ranking ranking = Ranking::kPredictive);
    TextBuffer(const TextBuffer&) = delete;
    TextBuffer& operator=(const TextBuffer&) = delete;
    ~TextBuffer() = default;

    /// These two also move the cursor: by a grapheme cluster, and if held to the end of a word.
    void press(char key);
    bool hold(char key);  ///< Returns whether the session consumed it.
    void select(std::size_t index) { apply_result(session_->select(index)); }
    void pick(std::size_t index) { apply_result(session_->pick(index)); }
    void pick_with_space(std::size_t index) { apply_result(session_->pick_with_space(index)); }
    void pick_syllable(std::size_t index) { apply_result(session_->pick_syllable(index)); }
    void time_out() { apply_result(session_->time_out()); }
    void insert(std::string_view text) { append_text(session_->insert(text), text); }
    void paste(std::string_view text) { append_text(session_->paste(text), text); }
    void cancel() { apply_result(session_->cancel()); }
    bool set_mode(Session::Mode mode);  ///< Returns whether the session consumed it.
    void unlearn(std::string_view text) { apply_result(session_->unlearn(text)); }
    /// Discards the preedit, and deletes up to `character_count` code points before it.
    void erase(std::size_t character_count);
    /// Puts `text`, which is not learned, before the message. The preedit must be empty.
    void prepend(std::string_view text);
    /// Commits the preedit, and moves the cursor to a code point's index, or else to the end.
    void set_cursor(std::size_t character_index);
    /// Commits the preedit, and starts a message with `text`, which is not learned.
    void reset(std::string_view text = {});
    /// Commits the preedit, and learns the text after the cursor again, so the model is complete.
    void finish_learning();
    /// After `finish_learning`, continues the message with the constructor's first two arguments.
    void set_languages(Packs packs, UserModel user);
    /// Acts as `reset`, and changes the field type.
    void set_field(Session::Field field);
    /// Learns the text after the cursor again. Call it before the model is stored for the last
    /// time.
    void end_message();

    /// The message, including the preedit. Valid until the next event.
    [[nodiscard]] std::string_view text() const { return text_; }
    /// The preedit, as a view into `text()`. The cursor is at its end.
    [[nodiscard]] std::string_view pending() const { return text().substr(offset_, preedit_size_); }
    [[nodiscard]] std::string_view text_after() const {
        return text().substr(offset_ + preedit_size_);
    }
    [[nodiscard]] std::size_t candidate_count() const { return session_->candidate_count(); }
    [[nodiscard]] Candidate candidate(std::size_t index) const {
        return session_->candidate(index);
    }
    [[nodiscard]] const Session& session() const { return *session_; }
    [[nodiscard]] Packs packs() const { return packs_; }
    [[nodiscard]] UserModel user() const { return user_; }
    /// As in the last Session::Result.
    [[nodiscard]] std::uint32_t timer_ms() const { return timer_ms_; }

private:
    void apply_result(const Session::Result& result);
    void append_text(const Session::Result& result, std::string_view text);
    void extend_session();
    void step_cursor(CursorStep step);
    void move_cursor(std::size_t offset);

    std::vector<Pack> packs_;
    UserModel user_;
    Session::Options options_;
    Ranking ranking_;
    OwnedSession session_;
    std::string text_;
    std::size_t offset_ = 0;  // of the preedit
    std::size_t preedit_size_ = 0;
    std::uint32_t timer_ms_ = 0;
};

/// Throws std::runtime_error unless `name` is in kFieldNames.
[[nodiscard]] Session::Field parse_field(std::string_view name);

/// Throws std::runtime_error unless `name` is that of a mode.
[[nodiscard]] Session::Mode parse_mode(std::string_view name);

/// Throws TextError unless each character is a label of kPhoneKeymap or of the packs' keymap, or
/// '_' before one, which holds that key.
void check_keys(const TextBuffer& buffer, std::string_view keys);

/// `keys` have passed `check_keys`.
void press_keys(TextBuffer& buffer, std::string_view keys);

}  // namespace ninekey
