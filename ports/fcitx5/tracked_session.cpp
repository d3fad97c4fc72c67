#include "tracked_session.hpp"

#include <algorithm>
#include <utility>

#include "core/text/graphemes.hpp"
#include "core/user/user_history.hpp"
#include "unicode/strings.hpp"

namespace ninekey::fcitx5 {
namespace {

/// Bounds `committed_text_` in a field that never loses the focus.
constexpr std::size_t kMaxCommittedBytes = 1 << 17;
/// Session::move_cursor retains `text_bytes / 2` bytes after the cursor.
constexpr std::size_t kMaxFollowingCount = Session::Options().text_bytes / 2 / 4;
constexpr std::chrono::seconds kMoveReportTimeout{2};

}  // namespace

TrackedSession::TrackedSession(Packs packs, UserModel user, const FieldPolicy& policy,
                               const Settings& settings)
    : options_{.sentence = *settings.sentence,
               .learn = *settings.learn && policy.reads_text,
               .field = policy.field,
               .capitals = policy.capitals},
      memory_(Session::memory_needed(packs, options_)),
      session_(Session::create(packs, user, options_, memory_.bytes()).value()),
      layout_(user.memory().words().layout()),
      reads_text_(policy.reads_text) {
    if (policy.is_upper_case) session_.set_mode(Session::Mode::kCapitals);
}

/// The reset learns the text after the cursor again.
TrackedSession::~TrackedSession() {
    session_.reset();
}

bool TrackedSession::can_reopen(std::size_t count) const {
    if (!is_confirmed()) return false;
    if (appended_count_ >= count) return is_reopenable_ || has_moved_;
    return has_moved_ && tracker_.get_text().before.ends_with(' ');
}

std::optional<Session::Result> TrackedSession::reopen_at_cursor() {
    if (!has_moved()) return std::nullopt;
    const TextSnapshot& text = tracker_.get_text();
    const Session::Result result =
        session_.move_cursor(text.join(), text.before.size(), text.before.size());
    if (result.erase == 0) return std::nullopt;
    if (result.erase == count_characters(result.preedit) && text.before.ends_with(result.preedit))
        return result;
    // The session's text differs from the client's.
    session_.commit();
    needs_reset_ = true;
    synchronize_session();
    return std::nullopt;
}

Session::Result TrackedSession::keep_preedit() {
    Session::Result result = session_.commit();
    if (result.commit == preedit_) return result;
    // The preedit ends in an unconverted reading, so the field does not have the conversion.
    kept_text_ = preedit_;
    session_.erase(count_characters(result.commit));
    result = session_.paste(kept_text_);
    result.commit = kept_text_;
    return result;
}

void TrackedSession::begin_erase(std::size_t count) {
    record_edit(count, {});
    erasing_count_ = count;
}

bool TrackedSession::finish_erase(bool is_reported) {
    const std::size_t count = std::exchange(erasing_count_, 0);
    if (count == 0) return false;
    if (is_reported) {
        expects_edit_ = false;
        return true;
    }
    session_.erase(count);
    appended_count_ -= std::min(appended_count_, count);
    return false;
}

void TrackedSession::record_erase(std::size_t count) {
    has_moved_ = false;
    move_deadline_ = {};
    for (; count > 0; --count) record_backspace();
}

void TrackedSession::record_move(std::span<const std::size_t> offsets) {
    if (offsets.empty()) return;
    const std::string text = tracker_.get_text().join();
    const std::size_t old_offset = tracker_.get_text().before.size();
    for (const std::size_t offset : offsets) tracker_.predict_move(offset);

    const std::size_t new_offset = offsets.back();
    const auto [begin, end] = std::minmax(old_offset, new_offset);
    const std::size_t distance =
        count_characters(std::string_view(text).substr(begin, end - begin));
    std::size_t& passed_count = new_offset < old_offset ? appended_count_ : following_count_;
    std::size_t& opposite_count = new_offset < old_offset ? following_count_ : appended_count_;
    // Within the text that the session has received, its history follows the edits.
    needs_reset_ = distance > passed_count || following_count_ + distance > kMaxFollowingCount;
    if (needs_reset_) return synchronize_session();
    passed_count -= distance;
    opposite_count += distance;
    session_.move_cursor(text, old_offset, new_offset);
    session_.commit();  // The word is reopened only once a key changes it.
}

bool TrackedSession::expects_move() const {
    return std::chrono::steady_clock::now() < move_deadline_;
}

void TrackedSession::record_edit(std::size_t erase_count, std::string_view inserted) {
    if (erase_count == 0 && inserted.empty()) return;
    record_selection_removal();
    if (erase_count != 0) tracker_.predict_edit(erase_count, {});
    tracker_.predict_edit(0, inserted);
    expects_edit_ = true;
    is_chunk_unlearned_ = false;
}

void TrackedSession::record_result(const Session::Result& result) {
    preedit_ = result.preedit;
    has_moved_ = false;
    move_deadline_ = {};
    record_reopened_word(result);
    appended_count_ -= std::min(appended_count_, result.erase);
    if (!result.commit.empty()) {
        appended_count_ += count_characters(result.commit);
        is_reopenable_ = reads_text_;
    }
    if (options_.learn) {
        if (tracker_.get_unconfirmed_count() != 0) unconfirmed_text_ += result.commit;
        committed_text_ += result.commit;
        if (committed_text_.size() > kMaxCommittedBytes)
            committed_text_.erase(0, committed_text_.find(' ', kMaxCommittedBytes / 2));
    }
    if (appended_count_ == 0) is_reopenable_ = false;
    synchronize_session();
}

/// The session unlearns by itself only what it has learned since its reset. An older word is
/// unlearned here, unless it is committed again unchanged.
void TrackedSession::record_reopened_word(const Session::Result& result) {
    if (result.erase > appended_count_ && !preedit_.empty()) {
        reopened_word_ = preedit_;
    } else if (!reopened_word_.empty() && (preedit_.empty() || !result.commit.empty())) {
        const std::string word = std::exchange(reopened_word_, {});
        if (!result.commit.starts_with(word) ||
            continues_word(layout_, result.commit.substr(word.size())))
            removed_text_ += word + ' ';
    }
}

void TrackedSession::record_key(const fcitx::Key& key) {
    disable_reopening();
    const KeyEffect effect = get_key_effect(key);
    move_deadline_ = {};
    if (effect == KeyEffect::kMove && reads_text_)
        move_deadline_ = std::chrono::steady_clock::now() + kMoveReportTimeout;
    // Clients differ in how much of a grapheme cluster their Backspace erases.
    if (effect == KeyEffect::kBackspace && !reads_text_ &&
        count_characters(get_last_grapheme(tracker_.get_text().before)) > 1)
        return clear_text();
    if (effect == KeyEffect::kBackspace) return record_backspace();
    if (effect == KeyEffect::kInsert) {
        const std::string text = get_typed_text(key);
        record_edit(0, text);
        session_.paste(text);
        appended_count_ += count_characters(text);
        return synchronize_session();
    }
    if (!reads_text_) return clear_text();

    if (effect == KeyEffect::kDelete) record_selection_removal();
    if (effect == KeyEffect::kSelectAll) {
        select_all_ = is_multiline_ ? SelectAll::kUnreportedText : SelectAll::kReportedText;
    } else if (effect != KeyEffect::kReplace) {
        select_all_ = SelectAll::kNone;
    }
    expects_edit_ = effect == KeyEffect::kDelete || effect == KeyEffect::kReplace;
    synchronize_session();
}

void TrackedSession::record_backspace() {
    const TextSnapshot& text = tracker_.get_text();
    if (!text.selected.empty() || select_all_ == SelectAll::kUnreportedText) {
        record_selection_removal();
    } else if (appended_count_ != 0) {
        record_edit(1, {});
        session_.erase(1);
        --appended_count_;
    } else {
        const std::string chunk(get_last_chunk(text.before));
        if (!is_chunk_unlearned_) removed_text_ += chunk + ' ';
        record_edit(1, {});
        is_chunk_unlearned_ = !chunk.empty();
        needs_reset_ = true;
    }
    expects_edit_ = true;
    synchronize_session();
}

void TrackedSession::record_selection_removal() {
    const TextSnapshot& text = tracker_.get_text();
    if (std::exchange(select_all_, SelectAll::kNone) == SelectAll::kUnreportedText) {
        removed_text_ += std::exchange(committed_text_, {}) + ' ';
        tracker_.predict_empty_text();
        needs_reset_ = true;
    } else if (!text.selected.empty()) {
        removed_text_ += find_removed_chunks(text.join(), text.before + text.after);
        tracker_.predict_edit(0, {});
        needs_reset_ = true;
    }
}

bool TrackedSession::confirm_report(const TextSnapshot& report) {
    const bool had_edits = tracker_.get_unconfirmed_count() != 0;
    if (!tracker_.confirm(report)) return false;
    if (tracker_.get_unconfirmed_count() != 0) return true;
    has_moved_ = has_moved_ || expects_move();
    if (had_edits) {
        unconfirmed_text_.clear();
        expects_edit_ = erasing_count_ != 0;
        move_deadline_ = {};
    }
    return true;
}

void TrackedSession::adopt_report(TextSnapshot report, bool is_multiline) {
    finish_erase(false);
    const std::string old_text = tracker_.get_text().join();
    const std::string new_text = report.join();
    if (expects_edit_ && select_all_ == SelectAll::kUnreportedText) {
        record_selection_removal();
    } else if (select_all_ == SelectAll::kNone || expects_edit_) {
        removed_text_ +=
            find_removed_chunks(is_deletion(report) ? old_text : unconfirmed_text_, new_text);
        select_all_ = SelectAll::kNone;
    } else if (!report.selected.empty()) {
        select_all_ = SelectAll::kReportedText;
    } else if (!report.before.empty() && !report.after.empty()) {
        select_all_ = SelectAll::kNone;
    } else if (new_text != old_text) {
        select_all_ =
            SelectAll::kUnreportedText;  // the cursor moved to the first or last paragraph
    }
    tracker_.reset(std::move(report));
    unconfirmed_text_.clear();
    is_multiline_ = is_multiline;
    has_moved_ = expects_move();
    move_deadline_ = {};
    expects_edit_ = is_reopenable_ = is_chunk_unlearned_ = false;
    needs_reset_ = true;
    synchronize_session();
}

/// Text also leaves a report when the cursor enters another paragraph, or a message is sent.
bool TrackedSession::is_deletion(const TextSnapshot& report) const {
    if (expects_edit_) return true;
    const TextSnapshot& text = tracker_.get_text();
    const std::string old_text = text.join();
    const std::string new_text = report.join();
    if (!text.selected.empty() && new_text == text.before + text.after) return true;
    return !new_text.empty() && old_text.starts_with(report.before) &&
           old_text.ends_with(report.after);
}

void TrackedSession::replace_text(TextSnapshot text, bool is_multiline) {
    tracker_.reset({});
    committed_text_.clear();
    unconfirmed_text_.clear();
    select_all_ = SelectAll::kNone;
    move_deadline_ = {};
    adopt_report(std::move(text), is_multiline);
}

void TrackedSession::clear_text() {
    tracker_.predict_empty_text();
    needs_reset_ = true;
    synchronize_session();
}

void TrackedSession::unlearn_unconfirmed_text() {
    if (unconfirmed_text_.empty()) return;
    removed_text_ += std::exchange(unconfirmed_text_, {}) + ' ';
    synchronize_session();
}

void TrackedSession::synchronize_session() {
    if (!preedit_.empty() || (!needs_reset_ && removed_text_.empty())) return;
    finish_erase(false);
    const bool has_symbols = session_.mode() == Session::Mode::kSymbols;
    session_.cancel();  // closes the symbols, which hide the mode
    const Session::Mode mode = session_.mode();
    session_.reset(tracker_.get_text().before);
    session_.unlearn(std::exchange(removed_text_, {}));
    session_.set_mode(mode);
    if (has_symbols) session_.perform(Action::kSymbols);
    appended_count_ = following_count_ = 0;
    needs_reset_ = is_reopenable_ = false;
}

}  // namespace ninekey::fcitx5
