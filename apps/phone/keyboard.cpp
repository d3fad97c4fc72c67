#include "keyboard.hpp"

#include <curses.h>

#include <cuchar>
#include <cwctype>
#include <utility>

namespace ninekey::phone {
namespace {

using Kind = Event::Kind;

constexpr wint_t kEscape = '\033';
constexpr int kEscapeDelayMs = 50;
constexpr int kSequenceTimeoutMs = 500;

Kind classify_function_key(wint_t key) {
    switch (key) {
        case KEY_BACKSPACE:
        case KEY_DC:
            return Kind::kBackspace;
        case KEY_ENTER:
            return Kind::kEnter;
        case KEY_BTAB:
            return Kind::kTab;
        case KEY_UP:
            return Kind::kUp;
        case KEY_DOWN:
            return Kind::kDown;
        case KEY_LEFT:
            return Kind::kLeft;
        case KEY_RIGHT:
            return Kind::kRight;
        case KEY_PPAGE:
            return Kind::kPageUp;
        case KEY_NPAGE:
            return Kind::kPageDown;
        default:
            return Kind::kRedraw;
    }
}

Kind classify_character(wint_t character) {
    switch (character) {
        case '\b':
        case '\x7F':
            return Kind::kBackspace;
        case '\n':
        case '\r':
            return Kind::kEnter;
        case '\t':
            return Kind::kTab;
        case '\x04':
            return Kind::kEnd;
        default:
            return std::iswprint(character) != 0 ? Kind::kCharacter : Kind::kRedraw;
    }
}

/// Terminals send a carriage return for the end of a line. Other control characters would act on
/// the terminal when the message is printed.
std::string sanitize_paste(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
        if (bytes.starts_with("\r\n")) bytes.remove_prefix(1);
        char32_t character = 0;
        std::mbstate_t state{};
        const std::size_t size = std::mbrtoc32(&character, bytes.data(), bytes.size(), &state);
        const bool is_valid = size != 0 && size <= bytes.size() && character <= 0x10FFFF;
        if (character == '\r' || character == '\n') {
            text += '\n';
        } else if (is_valid && (character == '\t' || std::iswcntrl(character) == 0)) {
            text += bytes.substr(0, size);
        }
        bytes.remove_prefix(is_valid ? size : 1);
    }
    return text;
}

}  // namespace

void Keyboard::initialize() {
    cbreak();
    noecho();
    nonl();  // or a pasted CRLF would be two line feeds
    keypad(stdscr, true);
    nodelay(stdscr, true);
    set_escdelay(kEscapeDelayMs);
    // Curses puts the number pad in application mode, where some terminals send these for its keys.
    for (const char key : std::string_view("*+-./0123456789"))
        define_key((std::string("\033O") + static_cast<char>(key + 64)).c_str(), key);
}

std::optional<Event> Keyboard::read() {
    if (paste_) return read_paste();
    wint_t key = 0;
    const int status = wget_wch(stdscr, &key);
    if (status == ERR) return std::nullopt;
    if (status == KEY_CODE_YES) return Event{classify_function_key(key)};
    return key == kEscape ? read_after_escape() : Event{classify_character(key), key};
}

/// Escape followed immediately by more input is an Alt combination, or a sequence that curses does
/// not know.
std::optional<Event> Keyboard::read_after_escape() {
    wint_t next = 0;
    if (wget_wch(stdscr, &next) == ERR) return Event{Kind::kEscape};
    if (next == kEscape) {
        ungetch(kEscape);
        return Event{Kind::kEscape};
    }
    std::u32string sequence = {next};
    if (next == '[' || next == 'O') {
        // The rest may come in a later read, and a paste must not then act as keys.
        wtimeout(stdscr, kSequenceTimeoutMs);
        while (wget_wch(stdscr, &next) != ERR) {
            sequence += static_cast<char32_t>(next);
            if (next >= '@') break;
        }
        nodelay(stdscr, true);
    }
    if (sequence != U"[200~") return Event{Kind::kRedraw};
    paste_.emplace();
    return read_paste();
}

/// Reads bytes, because curses drops a character that is split across reads, as in a long paste.
std::optional<Event> Keyboard::read_paste() {
    constexpr std::string_view kPasteEnd = "\033[201~";
    std::string& bytes = paste_.value();
    while (!bytes.ends_with(kPasteEnd)) {
        const int byte = wgetch(stdscr);
        if (byte == ERR) return std::nullopt;
        if (byte < KEY_MIN) bytes += static_cast<char>(byte);
    }
    bytes.resize(bytes.size() - kPasteEnd.size());
    return Event{Kind::kPaste, 0, sanitize_paste(std::exchange(paste_, std::nullopt).value())};
}

}  // namespace ninekey::phone
