// The drawn keypad. Use it from the Terminal's thread.
#pragma once

#include <array>

#include "area.hpp"
#include "engine/key_legends.hpp"
#include "ninekey/session.hpp"

namespace ninekey::phone {

class KeypadView {
public:
    static constexpr int kHeight = 16;

    /// Shows the first language's letters, and below them its accents or a second script. Keeps no
    /// view of the packs. `method` is that of the session's compose mode. Requires a Terminal.
    KeypadView(Packs packs, InputMethod method);

    /// Larger for an alphabet with many letters on a key.
    [[nodiscard]] int get_width() const { return 3 * key_width_; }

    /// Labels the keys for the state of `session`, which is null in the dialer. `pressed_key` is
    /// the character that was typed last, if any.
    void draw(Area area, char32_t pressed_key, const Session* session) const;

private:
    [[nodiscard]] KeyLegend get_legend(char key, const Session* session) const;
    [[nodiscard]] KeyLegend get_composing_legend(char key, const Session& session) const;

    std::array<KeyLegend, 10> letters_;
    InputMethod method_;
    int key_width_ = 11;
};

}  // namespace ninekey::phone
