// Unicode character properties and case mappings. They come from utf8proc, and in WebAssembly from
// JavaScript, which already has the tables. Thread-safe.
#pragma once

#include <string_view>

namespace ninekey {

enum class Category { kOther, kLetter, kMark, kSpace, kDigit };

[[nodiscard]] Category get_category(char32_t character);

/// Simple case mappings. `to_upper` is not available in WebAssembly.
[[nodiscard]] char32_t to_lower(char32_t character);
[[nodiscard]] char32_t to_upper(char32_t character);

/// Returns the first code point of the canonical decomposition of `character`.
[[nodiscard]] char32_t get_base_character(char32_t character);

/// Returns the canonical composition of `base` and a combining `mark`, or `base` if none exists.
[[nodiscard]] char32_t compose_pair(char32_t base, char32_t mark);

/// Removes and returns the first code point of `text`, which must not be empty. Throws TextError if
/// it is not valid UTF-8.
char32_t consume_character(std::string_view& text);

}  // namespace ninekey
