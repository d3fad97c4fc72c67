// The project's UTF-8 decoder. It depends on no library, so that the core can use it.
#pragma once

#include <bit>
#include <cstddef>
#include <optional>
#include <string_view>

namespace ninekey::utf8 {

[[nodiscard]] constexpr bool is_continuation(char byte) {
    return (byte & 0xC0) == 0x80;
}

namespace detail {

/// Removes the continuation bytes that start `text`, and appends their payload to `character`.
constexpr char32_t consume_continuation(char32_t character, std::string_view& text) {
    for (; !text.empty() && is_continuation(text.front()); text.remove_prefix(1)) {
        character = character << 6 | (static_cast<unsigned char>(text.front()) & 0x3FU);
    }
    return character;
}

/// Decodes a sequence of `kSize` bytes, whose value must be in [kMin, kMax].
template <std::size_t kSize, char32_t kMin, char32_t kMax>
constexpr std::optional<char32_t> try_consume_sequence(std::string_view& text) {
    if (text.size() < kSize) return std::nullopt;
    const char32_t lead_bits = static_cast<unsigned char>(text.front()) & (0x7FU >> kSize);
    std::string_view continuation = text.substr(1, kSize - 1);
    const char32_t character = consume_continuation(lead_bits, continuation);
    const bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (!continuation.empty() || character < kMin || character > kMax || is_surrogate)
        return std::nullopt;
    text.remove_prefix(kSize);
    return character;
}

}  // namespace detail

/// Removes and returns the first code point of `text`, which must not be empty. A malformed
/// sequence decodes to an unspecified value outside ASCII.
constexpr char32_t consume(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (lead < 0x80) return lead;
    const char32_t character =
        detail::consume_continuation(lead & (0x7FU >> std::countl_one(lead)), text);
    return character < 0x80 ? U'\uFFFD' : character;
}

/// As `consume`, but returns `nullopt` and leaves `text` unchanged if the sequence is truncated,
/// overlong, a surrogate or above U+10FFFF.
constexpr std::optional<char32_t> try_consume(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) return consume(text);
    if ((lead & 0xE0) == 0xC0) return detail::try_consume_sequence<2, 0x80, 0x7FF>(text);
    if ((lead & 0xF0) == 0xE0) return detail::try_consume_sequence<3, 0x800, 0xFFFF>(text);
    if ((lead & 0xF8) == 0xF0) return detail::try_consume_sequence<4, 0x10000, 0x10FFFF>(text);
    return std::nullopt;
}

/// Encodes `character` into at most three bytes at `output`, and returns their end.
constexpr char* encode(char16_t character, char* output) {
    if (character >= 0x800) {
        *output++ = static_cast<char>(0xE0 | character >> 12);
        *output++ = static_cast<char>(0x80 | (character >> 6 & 0x3F));
    } else if (character >= 0x80) {
        *output++ = static_cast<char>(0xC0 | character >> 6);
    }
    *output++ = static_cast<char>(character < 0x80 ? character : 0x80 | (character & 0x3F));
    return output;
}

/// Returns `text` without its last `count` code points.
[[nodiscard]] constexpr std::string_view drop_last(std::string_view text, std::size_t count) {
    for (; count > 0 && !text.empty(); text.remove_suffix(1)) {
        if (!is_continuation(text.back())) --count;
    }
    return text;
}

/// Returns the first code point of `text`, or 0 if it is empty.
[[nodiscard]] constexpr char32_t get_first(std::string_view text) {
    return text.empty() ? 0 : consume(text);
}

/// Returns the last code point of `text`, or 0 if it is empty.
[[nodiscard]] constexpr char32_t get_last(std::string_view text) {
    text.remove_prefix(drop_last(text, 1).size());
    return text.empty() ? 0 : consume(text);
}

/// Returns the whole code points among the first `max_size` bytes of `text`.
[[nodiscard]] constexpr std::string_view truncate(std::string_view text, std::size_t max_size) {
    return text.size() <= max_size ? text : drop_last({text.data(), max_size + 1}, 1);
}

}  // namespace ninekey::utf8
