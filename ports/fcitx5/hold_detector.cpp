#include "hold_detector.hpp"

#include <string_view>
#include <utility>

namespace ninekey::fcitx5 {
namespace {

using namespace std::chrono_literals;

constexpr auto kHoldTime = 450ms;
/// X11 auto-repeat sends a release and a press with one timestamp, and XIM and Qt 5 do not flag
/// that release. A release this long after its press therefore waits `kRepeatTimeout` for a press.
constexpr std::uint32_t kMinRepeatDelayMs = 150;
constexpr auto kRepeatTimeout = 40ms;
/// A client that has sent neither a release nor a repeat this long after a press sends no releases.
constexpr auto kReleaseTimeout = 1200ms;
/// The long presses that erase a word or move by a word repeat at this interval.
constexpr auto kHoldRepeatInterval = 400ms;
constexpr std::string_view kRepeatingLabels = "<[]";

bool has_repeat_flag(const fcitx::KeyEvent& event) {
    return event.origKey().states().test(fcitx::KeyState::Repeat);
}

std::uint32_t get_timestamp(const fcitx::KeyEvent& event) {
    return static_cast<std::uint32_t>(event.time());
}

}  // namespace

HoldDetector::HoldDetector(fcitx::EventLoop& loop, Callback callback)
    : callback_(std::move(callback)), timer_(loop, [this] { handle_timeout(); }) {}

void HoldDetector::handle_press(const fcitx::KeyEvent& event, char label) {
    const std::uint32_t time = get_timestamp(event);
    const bool is_repeat = label == label_ && (!release_time_ || has_repeat_flag(event) ||
                                               (time != 0 && time == release_time_));
    if (is_repeat) {
        const bool was_released = std::exchange(release_time_, std::nullopt).has_value();
        has_repeated_ = true;
        if (!is_undecided_) return repeat_hold();
        if (is_past_hold_time_) return classify_press(true);
        if (was_released) timer_.start(kHoldTime - std::min(kHoldTime, 1ms * (time - press_time_)));
        return;
    }
    if (is_undecided_ && release_support_ == ReleaseSupport::kUnknown)
        release_support_ = ReleaseSupport::kAbsent;
    flush();
    if (release_support_ == ReleaseSupport::kAbsent)
        return callback_({label, false, event.origKey()});

    label_ = label;
    key_ = event.origKey();
    press_time_ = time;
    release_time_.reset();
    is_undecided_ = true;
    is_past_hold_time_ = has_repeated_ = false;
    timer_.start(kHoldTime);
}

bool HoldDetector::handle_release(const fcitx::KeyEvent& event, char label) {
    release_support_ = ReleaseSupport::kPresent;
    // The keysym differs from the press's if Shift or Num Lock has changed, so the code decides.
    const bool is_tracked =
        key_.code() != 0 ? event.origKey().code() == key_.code() : label == label_;
    if (label_ == 0 || !is_tracked) return false;
    if (has_repeat_flag(event)) return true;

    release_time_ = get_timestamp(event);
    if (!is_undecided_) return true;
    if (is_past_hold_time_ || 1ms * (*release_time_ - press_time_) >= kHoldTime) {
        classify_press(true);
    } else if (*release_time_ - press_time_ < kMinRepeatDelayMs) {
        flush();
    } else {
        timer_.start(kRepeatTimeout);
    }
    return true;
}

void HoldDetector::flush() {
    classify_press(false);
    cancel();
}

void HoldDetector::cancel() {
    suppress();
    label_ = 0;
}

void HoldDetector::suppress() {
    timer_.stop();
    is_undecided_ = false;
    hold_time_.reset();
}

bool HoldDetector::is_pressed(char label) const {
    return label_ == label && !release_time_ && release_support_ == ReleaseSupport::kPresent;
}

void HoldDetector::repeat_hold() {
    const auto now = std::chrono::steady_clock::now();
    if (!hold_time_ || now - *hold_time_ < kHoldRepeatInterval) return;
    hold_time_ = now;
    callback_({label_, true, key_});
}

void HoldDetector::handle_timeout() {
    if (release_time_) return classify_press(false);
    if (has_repeated_ || release_support_ == ReleaseSupport::kPresent) return classify_press(true);
    if (!std::exchange(is_past_hold_time_, true)) return timer_.start(kReleaseTimeout - kHoldTime);
    release_support_ = ReleaseSupport::kAbsent;
    flush();
}

void HoldDetector::classify_press(bool is_hold) {
    if (!std::exchange(is_undecided_, false)) return;
    timer_.stop();
    if (is_hold && kRepeatingLabels.contains(label_)) hold_time_ = std::chrono::steady_clock::now();
    callback_({label_, is_hold, key_});
}

}  // namespace ninekey::fcitx5
