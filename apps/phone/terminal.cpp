#include "terminal.hpp"

#include <curses.h>
#include <langinfo.h>
#include <poll.h>

#include <array>
#include <clocale>
#include <stdexcept>
#include <string_view>

namespace ninekey::phone {
namespace {

using Kind = Event::Kind;

constexpr std::array kSignals = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

volatile std::sig_atomic_t caught_signal = 0;
volatile std::sig_atomic_t must_suspend = 0;

extern "C" void record_signal(int number) {
    if (number == SIGTSTP)
        must_suspend = 1;
    else
        caught_signal = number;
}

/// Packs and contacts are UTF-8, and so are nearly all terminals whose locale does not say so.
void select_utf8_locale() {
    (void)std::setlocale(LC_CTYPE, "");
    if (nl_langinfo(CODESET) != std::string_view("UTF-8"))
        (void)std::setlocale(LC_CTYPE, "C.UTF-8");
}

}  // namespace

Terminal::Terminal() : device_(std::fopen("/dev/tty", "r+e"), std::fclose) {
    if (!device_) throw std::runtime_error("the phone needs a terminal; try `ninekey type`");
    select_utf8_locale();
    screen_ = newterm(nullptr, device_.get(), device_.get());
    if (screen_ == nullptr || tigetstr("cup") == nullptr) {
        if (screen_ != nullptr) endwin();
        throw std::runtime_error(
            "the terminal type in TERM is unknown, or has no cursor addressing");
    }
    // Signals arrive only inside `ppoll`, so none is missed just before it.
    sigset_t blocked_signals;
    sigemptyset(&blocked_signals);
    sigaddset(&blocked_signals, SIGWINCH);
    for (const int number : kSignals) {
        sigaddset(&blocked_signals, number);
        (void)std::signal(number, record_signal);
    }
    sigprocmask(SIG_BLOCK, &blocked_signals, &original_mask_);

    Keyboard::initialize();
    initialize_styles();
    set_bracketed_paste(true);
}

Terminal::~Terminal() {
    set_bracketed_paste(false);
    endwin();
    delscreen(screen_);
    sigprocmask(SIG_SETMASK, &original_mask_, nullptr);
    for (const int number : kSignals) (void)std::signal(number, SIG_DFL);
}

void Terminal::set_bracketed_paste(bool is_enabled) {
    (void)std::fputs(is_enabled ? "\033[?2004h" : "\033[?2004l", device_.get());
    (void)std::fflush(device_.get());
}

/// Replaces the curses handler, which does not toggle bracketed paste mode.
void Terminal::suspend() {
    must_suspend = 0;
    set_bracketed_paste(false);
    endwin();
    (void)std::signal(SIGTSTP, SIG_DFL);
    (void)std::raise(SIGTSTP);
    sigset_t blocked_signals;
    sigprocmask(SIG_SETMASK, &original_mask_, &blocked_signals);  // The process stops here.
    sigprocmask(SIG_SETMASK, &blocked_signals, nullptr);
    (void)std::signal(SIGTSTP, record_signal);
    wrefresh(stdscr);
    set_bracketed_paste(true);
}

Area Terminal::begin_frame() {
    werase(stdscr);
    return {0, 0, LINES, COLS};
}

void Terminal::end_frame(Point cursor) {
    wmove(stdscr, cursor.row, cursor.column);
    wrefresh(stdscr);
}

Event Terminal::wait_for_event(std::optional<std::chrono::milliseconds> timeout) {
    const auto timeout_ms = timeout.value_or(std::chrono::milliseconds()).count();
    const timespec poll_timeout = {timeout_ms / 1000, timeout_ms % 1000 * 1'000'000};
    while (caught_signal == 0) {
        if (must_suspend != 0) return {Kind::kSuspend};
        if (auto event = keyboard_.read()) return std::move(*event);
        pollfd input = {fileno(device_.get()), POLLIN, 0};
        if (ppoll(&input, 1, timeout ? &poll_timeout : nullptr, &original_mask_) == 0)
            return {Kind::kTimeout};
        if ((input.revents & (POLLHUP | POLLERR)) != 0) caught_signal = SIGHUP;
    }
    return {Kind::kEnd};
}

int Terminal::get_exit_signal() {
    return caught_signal;
}

}  // namespace ninekey::phone
