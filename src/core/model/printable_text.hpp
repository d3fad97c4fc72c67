// Validation of the text that a pack stores as UTF-8. A pack is untrusted input.
#pragma once

#include <optional>
#include <string_view>

#include "base/utf8.hpp"

namespace ninekey {

/// Returns whether `text` is UTF-8 without control characters, line separators or bidirectional
/// formatting characters.
[[nodiscard]] constexpr bool is_printable_text(std::string_view text) {
    while (!text.empty()) {
        const char32_t character = utf8::try_consume(text).value_or(0);
        if (character < ' ' || (character >= 0x7F && character < 0xA0) ||
            (character >= 0x2028 && character <= 0x202E) ||
            (character >= 0x2066 && character <= 0x2069))
            return false;
    }
    return true;
}

}  // namespace ninekey
