// Hangul as the units that Cheonjiin types: consonants, and the three strokes of vowels.
// Thread-safe; nothing allocates or fails.
#pragma once

#include <string_view>

#include "base/function_ref.hpp"

namespace ninekey::hangul {

inline constexpr char16_t kVerticalStroke = u'ㅣ';
inline constexpr char16_t kDot = u'ㆍ';
inline constexpr char16_t kHorizontalStroke = u'ㅡ';

/// Whether it is a syllable or a compatibility jamo that has units.
[[nodiscard]] constexpr bool is_hangul(char32_t character) {
    return (character >= u'가' && character <= u'힣') ||
           (character >= u'ㄱ' && character <= u'ㅣ') || character == kDot;
}

/// Visits the units of one character, as compatibility jamo: 왔 is ㅇ ㆍ ㅡ ㅣ ㆍ ㅆ. A cluster
/// such as ㄳ is two units. Visits nothing unless `is_hangul(character)`.
void for_each_unit(char32_t character, FunctionRef<void(char16_t)> visit);

/// Removes the units of the first character from `units`, which is not empty, and returns it. A
/// consonant that precedes a vowel starts the next syllable. Any other unit is returned unchanged.
[[nodiscard]] char16_t consume_character(std::u16string_view& units);

}  // namespace ninekey::hangul
