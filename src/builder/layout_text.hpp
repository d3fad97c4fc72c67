// Layouts in the text format of docs/languages.md.
#pragma once

#include <string>
#include <string_view>

#include "core/text/layout.hpp"

namespace ninekey {

/// Throws TextError if `text` is malformed.
[[nodiscard]] Layout read_layout(std::string_view text);

/// Requires a layout without a keymap.
[[nodiscard]] std::string write_layout(const Layout& layout);

[[nodiscard]] std::string encode_utf8(char16_t character);
[[nodiscard]] char16_t get_default_capital(char16_t lower);

/// Precedes a combining character with a space if it would compose with the end of `line`.
void append_uncomposed(std::string& line, char16_t character);

}  // namespace ninekey
