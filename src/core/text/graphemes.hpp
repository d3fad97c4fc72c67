// Grapheme clusters: what a reader sees as one character. Thread-safe; nothing allocates.
#pragma once

#include <string_view>

namespace ninekey {

/// These two return an empty view for an empty text.
[[nodiscard]] std::string_view get_first_grapheme(std::string_view text);
[[nodiscard]] std::string_view get_last_grapheme(std::string_view text);

/// Whether a character is in one of the blocks of pictographs.
[[nodiscard]] constexpr bool is_pictograph(char32_t character) {
    return (character >= 0x2190 && character < 0x2C00) ||
           (character >= 0x1F000 && character < 0x1FB00);
}

/// Whether `grapheme` starts with a pictograph, or has the emoji variation selector.
[[nodiscard]] bool is_emoji(std::string_view grapheme);

}  // namespace ninekey
