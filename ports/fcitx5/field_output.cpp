// Sends the session's results to the client and the panel.
#include <fcitx/inputpanel.h>

#include <algorithm>
#include <utility>

#include "base/utf8.hpp"
#include "candidates.hpp"
#include "core/text/graphemes.hpp"
#include "field.hpp"
#include "unicode/strings.hpp"

namespace ninekey::fcitx5 {
namespace {

using namespace std::chrono_literals;
using fcitx::CapabilityFlag;
using fcitx::UserInterfaceComponent;
using Outcome = AcknowledgedWriter::Outcome;

/// Committed text that the client has not reported after this long is unlearned.
constexpr auto kConfirmationTimeout = 3s;

std::size_t get_common_prefix_size(std::string_view first, std::string_view second) {
    auto size = static_cast<std::size_t>(std::ranges::mismatch(first, second).in1 - first.begin());
    while (size < first.size() && utf8::is_continuation(first[size])) --size;
    return size;
}

/// Whether a grapheme cluster of `text` has more than one code point.
bool has_composite_grapheme(std::string_view text) {
    while (!text.empty()) {
        const std::string_view grapheme = get_first_grapheme(text);
        if (count_characters(grapheme) > 1) return true;
        text.remove_prefix(grapheme.size());
    }
    return false;
}

fcitx::Text format_preedit(const std::string& preedit,
                           fcitx::TextFormatFlags flags = fcitx::TextFormatFlag::NoFlag) {
    if (preedit.empty()) return {};
    fcitx::Text text(preedit, flags | fcitx::TextFormatFlag::Underline);
    text.setCursor(static_cast<int>(preedit.size()));
    return text;
}

}  // namespace

bool Field::apply_result(const Session::Result& result, std::size_t erased_count) {
    if (!result.consumed) return false;
    if (!result.commit.empty() || result.preedit.empty()) original_word_.clear();

    const std::size_t erase_count = result.erase - std::min(result.erase, erased_count);
    if (is_inline_) {
        send_inline_edit(erase_count, std::string(result.commit).append(result.preedit));
    } else if (policy_.reads_text) {
        send_edit(erase_count, std::string(result.commit));
        if (session_.has_automatic_space() && !result.commit.empty()) wait_for_report();
    } else {
        withhold_edit(erase_count, result.commit);
        release_withheld_text(!result.preedit.empty());
    }
    if (!result.commit.empty()) confirmation_timer_.start(kConfirmationTimeout);
    multi_tap_timer_.stop();
    if (result.timer_ms != 0) multi_tap_timer_.start(1ms * result.timer_ms);
    tracked_.record_result(result);
    was_reset_ = false;
    update_panel(true);
    return true;
}

void Field::send_edit(std::size_t erase_count, const std::string& inserted) {
    tracked_.record_edit(erase_count, inserted);
    if (erase_count != 0)
        context_.deleteSurroundingText(-static_cast<int>(erase_count),
                                       static_cast<unsigned>(erase_count));
    if (!inserted.empty()) context_.commitString(inserted);
}

/// Replaces the pending word, and `erase_count` characters before it, with `new_suffix`.
void Field::send_inline_edit(std::size_t erase_count, std::string new_suffix) {
    std::string_view old_suffix = tracked_.get_tracker().get_text().before;
    old_suffix.remove_prefix(
        utf8::drop_last(old_suffix, erase_count + count_characters(tracked_.get_preedit())).size());
    const std::size_t common_size = get_common_prefix_size(old_suffix, new_suffix);
    const std::size_t changed_count = count_characters(old_suffix.substr(common_size));
    new_suffix.erase(0, common_size);
    if (changed_count == 0 && new_suffix.empty()) return;
    tracked_.record_edit(changed_count, new_suffix);
    writer_.write(changed_count, new_suffix.empty() ? std::nullopt : std::optional(new_suffix),
                  [this](Outcome outcome) { handle_inline_outcome(outcome); });
}

void Field::handle_inline_outcome(Outcome outcome) {
    // Revising a word that may not be in the field could delete other text.
    if (outcome != Outcome::kReported) end_composition(false);
    if (outcome == Outcome::kTimedOut) is_inline_ = false;
    if (outcome == Outcome::kRejected)
        tracked_.adopt_report(read_snapshot(context_), has_capability(CapabilityFlag::Multiline));
    // Tests in the background whether `check_cursor` would receive a report.
    if (is_inline_ && !reports_on_request_ && tracked_.get_tracker().get_text().selected.empty())
        writer_.request_report(0ms);
    run_queued_actions();
}

void Field::withhold_edit(std::size_t erase_count, std::string_view inserted) {
    tracked_.record_edit(erase_count, inserted);
    withheld_text_.resize(utf8::drop_last(withheld_text_, erase_count).size());
    if (inserted.empty()) return;
    release_withheld_text(true);
    withheld_text_ += inserted;
}

/// Commits the withheld text, unless `is_forced` is false and the next key may erase part of it.
/// It always stays while a reading is pending, since Backspace reverts each partial conversion.
void Field::release_withheld_text(bool is_forced) {
    const bool may_be_erased =
        session_.has_automatic_space() || has_composite_grapheme(withheld_text_);
    if (withheld_text_.empty() || has_reading() ||
        (may_be_erased && !is_forced && !policy_.is_secret))
        return;
    context_.commitString(std::exchange(withheld_text_, {}));
}

/// Commits all pending text, after which the session erases nothing by itself.
void Field::commit_and_hide() {
    if (session_.has_automatic_space() || is_composing()) apply_result(session_.commit());
    release_withheld_text(true);
    update_panel(false);
}

/// Sends no text: the pending word is learned if `is_in_field`, and otherwise discarded.
void Field::end_composition(bool is_in_field) {
    withheld_text_.clear();
    original_word_.clear();
    if (session_.has_automatic_space() || is_composing()) {
        const Session::Result result = is_in_field ? tracked_.keep_preedit() : session_.cancel();
        if (!is_inline_) tracked_.record_edit(0, result.commit);
        tracked_.record_result(result);
        tracked_.keep_unconfirmed_text();
        tracked_.disable_reopening();
    }
    multi_tap_timer_.stop();
    was_reset_ = false;
    update_panel(false);
}

void Field::update_panel(bool shows_candidates) {
    fcitx::InputPanel& panel = context_.inputPanel();
    panel.reset();
    is_previewing_ = false;
    const std::string preedit = withheld_text_ + tracked_.get_preedit();
    if (is_inline_ || !has_capability(CapabilityFlag::Preedit)) {
        panel.setPreedit(format_preedit(preedit));
    } else {
        set_client_preedit(preedit);
    }
    if (shows_candidates && session_.candidate_count() != 0) {
        panel.setCandidateList(create_candidate_list(
            session_, get_method(), [this](std::size_t index) { pick_candidate(index); },
            [this](std::size_t index) { select_candidate(index); }));
        show_reading();
    }
    // The other modes have no candidates between words, but need the hint most.
    const bool is_typing_mode = get_mode() != Session::Mode::kPredict &&
                                get_mode() != Session::Mode::kCompose && !policy_.is_secret &&
                                policy_.field != Session::Field::kNumber;
    if (const std::string error = engine_.get_error(); !error.empty() && context_.hasFocus()) {
        panel.setAuxDown(fcitx::Text("Ninekey cannot save learned words: " + error));
    } else if (*settings_.hints && shows_candidates && (panel.candidateList() || is_typing_mode)) {
        panel.setAuxDown(fcitx::Text(format_hint(session_, get_method(), get_key_names())));
    }
    context_.updateUserInterface(UserInterfaceComponent::InputPanel);
    if (std::exchange(displayed_mode_, get_mode()) != get_mode())
        context_.updateUserInterface(UserInterfaceComponent::StatusArea);
}

void Field::show_reading() {
    fcitx::Text line = format_reading(session_, multi_tap_timer_.is_running());
    if (*settings_.hints) {
        const std::string legend =
            format_key_legend(get_mode(), get_method(), tracked_.get_layout());
        if (!legend.empty()) line.append(legend + "    ");
    }
    context_.inputPanel().setAuxUp(line);
}

/// The notice lasts until the next `update_panel`.
void Field::show_notice(std::string notice) {
    context_.inputPanel().setAuxDown(fcitx::Text(std::move(notice)));
    context_.updateUserInterface(UserInterfaceComponent::InputPanel);
}

KeyNames Field::get_key_names() const {
    return select_key_names(uses_number_pad_, settings_);
}

void Field::set_client_preedit(const std::string& text) {
    context_.inputPanel().setClientPreedit(format_preedit(text));
    // A commit may have cleared the client's preedit, so only an empty one is not sent again.
    if (!text.empty() || !client_preedit_.empty()) context_.updatePreedit();
    client_preedit_ = text;
}

void Field::mark_preedit_uncommitted() {
    context_.inputPanel().setClientPreedit(
        format_preedit(client_preedit_, fcitx::TextFormatFlag::DontCommit));
}

}  // namespace ninekey::fcitx5
