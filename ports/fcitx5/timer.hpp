#pragma once

#include <fcitx-utils/event.h>

#include <chrono>
#include <functional>
#include <memory>

namespace ninekey::fcitx5 {

/// A one-shot timer on Fcitx5's event loop, which must outlive it. Use it from Fcitx5's thread.
class Timer {
public:
    Timer(fcitx::EventLoop& loop, std::function<void()> callback)
        : source_(loop.addTimeEvent(
              CLOCK_MONOTONIC, 0, kAccuracyMicroseconds,
              [callback = std::move(callback)](fcitx::EventSourceTime*, std::uint64_t) {
                  callback();
                  return true;
              })) {
        stop();
    }

    void start(std::chrono::microseconds delay) {
        source_->setTime(fcitx::now(CLOCK_MONOTONIC) + static_cast<std::uint64_t>(delay.count()));
        source_->setOneShot();
    }

    void stop() { source_->setEnabled(false); }

    [[nodiscard]] bool is_running() const { return source_->isEnabled(); }

private:
    static constexpr std::uint64_t kAccuracyMicroseconds = 1000;

    std::unique_ptr<fcitx::EventSourceTime> source_;
};

}  // namespace ninekey::fcitx5
