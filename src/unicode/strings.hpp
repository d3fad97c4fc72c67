// Validation, classification and normalization of UTF-8 strings. Thread-safe.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/utf8.hpp"
#include "unicode/properties.hpp"

namespace ninekey {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// The maximum size of an input, so that offsets into it fit in 32 bits.
inline constexpr std::size_t kMaxTextBytes = std::size_t{1} << 30;
/// The maximum size of one contact, word or query.
inline constexpr std::size_t kMaxLineBytes = std::size_t{1} << 20;

/// In text that passed `check_text`, true for a space, a tab, CR and LF.
[[nodiscard]] constexpr bool is_whitespace(char byte) {
    return static_cast<unsigned char>(byte) <= ' ';
}

[[nodiscard]] constexpr bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

[[nodiscard]] constexpr std::string_view trim_end(std::string_view text) {
    while (!text.empty() && is_whitespace(text.back())) text.remove_suffix(1);
    return text;
}

[[nodiscard]] constexpr std::string_view trim(std::string_view text) {
    while (!text.empty() && is_whitespace(text.front())) text.remove_prefix(1);
    return trim_end(text);
}

/// Removes the first code point of `text`, which must not be empty, and the combining marks after
/// it. Returns their composition, because a few letters, such as ѓ, are not on the key of their
/// base letter. Throws TextError on invalid UTF-8.
char32_t consume_composed(std::string_view& text);

[[nodiscard]] constexpr std::size_t count_characters(std::string_view text) {
    std::size_t count = 0;
    for (const char byte : text) count += utf8::is_continuation(byte) ? 0 : 1;
    return count;
}

/// Whether `character` is a CJK ideograph, which has a pinyin reading.
[[nodiscard]] constexpr bool is_chinese(char32_t character) {
    return (character >= 0x3400 && character <= 0x9FFF) ||
           (character >= 0xF900 && character <= 0xFAFF) ||
           (character >= 0x20000 && character <= 0x3FFFF);
}

/// C0, DEL or C1.
[[nodiscard]] constexpr bool is_control(char32_t character) {
    return character < ' ' || (character >= 0x7F && character < 0xA0);
}

/// An embedding, override or isolate, or its terminator: these reorder the text that follows them.
/// The implicit marks (LRM, RLM, ALM) and the joiners (ZWJ, ZWNJ) are part of ordinary spelling.
[[nodiscard]] constexpr bool is_bidi_formatting(char32_t character) {
    return (character >= 0x202A && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

/// Throws TextError if `text` is longer than kMaxTextBytes.
void check_size(std::string_view text);

/// Throws TextError unless `text` is UTF-8.
void check_utf8(std::string_view text);

/// Throws TextError unless `text` is UTF-8 with no control characters except tab, LF and CRLF.
void check_text(std::string_view text);

/// Returns `text` in Normalization Form C. Throws TextError unless it is UTF-8.
[[nodiscard]] std::string normalize_nfc(std::string_view text);

/// Applies `to_lower` to each code point. Throws TextError unless `text` is UTF-8.
[[nodiscard]] std::string to_lower_case(std::string_view text);

/// Returns a key for caseless comparison: `text` in NFC and case-folded. Throws TextError unless it
/// is UTF-8.
[[nodiscard]] std::string fold_case(std::string_view text);

/// Returns a comparison key: `text` in NFKC, case-folded and without combining marks. Throws
/// TextError unless it is UTF-8.
[[nodiscard]] std::string fold_text(std::string_view text);

/// Throws TextError unless `query` is one or more digits.
void check_query(std::string_view query);

/// Writes the keys of `text` to `keys`, which must hold `text.size()` bytes. Returns their end.
char* write_keys(std::string_view text, char* keys);

}  // namespace ninekey
