#include "base/utf8.hpp"
#include "core/text/case_ranges.hpp"
#include "core/text/unicode.hpp"

namespace ninekey::unicode {

char32_t fold_case(char32_t character) {
    return fold_case_by_ranges(character);
}

// Firmware has no entries, which are the only caller.
char32_t get_base_letter(char32_t character) {
    return character;
}

// The composition tables are larger than the firmware, and a keypad types composed letters.
std::string_view compose(std::string_view text, std::span<char> /*buffer*/) {
    return text;
}

// A keypad types no cluster of several code points.
std::size_t measure_grapheme(std::string_view text) {
    std::string_view rest = text;
    utf8::consume(rest);
    return text.size() - rest.size();
}

}  // namespace ninekey::unicode
