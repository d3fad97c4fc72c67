// Classifies each press of a keypad key as a tap or a hold.
#pragma once

#include <fcitx/event.h>

#include <chrono>
#include <functional>
#include <optional>

#include "timer.hpp"

namespace ninekey::fcitx5 {

struct KeypadEvent {
    char label;
    bool is_hold;
    fcitx::Key key;  ///< What the client receives if the event is not consumed.
};

/// Use it from Fcitx5's thread. `callback` runs once per physical press, in order. For the labels
/// '<', '[' and ']', it runs again at intervals while the key is held.
class HoldDetector {
public:
    using Callback = std::function<void(const KeypadEvent&)>;

    HoldDetector(fcitx::EventLoop& loop, Callback callback);
    HoldDetector(const HoldDetector&) = delete;
    HoldDetector& operator=(const HoldDetector&) = delete;
    ~HoldDetector() = default;

    void handle_press(const fcitx::KeyEvent& event, char label);

    /// Accepts the release of any key; `label` is 0 if it has none. Returns true if it is the
    /// tracked key.
    bool handle_release(const fcitx::KeyEvent& event, char label);

    /// Classifies an undecided press as a tap, because another key follows it.
    void flush();

    /// Discards an undecided press.
    void cancel();

    /// As `cancel`, but keeps tracking the key, which acts as a modifier.
    void suppress();

    [[nodiscard]] bool is_pressed(char label) const;
    [[nodiscard]] bool is_undecided() const { return is_undecided_; }

private:
    void handle_timeout();
    void repeat_hold();
    void classify_press(bool is_hold);

    Callback callback_;
    Timer timer_;

    // The tracked key. `label_` is 0 if there is none.
    char label_ = 0;
    fcitx::Key key_;
    std::uint32_t press_time_ = 0;
    std::optional<std::uint32_t> release_time_;
    std::optional<std::chrono::steady_clock::time_point> hold_time_;  // if the hold repeats
    bool is_undecided_ = false;
    bool is_past_hold_time_ = false;
    bool has_repeated_ = false;

    enum class ReleaseSupport { kUnknown, kPresent, kAbsent };
    ReleaseSupport release_support_ = ReleaseSupport::kUnknown;
};

}  // namespace ninekey::fcitx5
