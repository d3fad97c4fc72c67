// The Unicode operations behind word identity. Each platform links one implementation: utf8proc,
// JavaScript's tables in WebAssembly, or a few ranges in firmware. Thread-safe; nothing allocates.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace ninekey::unicode {

/// Simple case folding: the lower case of the upper case of `character`.
[[nodiscard]] char32_t fold_case(char32_t character);

/// The first character of the canonical decomposition of `character`: r for ř.
[[nodiscard]] char32_t get_base_letter(char32_t character);

/// Writes `text` in Normalization Form C to `buffer`, and returns a view of it. Returns `text` if
/// it is not UTF-8 or the result does not fit.
[[nodiscard]] std::string_view compose(std::string_view text, std::span<char> buffer);

/// Returns the size in bytes of the first extended grapheme cluster of `text`, which is not empty.
[[nodiscard]] std::size_t measure_grapheme(std::string_view text);

}  // namespace ninekey::unicode
