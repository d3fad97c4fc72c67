// Changes text that is already in the field: erasing, moving the cursor, and reopening words.
#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "base/utf8.hpp"
#include "core/text/graphemes.hpp"
#include "core/text/tokenizer.hpp"
#include "field.hpp"
#include "hosted/cursor_movement.hpp"
#include "unicode/strings.hpp"

namespace ninekey::fcitx5 {
namespace {

using Outcome = AcknowledgedWriter::Outcome;

/// The cursor's offset after each arrow key of a move. Empty at the boundary of the reported text.
std::vector<std::size_t> find_move_offsets(const Layout& layout, const TextSnapshot& snapshot,
                                           bool is_forward, bool is_by_word) {
    const std::string text = snapshot.join();
    std::size_t offset = snapshot.before.size();
    const std::size_t target = find_cursor_offset(layout, text, offset, {is_forward, is_by_word});
    std::vector<std::size_t> offsets;
    while (offset != target) {
        offset = find_cursor_offset(layout, text, offset, {is_forward, false});
        offsets.push_back(offset);
    }
    return offsets;
}

}  // namespace

/// Returns false if the client should receive one Backspace instead.
bool Field::erase_backward(bool is_by_word, bool is_keypad_key) {
    if (std::exchange(has_deleted_selection_, false) && is_keypad_key) return true;
    if (is_keypad_key) reopen_at_cursor();
    if (has_preedit() || has_symbols()) return press_key('<', is_by_word);

    const std::string_view before = tracked_.get_tracker().get_text().before;
    const std::string suffix(is_by_word ? get_last_word() : get_last_grapheme(before));
    if (suffix.empty()) return false;
    if (!policy_.reads_text) {
        if (!is_by_word && withheld_text_.empty()) return false;
        erase_unreported(suffix);
        return true;
    }
    if (!is_keypad_key || !reports_edits_ || !tracked_.is_confirmed()) return false;
    const std::size_t grapheme_size = count_characters(get_last_grapheme(suffix));
    if (!is_by_word && tracked_.can_reopen(grapheme_size)) {
        erase_and_reopen(grapheme_size);
    } else if (is_by_word || grapheme_size > 1) {
        erase_in_steps(grapheme_size, count_characters(suffix) - grapheme_size);
    } else {
        return false;
    }
    return true;
}

/// What a long press of Backspace erases.
std::string_view Field::get_last_word() const {
    const std::string_view before = tracked_.get_tracker().get_text().before;
    const std::string_view word = session_.last_word();
    return !word.empty() && before.ends_with(word) ? word : get_last_grapheme(before);
}

void Field::forward_backspace() {
    const fcitx::Key backspace(FcitxKey_BackSpace);
    prepare_for_client_key(backspace);
    forward_key(backspace);
}

/// Erases `suffix`, which the user has just typed into a client that reports no text. One Backspace
/// per grapheme cluster never erases more than that.
void Field::erase_unreported(std::string_view suffix) {
    while (!suffix.empty() && !withheld_text_.empty()) {
        const std::string_view grapheme = get_last_grapheme(withheld_text_);
        tracked_.record_erase(count_characters(grapheme));
        suffix.remove_suffix(std::min(suffix.size(), grapheme.size()));
        withheld_text_.resize(withheld_text_.size() - grapheme.size());
    }
    release_withheld_text(false);
    update_panel(false);
    for (; !suffix.empty(); suffix.remove_suffix(get_last_grapheme(suffix).size()))
        forward_backspace();
}

/// GtkEntry reports no selection, not even by a reset. So this first does what Backspace would, and
/// reopens the word only if the client then reports that exactly `count` characters were deleted.
void Field::erase_and_reopen(std::size_t count) {
    tracked_.begin_erase(count);
    write_erase(count, [this, count](bool is_reported) {
        if (tracked_.finish_erase(is_reported)) {
            apply_result(session_.press('<'), count);
        } else {
            update_panel(false);
        }
    });
}

/// Likewise, erases `remaining_count` characters only if the first step deleted no selection.
void Field::erase_in_steps(std::size_t first_count, std::size_t remaining_count) {
    tracked_.record_erase(first_count);
    update_panel(false);
    write_erase(first_count, [this, remaining_count,
                              expected = tracked_.get_tracker().get_text()](bool is_reported) {
        if (is_reported && remaining_count != 0 && tracked_.get_tracker().get_text() == expected)
            erase_in_steps(remaining_count, 0);
    });
}

void Field::write_erase(std::size_t count, std::function<void(bool is_reported)> callback) {
    const bool needs_commit = reports_on_request_ || !is_inline_;
    writer_.write(count, needs_commit ? std::optional("") : std::nullopt,
                  [this, callback = std::move(callback)](Outcome outcome) {
                      reports_edits_ = outcome != Outcome::kTimedOut;
                      callback(outcome == Outcome::kReported);
                      run_queued_actions();
                  });
}

/// Key 1 reopens the word before an automatic space. If a client that reports no text already has
/// the start of that word, only the space is removed.
void Field::limit_reopening() {
    if (policy_.reads_text || !session_.has_automatic_space() || has_preedit() || has_symbols() ||
        get_mode() == Session::Mode::kCompose)
        return;
    if (get_last_word().size() > withheld_text_.size())
        apply_result(session_.perform(Action::kAccept));
}

void Field::move_cursor(const fcitx::Key& arrow, bool is_forward, bool is_by_word) {
    const bool is_predictable = policy_.reads_text && !tracked_.has_selection();
    prepare_for_client_key(arrow);
    std::vector<std::size_t> offsets;
    if (is_predictable) {
        offsets = find_move_offsets(tracked_.get_layout(), tracked_.get_tracker().get_text(),
                                    is_forward, is_by_word);
    }
    tracked_.record_move(offsets);
    for (std::size_t step = 0; step < std::max<std::size_t>(offsets.size(), 1); ++step)
        forward_key(arrow);
    // With no text to move through, further arrows go directly to the client, and auto-repeat.
    is_keypad_active_ = policy_.reads_text;
    if (is_predictable) writer_.request_report(kMoveReportDelay);
    if (!offsets.empty()) wait_for_report();
}

/// Displays the candidates of the word at the cursor. The client's text stays untouched until a key
/// changes the word, so that moving through it affects neither its formatting nor the undo history.
void Field::preview_word() {
    if (!is_keypad_active_ || !reports_edits_ || !tracked_.reopen_at_cursor()) return;
    update_panel(true);
    session_.commit();
    is_previewing_ = true;
    if (*settings_.hints) show_notice(format_preview_hint(get_key_names()));
}

/// Moves the word that ends at the cursor into the preedit. Returns false if there is none.
bool Field::reopen_at_cursor() {
    const auto result = reports_edits_ ? tracked_.reopen_at_cursor() : std::nullopt;
    if (!result) return false;
    std::string word(result->preedit);
    apply_result(*result);
    original_word_ = std::move(word);
    return true;
}

/// Inside a word, '*' selects among the candidates of the whole word. Returns false elsewhere.
bool Field::select_in_word() {
    const TextSnapshot& text = tracked_.get_tracker().get_text();
    if (!tracked_.has_moved() || session_.candidate_count() != 0 ||
        get_mode() > Session::Mode::kCapitals || !continues_word(tracked_.get_layout(), text.after))
        return false;
    move_cursor(fcitx::Key(FcitxKey_Right), true, true);
    // In right-to-left text, the cursor has moved elsewhere.
    queued_actions_.emplace_front([this, expected = tracked_.get_tracker().get_text()] {
        if (tracked_.get_tracker().get_text() == expected && reopen_at_cursor()) press_key('*');
    });
    return true;
}

/// Discards the preedit, or restores the word that the cursor reopened.
void Field::cancel_preedit() {
    const std::string word = std::exchange(original_word_, {});
    Session::Result result = session_.cancel();
    session_.paste(word);
    result.commit = word;
    apply_result(result);
    commit_and_hide();
}

void Field::forget_word() {
    const Session::Result result = session_.hold('>');
    // Applying the result can send the session further events.
    const std::string notice =
        format_forget_notice(session_.word_change(), get_mode(), get_key_names());
    if (apply_result(result)) {
        show_notice(notice);
    } else if (session_.selected() && session_.candidate_count() != 0) {
        show_notice("Your words cannot be changed here");
    }
}

/// GTK 3 on Wayland does not report a click, and revising a word at another position would delete
/// other text. The check is an empty commit, which deletes a selection as typing would.
void Field::check_cursor(Intent intent) {
    run_in_order([this, intent] {
        has_deleted_selection_ = false;
        const TextSnapshot& text = tracked_.get_tracker().get_text();
        const bool may_revise =
            has_preedit() ||
            (intent == Intent::kEdit && (session_.has_automatic_space() || tracked_.has_moved()));
        const bool has_selection = !text.selected.empty();
        if (!is_inline_ || !may_revise || !(has_selection || reports_on_request_)) return;
        if (has_selection && intent == Intent::kMove) return end_composition(true);
        writer_.write(0, "", [this, old_size = text.get_size()](Outcome outcome) {
            reports_on_request_ = reports_on_request_ && outcome == Outcome::kReported;
            has_deleted_selection_ = tracked_.get_tracker().get_text().get_size() < old_size;
            run_queued_actions();
        });
    });
}

}  // namespace ninekey::fcitx5
