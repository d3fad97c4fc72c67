// Construction, the client's events, and the queue of input.
#include "field.hpp"

#include <fcitx/inputpanel.h>

#include <utility>

namespace ninekey::fcitx5 {

using fcitx::CapabilityFlag;

Field::Field(fcitx::InputContext& context, fcitx::EventLoop& loop, Engine& engine,
             const FieldPolicy& policy, const Settings& settings)
    : context_(context),
      engine_(engine),
      policy_(policy),
      settings_(settings),
      tracked_(engine.packs(), engine.user(), policy, settings),
      session_(tracked_.get_session()),
      hold_detector_(loop,
                     [this](const KeypadEvent& event) {
                         queue_keypad_event(event);
                         flush_wayland_requests(context_);
                     }),
      writer_(context, loop, tracked_.get_tracker()),
      multi_tap_timer_(loop,
                       [this] {
                           if (hold_detector_.is_undecided() || !queued_actions_.empty()) return;
                           run_in_order([this] { apply_result(session_.time_out()); });
                           flush_wayland_requests(context_);
                       }),
      confirmation_timer_(loop, [this] { tracked_.unlearn_unconfirmed_text(); }),
      report_timer_(loop, [this] {
          finish_waiting();
          flush_wayland_requests(context_);
      }) {}

void Field::activate() {
    reports_edits_ = true;
    reports_on_request_ = false;
    is_inline_ = policy_.reads_text && is_wayland_v2(context_);
    tracked_.replace_text(policy_.reads_text ? read_snapshot(context_) : TextSnapshot(),
                          has_capability(CapabilityFlag::Multiline));
}

void Field::commit_pending() {
    hold_detector_.flush();
    run_in_order([this] {
        commit_and_hide();
        is_keypad_active_ = false;
    });
}

void Field::handle_report() {
    if (!policy_.reads_text) return;
    TextSnapshot report = read_snapshot(context_);
    const TextTracker& tracker = tracked_.get_tracker();
    const bool was_idle = tracker.get_unconfirmed_count() == 0 && !writer_.is_busy();
    if (tracked_.confirm_report(report)) {
        reports_on_request_ = reports_on_request_ || was_idle;
    } else {
        adopt_report(std::move(report));
    }
    if (!is_previewing_) preview_word();
    const bool is_confirmed = tracker.get_unconfirmed_count() == 0;
    if (writer_.is_busy()) return writer_.handle_report();
    if (is_confirmed && (!is_inline_ || is_waiting_)) writer_.cancel();  // the request for a report
    if (!is_waiting_) return;
    if (!is_confirmed) {
        // The report preceded the arrow key.
        if (is_inline_) writer_.request_report(kMoveReportDelay);
    } else if (is_wayland_v2(context_)) {
        report_timer_.start({});  // for the reason in AcknowledgedWriter::handle_report
    } else {
        finish_waiting();
    }
}

void Field::adopt_report(TextSnapshot report) {
    const std::string& preedit = tracked_.get_preedit();
    const TextSnapshot& text = tracked_.get_tracker().get_text();
    if (is_inline_ && !report.before.ends_with(preedit)) {
        end_composition(report.join().contains(preedit));
    } else if (was_reset_ && report.join() == text.before + preedit + text.after) {
        end_composition(true);
    }
    tracked_.adopt_report(std::move(report), has_capability(CapabilityFlag::Multiline));
    // The candidates were for the previous text.
    if (!has_preedit() && context_.inputPanel().candidateList()) update_panel(has_symbols());
}

void Field::handle_reset() {
    tracked_.disable_reopening();
    if (!has_client_preedit()) {
        // GTK resets at each arrow key, which must affect neither a held key nor the queued ones.
        if (hold_detector_.is_undecided()) hold_detector_.flush();
        if (!is_waiting_ || session_.has_automatic_space())
            run_in_order([this] { commit_and_hide(); });
    } else if (has_capability(CapabilityFlag::ClientUnfocusCommit) || !policy_.reads_text) {
        end_composition(true);
    } else {
        // Browsers have committed the preedit, and GTK's widgets still display it. It stays
        // pending until a report shows which, and Fcitx5 must not commit it a second time.
        was_reset_ = true;
        mark_preedit_uncommitted();
    }
    if (!policy_.reads_text) tracked_.clear_text();
}

void Field::handle_focus_out() {
    if (!writer_.is_busy()) tracked_.unlearn_unconfirmed_text();
    if (is_wayland_v2(context_)) {
        end_composition(is_inline_ && !writer_.is_busy());
    } else if (has_client_preedit()) {
        // Fcitx5 has committed the preedit, or else the client will. Qt may not have seen the focus
        // change yet, and would discard the word if it were sent an empty preedit.
        if (has_capability(CapabilityFlag::ClientUnfocusCommit)) client_preedit_.clear();
        end_composition(!was_reset_);
    } else {
        commit_pending();
    }
    clear_pending_input();
    tracked_.replace_text({});
}

void Field::run_in_order(std::function<void()> action) {
    queued_actions_.push_back(std::move(action));
    run_queued_actions();
}

void Field::run_queued_actions() {
    while (!queued_actions_.empty() && !is_blocked()) {
        const std::function<void()> next_action = std::move(queued_actions_.front());
        queued_actions_.pop_front();
        engine_.refresh();
        next_action();
    }
}

/// Holds back further input until the client has reported the predicted text, since that input may
/// delete relative to the cursor.
void Field::wait_for_report() {
    constexpr std::chrono::seconds kReportTimeout{1};
    is_waiting_ = true;
    report_timer_.start(kReportTimeout);
}

void Field::finish_waiting() {
    is_waiting_ = false;
    report_timer_.stop();
    if (tracked_.get_tracker().get_unconfirmed_count() != 0) {
        // The automatic space may not be in the field, and further arrows would wait in vain.
        commit_and_hide();
        is_keypad_active_ = false;
    }
    run_queued_actions();
}

void Field::clear_pending_input() {
    hold_detector_.cancel();
    writer_.cancel();
    report_timer_.stop();
    queued_actions_.clear();
    is_waiting_ = is_keypad_active_ = has_hold_prefix_ = false;
}

bool Field::has_capability(CapabilityFlag flag) const {
    return context_.capabilityFlags().test(flag);
}

}  // namespace ninekey::fcitx5
