// Text inside the converter is UTF-16, in which nearly every character that it converts is one
// unit. Thread-safe; nothing allocates or fails.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace ninekey::conversion {

/// Returns the characters of `text` that fit in `buffer`.
[[nodiscard]] std::u16string_view to_utf16(std::string_view text, std::span<char16_t> buffer);

/// Returns the characters of `text` that fit in `buffer`. A pack is untrusted, so one that is not
/// printable becomes '?'.
[[nodiscard]] std::string_view to_utf8(std::u16string_view text, std::span<char> buffer);

/// An upper bound on the size of `to_utf8(text)`.
[[nodiscard]] constexpr std::size_t bound_utf8_size(std::u16string_view text) {
    std::size_t size = 0;
    for (const char16_t unit : text) size += unit < 0x80 ? 1 : 3;
    return size;
}

/// Pass the hash of a preceding text as `hash` to get that of the concatenation.
[[nodiscard]] constexpr std::uint32_t hash_text(std::u16string_view text, std::uint32_t hash = 1) {
    for (const char16_t unit : text) hash = ((hash ^ hash >> 15) + unit) * 0x9E3779B1U;
    return hash;
}

/// As `substr`, which may throw. Requires `begin <= end <= text.size()`.
[[nodiscard]] constexpr std::u16string_view slice(std::u16string_view text, std::size_t begin,
                                                  std::size_t end) {
    return {text.data() + begin, end - begin};
}

inline constexpr char16_t kKatakanaOffset = u'ア' - u'あ';

[[nodiscard]] constexpr bool is_hiragana(char32_t character) {
    return character >= u'ぁ' && character <= u'ゖ';
}

}  // namespace ninekey::conversion
