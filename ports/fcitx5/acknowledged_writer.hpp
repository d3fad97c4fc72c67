// Sends an edit, and waits until the client has reported its result.
#pragma once

#include <fcitx/inputcontext.h>

#include <optional>

#include "surrounding_text.hpp"
#include "timer.hpp"

namespace ninekey::fcitx5 {

/// On Wayland, Fcitx5 and the client both convert a deletion's length with the last reported text,
/// so each request waits for the report of the previous one. Use it from Fcitx5's thread. The
/// constructor's arguments must outlive it.
class AcknowledgedWriter {
public:
    enum class Outcome { kReported, kRejected, kTimedOut };
    using Callback = std::function<void(Outcome)>;

    AcknowledgedWriter(fcitx::InputContext& context, fcitx::EventLoop& loop,
                       const TextTracker& tracker);
    AcknowledgedWriter(const AcknowledgedWriter&) = delete;
    AcknowledgedWriter& operator=(const AcknowledgedWriter&) = delete;
    ~AcknowledgedWriter() = default;

    [[nodiscard]] bool is_busy() const { return callback_ != nullptr; }

    /// Deletes `erase_count` characters and then commits `inserted`, if it has a value. An empty
    /// commit deletes any selection. Requires `!is_busy()`, and that the tracker has predicted both
    /// steps. `callback` runs later, unless `cancel` comes first.
    void write(std::size_t erase_count, std::optional<std::string> inserted, Callback callback);

    /// Call it after the tracker has received a report.
    void handle_report();

    /// Requests a report after `delay`, unless `write` or `cancel` comes first. The request is an
    /// empty commit, so there must be no selection.
    void request_report(std::chrono::milliseconds delay);

    void cancel();

private:
    void start_write();
    void continue_write();
    void send_unsent_text();
    void finish_write(Outcome outcome);

    fcitx::InputContext& context_;
    const TextTracker& tracker_;
    Timer timer_;
    Callback callback_;
    std::size_t unsent_erase_count_ = 0;
    std::optional<std::string> unsent_text_;
    unsigned retry_count_ = 0;
    bool has_report_ = false;
};

/// Fcitx5 5.0 flushes its Wayland connection only after a key, so call this after a timer's output.
void flush_wayland_requests(fcitx::InputContext& context);

}  // namespace ninekey::fcitx5
