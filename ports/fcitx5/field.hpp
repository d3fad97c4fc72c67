// Routes a field's keys to its session, and the session's output to the client and the panel.
#pragma once

#include <fcitx/event.h>

#include <chrono>
#include <deque>
#include <functional>
#include <string>
#include <string_view>

#include "acknowledged_writer.hpp"
#include "engine/engine.hpp"
#include "hints.hpp"
#include "hold_detector.hpp"
#include "tracked_session.hpp"

namespace ninekey::fcitx5 {

/// Use it from Fcitx5's thread. The constructor's arguments must outlive it. Only allocation can
/// fail.
class Field {
public:
    Field(fcitx::InputContext& context, fcitx::EventLoop& loop, Engine& engine,
          const FieldPolicy& policy, const Settings& settings);
    Field(const Field&) = delete;
    Field& operator=(const Field&) = delete;
    ~Field() = default;

    [[nodiscard]] const FieldPolicy& get_policy() const { return policy_; }
    [[nodiscard]] Session::Mode get_mode() const { return session_.mode(); }
    [[nodiscard]] InputMethod get_method() const { return session_.input_method(); }
    [[nodiscard]] bool is_composing() const {
        return has_preedit() || has_symbols() || !withheld_text_.empty();
    }

    /// Resets the session's context to the client's current text.
    void activate();

    /// Commits the preedit. The client must still have the focus.
    void commit_pending();

    /// Returns false if the client should receive the key.
    bool handle_key(const fcitx::KeyEvent& event);

    /// Records a key that the client receives, also while another input method is active.
    void observe_key(const fcitx::Key& key);

    void handle_report();
    void handle_reset();
    void handle_focus_out();

    void update_panel(bool shows_candidates);

private:
    /// Whether a key may change committed text, or at most the preedit.
    enum class Intent { kEdit, kMove };

    /// Long enough for a client to have handled a forwarded arrow key.
    static constexpr std::chrono::milliseconds kMoveReportDelay{40};

    [[nodiscard]] bool has_preedit() const { return !tracked_.get_preedit().empty(); }
    [[nodiscard]] bool has_client_preedit() const { return !client_preedit_.empty(); }
    [[nodiscard]] bool has_symbols() const { return get_mode() == Session::Mode::kSymbols; }
    [[nodiscard]] bool has_reading() const { return !session_.reading().text.empty(); }
    [[nodiscard]] bool is_blocked() const { return writer_.is_busy() || is_waiting_; }

    // The client's events and the queue: field.cpp.
    void adopt_report(TextSnapshot report);
    void run_in_order(std::function<void()> action);
    void run_queued_actions();
    void wait_for_report();
    void finish_waiting();
    void clear_pending_input();
    [[nodiscard]] bool has_capability(fcitx::CapabilityFlag flag) const;

    // Key routing: field_keys.cpp.
    [[nodiscard]] char find_label(const fcitx::Key& key) const;
    void queue_keypad_event(KeypadEvent event);
    void handle_keypad_event(const KeypadEvent& event);
    void handle_arrow(const KeypadEvent& event);
    bool press_key(char label, bool is_hold = false);
    bool queue_other_key(const fcitx::Key& key, const fcitx::Key& original_key);
    bool handle_other_key(const fcitx::Key& key);
    void prepare_for_client_key(const fcitx::Key& key);
    void forward_keypad_key(const fcitx::Key& key);
    void forward_key(const fcitx::Key& key);
    bool handle_editing_key(const fcitx::Key& key);
    bool move_selection(fcitx::KeySym keysym);
    void pick_candidate(std::size_t index);
    void select_candidate(std::size_t index);

    // Erasing, the cursor and reopening: field_editing.cpp.
    bool erase_backward(bool is_by_word, bool is_keypad_key);
    [[nodiscard]] std::string_view get_last_word() const;
    void forward_backspace();
    void erase_unreported(std::string_view suffix);
    void erase_and_reopen(std::size_t count);
    void erase_in_steps(std::size_t first_count, std::size_t remaining_count);
    void write_erase(std::size_t count, std::function<void(bool is_reported)> callback);
    void limit_reopening();
    void move_cursor(const fcitx::Key& arrow, bool is_forward, bool is_by_word);
    void preview_word();
    bool reopen_at_cursor();
    bool select_in_word();
    void cancel_preedit();
    void forget_word();
    void check_cursor(Intent intent);

    // Edits, the preedit and the panel: field_output.cpp.
    /// The client has already deleted `erased_count` of the characters in `result.erase`.
    bool apply_result(const Session::Result& result, std::size_t erased_count = 0);
    void send_edit(std::size_t erase_count, const std::string& inserted);
    void send_inline_edit(std::size_t erase_count, std::string new_suffix);
    void handle_inline_outcome(AcknowledgedWriter::Outcome outcome);
    void withhold_edit(std::size_t erase_count, std::string_view inserted);
    void release_withheld_text(bool is_forced);
    void commit_and_hide();
    void end_composition(bool is_in_field);
    void show_reading();
    void show_notice(std::string notice);
    [[nodiscard]] KeyNames get_key_names() const;
    void set_client_preedit(const std::string& text);
    void mark_preedit_uncommitted();

    fcitx::InputContext& context_;
    Engine& engine_;
    FieldPolicy policy_;
    const Settings& settings_;
    TrackedSession tracked_;
    Session session_;
    HoldDetector hold_detector_;
    AcknowledgedWriter writer_;
    Timer multi_tap_timer_;
    Timer confirmation_timer_;
    Timer report_timer_;

    std::deque<std::function<void()>> queued_actions_;  // input that waits for the client
    std::string client_preedit_;                        // as last sent
    /// Committed by the session, but still in the preedit: a client that reports no text cannot be
    /// asked to delete an automatic space, a whole grapheme cluster or a partial conversion.
    std::string withheld_text_;
    std::string original_word_;  // the word that the cursor reopened, which Escape restores
    Session::Mode displayed_mode_ = Session::Mode::kPredict;
    /// The pending word is committed text that each key revises. input-method-v2 discards a preedit
    /// when the focus moves, so only this keeps the word in its field.
    bool is_inline_ = false;
    bool reports_edits_ = true;           // false once `write_erase` has timed out
    bool reports_on_request_ = false;     // the client reports its text after an empty commit
    bool has_deleted_selection_ = false;  // by the last `check_cursor`
    /// The keypad typed last, so Left, Right and Enter act as keypad keys.
    bool is_keypad_active_ = false;
    bool uses_number_pad_ = true;   // for the key names in hints
    bool has_hold_prefix_ = false;  // the next key counts as a long press
    bool is_previewing_ = false;    // the panel shows the candidates of an unopened word
    bool is_waiting_ = false;       // see `wait_for_report`
    bool was_reset_ = false;        // the client may have committed `client_preedit_` by itself
};

}  // namespace ninekey::fcitx5
