#include "engine/key_legends.hpp"

#include <algorithm>
#include <array>

#include "base/utf8.hpp"
#include "core/session/composition.hpp"
#include "unicode/properties.hpp"

namespace ninekey {
namespace {

std::string format_characters(std::u16string_view characters) {
    std::string text;
    for (const char16_t character : characters) {
        std::array<char, 3> bytes{};
        text += make_visible({bytes.data(), utf8::encode(character, bytes.data())});
    }
    return text;
}

}  // namespace

std::string make_visible(std::string_view text) {
    if (text == "\n") return "↵";
    if (text == " ") return "␣";
    if (text == "\u3000") return "＿";
    const bool lacks_base = !text.empty() && get_category(utf8::get_first(text)) == Category::kMark;
    return std::string(lacks_base ? "◌" : "").append(text);
}

KeyLegend format_key_letters(const Layout& layout, std::size_t key) {
    const std::u16string_view letters = layout.get_characters(key);
    const auto boundary = std::ranges::find_if(
        letters, [&](char16_t letter) { return (letter < 0x80) != (letters[0] < 0x80); });
    return {format_characters({letters.begin(), boundary}),
            format_characters({boundary, letters.end()})};
}

std::string format_key_units(InputMethod method, std::size_t digit) {
    const KeyId key = digit == 0 ? kZeroKey : static_cast<KeyId>(digit);
    return format_characters(
        get_key_units(method, key).substr(0, method == InputMethod::kKana ? 1 : 2));
}

}  // namespace ninekey
