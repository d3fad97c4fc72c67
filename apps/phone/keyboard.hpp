// Decodes terminal input into events. Requires a Terminal, and must run on its thread.
#pragma once

#include <optional>
#include <string>

namespace ninekey::phone {

struct Event {
    enum class Kind {
        kCharacter,  ///< a printable one
        kPaste,
        kBackspace,
        kEnter,
        kTab,
        kEscape,
        kUp,
        kDown,
        kLeft,
        kRight,
        kPageUp,
        kPageDown,
        kTimeout,  ///< No input arrived before the timeout.
        kRedraw,   ///< A resize, or an unbound key.
        kSuspend,  ///< Ctrl-Z: call Terminal::suspend.
        kEnd,      ///< Ctrl-D, a signal, or the loss of the terminal.
    };

    Kind kind;
    char32_t character = 0;
    std::string pasted = {};  ///< UTF-8, with no control characters but tabs and line feeds
};

class Keyboard {
public:
    /// Call after curses is initialized.
    static void initialize();

    /// Never blocks. Returns `nullopt` if no complete event is available.
    [[nodiscard]] std::optional<Event> read();

private:
    std::optional<Event> read_after_escape();
    std::optional<Event> read_paste();

    std::optional<std::string> paste_;  // until the end sequence arrives
};

}  // namespace ninekey::phone
