// The scripts that have no spaces between words, and those that compose mode types. Thread-safe.
#pragma once

#include <string_view>

#include "base/utf8.hpp"
#include "core/text/hangul.hpp"
#include "ninekey/features.hpp"

namespace ninekey {

/// A Han character, a kana, or one of their iteration and length marks.
[[nodiscard]] constexpr bool is_han_or_kana(char32_t character) {
    return (character >= U'々' && character <= U'〇') ||
           (character >= U'ぁ' && character <= U'ヿ' && character != U'・') ||
           (character >= 0x3400 && character < 0xA000) ||
           (character >= 0xF900 && character < 0xFB00) ||
           (character >= 0x20000 && character < 0x40000);
}

/// A Thai, Chinese or Japanese letter. Firmware treats these scripts as any other.
[[nodiscard]] constexpr bool is_unspaced(char32_t character) {
    return !kIsSmall && character >= U'ก' &&
           ((character <= 0xE4E && character != U'฿') || is_han_or_kana(character));
}

/// Whether `text` has only Han characters, kana and Hangul.
[[nodiscard]] constexpr bool is_converted_word(std::string_view text) {
    while (!text.empty()) {
        const char32_t character = utf8::consume(text);
        if (!is_han_or_kana(character) && !hangul::is_hangul(character)) return false;
    }
    return true;
}

}  // namespace ninekey
