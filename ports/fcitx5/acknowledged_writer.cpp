#include "acknowledged_writer.hpp"

#include <utility>

#include "field_policy.hpp"

namespace ninekey::fcitx5 {
namespace {

using namespace std::chrono_literals;

constexpr auto kReportTimeout = 2s;
constexpr unsigned kMaxRetryCount = 4;

}  // namespace

AcknowledgedWriter::AcknowledgedWriter(fcitx::InputContext& context, fcitx::EventLoop& loop,
                                       const TextTracker& tracker)
    : context_(context), tracker_(tracker), timer_(loop, [this] {
          if (is_busy()) {
              continue_write();
          } else {
              context_.commitString("");
          }
          flush_wayland_requests(context_);
      }) {}

void AcknowledgedWriter::write(std::size_t erase_count, std::optional<std::string> inserted,
                               Callback callback) {
    callback_ = std::move(callback);
    unsent_text_ = std::move(inserted);
    has_report_ = false;
    retry_count_ = 0;
    unsent_erase_count_ = erase_count;
    // Fcitx5's D-Bus frontend drops an empty commit that is made during a key event.
    if (erase_count != 0 && !is_wayland_v2(context_)) return timer_.start(0ms);
    start_write();
}

void AcknowledgedWriter::start_write() {
    timer_.start(kReportTimeout);
    const auto erase_count = static_cast<unsigned>(std::exchange(unsent_erase_count_, 0));
    if (erase_count != 0)
        context_.deleteSurroundingText(-static_cast<int>(erase_count), erase_count);
    // fcitx5-gtk reports after a commit, and not after a deletion.
    if (erase_count == 0 || !is_wayland_v2(context_)) send_unsent_text();
}

void AcknowledgedWriter::handle_report() {
    if (!is_busy() || unsent_erase_count_ != 0) return;
    has_report_ = true;
    // A Wayland request needs the serial of the `done` event, which follows the report.
    if (is_wayland_v2(context_)) return timer_.start(0ms);
    continue_write();
}

void AcknowledgedWriter::request_report(std::chrono::milliseconds delay) {
    if (!is_busy()) timer_.start(delay);
}

void AcknowledgedWriter::cancel() {
    timer_.stop();
    unsent_erase_count_ = 0;
    unsent_text_.reset();
    callback_ = nullptr;
}

void AcknowledgedWriter::continue_write() {
    if (unsent_erase_count_ != 0) return start_write();
    if (!std::exchange(has_report_, false)) {
        send_unsent_text();
        return finish_write(Outcome::kTimedOut);
    }
    timer_.start(kReportTimeout);
    const std::size_t unsent_edit_count = unsent_text_.value_or("").empty() ? 0 : 1;
    if (tracker_.get_unconfirmed_count() <= unsent_edit_count) {
        if (unsent_text_) return send_unsent_text();
        return finish_write(Outcome::kReported);
    }
    if (++retry_count_ > kMaxRetryCount) return finish_write(Outcome::kRejected);
    // A Wayland client does not report a request that raced with its previous report, so retry.
    context_.commitString("");
}

void AcknowledgedWriter::send_unsent_text() {
    if (const auto text = std::exchange(unsent_text_, std::nullopt)) context_.commitString(*text);
}

void AcknowledgedWriter::finish_write(Outcome outcome) {
    const Callback callback = std::exchange(callback_, nullptr);
    cancel();
    callback(outcome);
}

void flush_wayland_requests(fcitx::InputContext& context) {
    constexpr int kReservedKeyCode = 8;  // evdev's KEY_RESERVED, whose release has no effect
    if (is_wayland_v2(context))
        context.forwardKey(fcitx::Key(FcitxKey_None, fcitx::KeyStates(), kReservedKeyCode), true);
}

}  // namespace ninekey::fcitx5
