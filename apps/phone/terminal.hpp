// The user's terminal, independent of standard input and output.
#pragma once

#include <chrono>
#include <csignal>
#include <cstdio>
#include <memory>
#include <optional>

#include "area.hpp"
#include "keyboard.hpp"

struct screen;

namespace ninekey::phone {

/// Owns the terminal and the handlers of the termination and stop signals. The destructor restores
/// them. There may be only one, on the main thread.
class Terminal {
public:
    /// Throws std::runtime_error if there is no terminal that it can draw on.
    Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal();

    /// Starts a frame, and returns the whole screen.
    [[nodiscard]] static Area begin_frame();
    static void end_frame(Point cursor);

    [[nodiscard]] Event wait_for_event(std::optional<std::chrono::milliseconds> timeout);

    /// Stops the process, and returns once it is continued.
    void suspend();

    /// The signal that caused kEnd, or 0.
    [[nodiscard]] static int get_exit_signal();

private:
    void set_bracketed_paste(bool is_enabled);

    std::unique_ptr<std::FILE, int (*)(std::FILE*)> device_;
    screen* screen_ = nullptr;
    sigset_t original_mask_{};
    Keyboard keyboard_;
};

}  // namespace ninekey::phone
