// Keeps a session's context, and what it has learned, consistent with the text of its field.
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>

#include "base/heap_buffer.hpp"
#include "core/text/tokenizer.hpp"
#include "field_policy.hpp"
#include "keys.hpp"
#include "ninekey/session.hpp"
#include "surrounding_text.hpp"

namespace ninekey::fcitx5 {

/// Use it from one thread. `packs` and `user` must outlive it. Only allocation can fail.
class TrackedSession {
public:
    TrackedSession(Packs packs, UserModel user, const FieldPolicy& policy,
                   const Settings& settings);
    TrackedSession(const TrackedSession&) = delete;
    TrackedSession& operator=(const TrackedSession&) = delete;
    ~TrackedSession();

    /// Pass each result to `record_result`.
    [[nodiscard]] Session get_session() const { return session_; }
    [[nodiscard]] const TextTracker& get_tracker() const { return tracker_; }
    [[nodiscard]] const std::string& get_preedit() const { return preedit_; }
    [[nodiscard]] const Layout& get_layout() const { return layout_; }

    [[nodiscard]] bool has_selection() const {
        return !tracker_.get_text().selected.empty() || select_all_ != SelectAll::kNone;
    }

    /// Whether the client has reported all known edits, and has no known selection.
    [[nodiscard]] bool is_confirmed() const {
        return tracker_.get_unconfirmed_count() == 0 && !has_selection();
    }

    /// Whether the last event was Left or Right, and the client has reported the new position.
    [[nodiscard]] bool has_moved() const { return has_moved_ && is_confirmed(); }

    /// Whether the session may erase `count` characters and reopen the word before them: the addon
    /// committed them or moved there, and no event since could have selected text.
    [[nodiscard]] bool can_reopen(std::size_t count) const;
    void disable_reopening() { is_reopenable_ = has_moved_ = false; }

    /// Reopens the word that ends at the cursor in the session, if `has_moved()` and there is one.
    /// Either apply the result, or undo it with Session::commit.
    [[nodiscard]] std::optional<Session::Result> reopen_at_cursor();

    /// As Session::commit, for a preedit that has become the field's text as it was displayed.
    [[nodiscard]] Session::Result keep_preedit();

    /// Records the deletion of `count` characters, without applying it to the session yet.
    void begin_erase(std::size_t count);

    /// Returns true if the client deleted only those characters; the caller then presses '<'.
    /// Otherwise the session has been updated.
    bool finish_erase(bool is_reported);

    /// Records the deletion of `count` characters that reopens no word.
    void record_erase(std::size_t count);

    /// After `record_key` of an arrow: predicts the byte offsets that the cursor passes through.
    void record_move(std::span<const std::size_t> offsets);

    /// Records an edit that is sent to the client, before the result that caused it.
    void record_edit(std::size_t erase_count, std::string_view inserted);

    /// Invalidates the views of `result`.
    void record_result(const Session::Result& result);

    /// Records a key that the client handles. The preedit must be empty.
    void record_key(const fcitx::Key& key);

    /// Whether `report` only confirms predicted edits. If not, pass it to `adopt_report`.
    bool confirm_report(const TextSnapshot& report);

    /// Continues from text that the client changed, and unlearns what it deleted.
    void adopt_report(TextSnapshot report, bool is_multiline);

    /// Continues from unrelated text, such as another field's. Nothing is unlearned.
    void replace_text(TextSnapshot text, bool is_multiline = false);

    /// Predicts an empty text, for a client that does not report one.
    void clear_text();

    /// Unlearns committed text that the client has not reported, and so has rejected or hidden.
    void unlearn_unconfirmed_text();
    void keep_unconfirmed_text() { unconfirmed_text_.clear(); }

private:
    void record_backspace();
    void record_selection_removal();
    [[nodiscard]] bool is_deletion(const TextSnapshot& report) const;
    void synchronize_session();
    void record_reopened_word(const Session::Result& result);
    [[nodiscard]] bool expects_move() const;

    Session::Options options_;
    HeapBuffer memory_;
    Session session_;
    const Layout& layout_;
    TextTracker tracker_;
    bool reads_text_;
    bool is_multiline_ = false;

    std::string preedit_;
    std::string kept_text_;            // the result of `keep_preedit`
    std::string committed_text_;       // since `replace_text`, including other paragraphs
    std::string unconfirmed_text_;     // committed, and in no report yet
    std::string removed_text_;         // to unlearn once the preedit is empty
    std::size_t appended_count_ = 0;   // characters that the session has received since its reset
    std::size_t following_count_ = 0;  // likewise, but after the cursor
    std::size_t erasing_count_ = 0;    // between `begin_erase` and `finish_erase`
    std::string reopened_word_;        // in the preedit, and older than the session's reset
    std::chrono::steady_clock::time_point move_deadline_;  // until then, a report is an arrow's
    bool needs_reset_ = false;
    bool has_moved_ = false;
    bool is_reopenable_ = false;
    bool expects_edit_ = false;        // the next unpredicted report is the result of an edit
    bool is_chunk_unlearned_ = false;  // the chunk that backspace is shortening

    /// After Ctrl-A: whether the selection includes paragraphs that the client does not report.
    enum class SelectAll { kNone, kReportedText, kUnreportedText };
    SelectAll select_all_ = SelectAll::kNone;
};

}  // namespace ninekey::fcitx5
