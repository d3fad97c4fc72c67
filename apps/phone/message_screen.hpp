// The message that is being written, and its candidates. Use it from the Terminal's thread.
#pragma once

#include <string>

#include "area.hpp"
#include "core/text/input_method.hpp"
#include "engine/text_buffer.hpp"
#include "keyboard.hpp"

namespace ninekey::phone {

class MessageScreen {
public:
    /// `buffer` must outlive this object, and has the type `field` and the compose mode of
    /// `method`.
    MessageScreen(TextBuffer& buffer, Session::Field field, InputMethod method)
        : buffer_(buffer), field_(field), method_(method) {}

    void handle_event(const Event& event);

    /// Returns the cursor position.
    [[nodiscard]] Point draw(Area area) const;

    /// One line of help for the current state.
    [[nodiscard]] std::string_view get_hint() const;

private:
    void select_next();
    void turn_page(bool is_forward);
    void send_key(char key, bool is_held);
    void forget_word();
    void type_character(char32_t character, bool is_held);
    [[nodiscard]] Point draw_text(Area area) const;

    TextBuffer& buffer_;
    Session::Field field_;
    InputMethod method_;
    std::string notice_;       // replaces the hint until the next key
    bool is_holding_ = false;  // A terminal reports no key releases, so '_' is a long press.
};

}  // namespace ninekey::phone
