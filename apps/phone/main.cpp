// Implements `ninekey phone` as a separate executable, so that no other command loads curses.
// usage: ninekey-phone sentence|word private|learn FIELD PACK...
#include <unistd.h>

#include "dialer_screen.hpp"
#include "engine/engine.hpp"
#include "hints.hpp"
#include "hosted/keymap_checks.hpp"
#include "keypad_view.hpp"
#include "message_screen.hpp"
#include "platform/output.hpp"
#include "platform/program.hpp"
#include "terminal.hpp"
#include "unicode/strings.hpp"

namespace ninekey::phone {
namespace {

using namespace std::chrono_literals;

constexpr auto kDialerHelp = std::to_array<KeyHelp>({{"Tab or Esc", "message"},
                                                     {"0-9 * # +", "dial"},
                                                     {"Arrows", "choose"},
                                                     {"Backspace", "erase"},
                                                     {"Enter", "put the number in the message"}});

void draw_help(Area area, std::span<const KeyHelp> keys) {
    constexpr int kSpacing = 3;
    Point position = {0, 1};
    for (const auto& [key, action] : keys) {
        const int width = get_display_width(key) + 1 + get_display_width(action);
        if (position.column > 1 && position.column + width > area.width)
            position = {position.row + 1, 1};
        area.get_writer(position.row, position.column)
            .write(key, Style::kBold)
            .write(" ")
            .write(action);
        position.column += width + kSpacing;
    }
}

class Phone {
public:
    Phone(Engine& engine, TextBuffer& buffer, Session::Field field)
        : engine_(engine),
          buffer_(buffer),
          method_(buffer.session().input_method()),
          keypad_(engine.packs(), method_),
          message_(buffer, field, method_) {}

    void run(Terminal& terminal) {
        do {
            draw();
        } while (handle_event(terminal, terminal.wait_for_event(get_timeout())));
    }

private:
    /// With unstored changes, the screen is drawn again in case storing them has failed.
    [[nodiscard]] std::optional<std::chrono::milliseconds> get_timeout() const {
        if (buffer_.timer_ms() != 0) return buffer_.timer_ms() * 1ms;
        return engine_.has_unstored_changes() ? std::optional(1000ms) : std::nullopt;
    }

    /// Returns false to exit.
    bool handle_event(Terminal& terminal, const Event& event) {
        using enum Event::Kind;
        if (event.kind == kEnd || (event.kind == kEscape && !dialer_)) return false;
        pressed_key_ = event.character;
        engine_.refresh();
        if (event.kind == kSuspend) {
            suspend(terminal);
        } else if (!dialer_ && event.kind == kTab) {
            dialer_.emplace();
        } else if (!dialer_ || event.kind == kTimeout) {
            message_.handle_event(event);
        } else if (event.kind == kTab || event.kind == kEscape || event.kind == kEnter) {
            const std::string_view before =
                buffer_.text().substr(0, buffer_.text().size() - buffer_.text_after().size());
            const bool needs_space = !before.empty() && !is_whitespace(before.back());
            if (event.kind == kEnter && !dialer_->get_number().empty())
                buffer_.paste((needs_space ? " " : "") + std::string(dialer_->get_number()));
            dialer_.reset();
        } else {
            dialer_->handle_event(event);
        }
        return true;
    }

    /// A stopped process must hold no lock on the store, and no changes that a kill would lose.
    void suspend(Terminal& terminal) {
        try {
            engine_.flush();
        } catch (const std::runtime_error&) {
            // The changes are kept, and the next attempt reports the cause.
        }
        terminal.suspend();
        engine_.start_sync(/*will_learn=*/false);  // which matters only the first time
    }

    [[nodiscard]] std::string get_hint() const {
        if (dialer_) return std::string(dialer_->get_hint());
        const std::string error = engine_.get_error();
        return error.empty() ? std::string(message_.get_hint()) : "Not saved: " + error;
    }

    void draw() const {
        constexpr int kMinTextWidth = 30;
        Area area = Terminal::begin_frame();
        draw_help(area.split_bottom(std::min(area.width < 80 ? 4 : 3, area.height / 4)),
                  dialer_ ? kDialerHelp : get_message_help(buffer_.session(), method_));
        area.split_bottom(std::min(2, area.height / 8)).get_writer(0, 1).write(get_hint());
        if (area.height >= KeypadView::kHeight && area.width >= keypad_.get_width() + kMinTextWidth)
            keypad_.draw(area.split_right(keypad_.get_width()), pressed_key_,
                         dialer_ ? nullptr : &buffer_.session());
        Terminal::end_frame(dialer_ ? dialer_->draw(area) : message_.draw(area));
    }

    Engine& engine_;
    TextBuffer& buffer_;
    InputMethod method_;
    KeypadView keypad_;
    MessageScreen message_;
    std::optional<DialerScreen> dialer_;
    char32_t pressed_key_ = 0;
};

int run(const std::vector<std::string>& arguments) {
    if (arguments.size() < 4) throw std::runtime_error("run this through `ninekey phone`");
    Engine engine({arguments.begin() + 3, arguments.end()}, Pack::Parts::kAll);
    require_phone_keypad(engine.packs(), "`phone`");
    engine.load();
    const Session::Field field = parse_field(arguments[2]);
    TextBuffer buffer(
        engine.packs(), engine.user(),
        {.sentence = arguments[0] == "sentence", .learn = arguments[1] == "learn", .field = field});
    engine.start_sync(arguments[1] == "learn");
    {
        Terminal terminal;  // selects the locale in which the keypad measures its letters
        Phone(engine, buffer, field).run(terminal);
    }

    buffer.insert({});
    buffer.end_message();
    // After a signal, the message is printed to a terminal, but not to a pipe or a file.
    const int signal = Terminal::get_exit_signal();
    const bool should_print = !buffer.text().empty() && (signal == 0 || isatty(STDOUT_FILENO) != 0);
    (void)std::signal(SIGPIPE, SIG_IGN);
    if (should_print) write_standard_output(std::string(buffer.text()) + '\n');
    engine.flush();
    return signal == 0 ? 0 : std::raise(signal);
}

}  // namespace
}  // namespace ninekey::phone

int main(int argc, char** argv) {
    return ninekey::run_program([&] { return ninekey::phone::run({argv + 1, argv + argc}); });
}
