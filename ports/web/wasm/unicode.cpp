// JavaScript already has the Unicode tables, so src/unicode.js replaces utf8proc.
#include "unicode/properties.hpp"

#include <array>

#include "base/utf8.hpp"
#include "core/text/unicode.hpp"

#define NINEKEY_IMPORT(name) [[clang::import_module("unicode"), clang::import_name(name)]]

namespace ninekey {
namespace js {

NINEKEY_IMPORT("getCategory") Category get_category(char32_t character);
NINEKEY_IMPORT("toLower") char32_t to_lower(char32_t character);
NINEKEY_IMPORT("getBaseCharacter") char32_t get_base_character(char32_t character);
NINEKEY_IMPORT("composePair") char32_t compose_pair(char32_t base, char32_t mark);
NINEKEY_IMPORT("foldCase") char32_t fold_case(char32_t character);
NINEKEY_IMPORT("compose")
std::size_t compose(const char* text, std::size_t size, char* buffer, std::size_t capacity);
NINEKEY_IMPORT("measureGrapheme") std::size_t measure_grapheme(const char* text, std::size_t size);

}  // namespace js

Category get_category(char32_t character) {
    return js::get_category(character);
}

char32_t to_lower(char32_t character) {
    return js::to_lower(character);
}

char32_t get_base_character(char32_t character) {
    return js::get_base_character(character);
}

char32_t compose_pair(char32_t base, char32_t mark) {
    return js::compose_pair(base, mark);
}

char32_t unicode::fold_case(char32_t character) {
    // Each keystroke folds hundreds of letters, and a call into JavaScript is slow.
    static std::array<char16_t, 0x2000> cache;
    if (character >= cache.size()) return js::fold_case(character);
    if (cache[character] == 0) cache[character] = static_cast<char16_t>(js::fold_case(character));
    return cache[character];
}

char32_t unicode::get_base_letter(char32_t character) {
    return js::get_base_character(character);
}

std::string_view unicode::compose(std::string_view text, std::span<char> buffer) {
    const std::size_t size = js::compose(text.data(), text.size(), buffer.data(), buffer.size());
    return size <= buffer.size() ? std::string_view(buffer.data(), size) : text;
}

std::size_t unicode::measure_grapheme(std::string_view text) {
    // Bounds the text that is decoded. The longest emoji has 35 bytes.
    constexpr std::size_t kMaxGraphemeBytes = 128;
    return js::measure_grapheme(text.data(), utf8::truncate(text, kMaxGraphemeBytes).size());
}

// All text comes from a TextEncoder, so it is well formed.
char32_t consume_character(std::string_view& text) {
    return utf8::consume(text);
}

}  // namespace ninekey
