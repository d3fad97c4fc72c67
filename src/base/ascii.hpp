// ASCII letter case, for keywords, codes and fast paths. Independent of the locale. A code unit
// outside ASCII is not a letter and is never changed, so the functions are safe on UTF-8.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <type_traits>

namespace ninekey {

/// `Char`, here and below, is a UTF-8 byte or a code point.
template <class Char>
[[nodiscard]] constexpr bool is_ascii_upper(Char character) {
    return character >= 'A' && character <= 'Z';
}

template <class Char>
[[nodiscard]] constexpr bool is_ascii_lower(Char character) {
    return character >= 'a' && character <= 'z';
}

template <class Char>
[[nodiscard]] constexpr bool is_ascii_letter(Char character) {
    return is_ascii_upper(character) || is_ascii_lower(character);
}

template <class Char>
[[nodiscard]] constexpr bool is_ascii_digit(Char character) {
    return character >= '0' && character <= '9';
}

template <class Char>
    requires std::is_integral_v<Char>
[[nodiscard]] constexpr Char to_ascii_lower(Char character) {
    return is_ascii_upper(character) ? static_cast<Char>(character - 'A' + 'a') : character;
}

template <class Char>
    requires std::is_integral_v<Char>
[[nodiscard]] constexpr Char to_ascii_upper(Char character) {
    return is_ascii_lower(character) ? static_cast<Char>(character - 'a' + 'A') : character;
}

[[nodiscard]] inline std::string to_ascii_lower(std::string_view text) {
    std::string lower(text);
    for (char& byte : lower) byte = to_ascii_lower(byte);
    return lower;
}

[[nodiscard]] inline std::string to_ascii_upper(std::string_view text) {
    std::string upper(text);
    for (char& byte : upper) byte = to_ascii_upper(byte);
    return upper;
}

[[nodiscard]] constexpr bool is_equal_ignoring_ascii_case(std::string_view left,
                                                          std::string_view right) {
    return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                      [](char a, char b) { return to_ascii_lower(a) == to_ascii_lower(b); });
}

[[nodiscard]] constexpr bool is_ascii(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](char byte) { return (byte & 0x80) == 0; });
}

}  // namespace ninekey
