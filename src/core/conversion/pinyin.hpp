// Relates pinyin input, as converter.hpp defines it, to a pack's syllables. Every function requires
// a model for kPinyin. Thread-safe; nothing allocates or fails.
#pragma once

#include <span>
#include <string_view>

#include "core/conversion/word.hpp"

namespace ninekey::conversion::pinyin {

inline constexpr char16_t kSeparator = u'\'';
/// The letters of the longest reading, with its separators.
inline constexpr std::size_t kMaxSpellingLength =
    ConversionModel::kMaxReadingLength * (ConversionModel::Syllable::kMaxLength + 1);

[[nodiscard]] constexpr bool is_letter(char16_t unit) {
    return unit >= 'a' && unit <= 'z';
}

/// Requires `is_letter(letter)`.
[[nodiscard]] constexpr char16_t get_digit(char16_t letter) {
    return u"22233344455566677778889999"[letter - 'a'];
}

/// Returns the digit of a letter or of a key, and otherwise 0.
[[nodiscard]] constexpr unsigned get_key(char16_t unit) {
    if (is_letter(unit)) unit = get_digit(unit);
    return unit >= '2' && unit <= '9' ? unit - unsigned{'0'} : 0;
}

/// Returns the `keys` of a Syllable. Requires at most Syllable::kMaxLength units.
[[nodiscard]] constexpr std::uint32_t encode_keys(std::u16string_view units) {
    std::uint32_t keys = 0;
    for (const char16_t unit : units) keys = keys << 4 | get_key(unit);
    return keys << 4 * (ConversionModel::Syllable::kMaxLength - units.size());
}

/// Returns the symbol that stands for every syllable that starts with `letter`.
[[nodiscard]] inline char16_t get_initial_symbol(const ConversionModel& model, char16_t letter) {
    return static_cast<char16_t>(model.syllables.size() - ConversionModel::kLetterCount + letter -
                                 'a');
}

/// The units that may be one syllable, and the labels that they select.
struct Span {
    std::size_t start = 0;
    char16_t first_label = 0;
    char16_t first_longer_label = 0;  ///< Equals `first_label` if no syllable has just these keys.
    char16_t end_label = 0;
    char16_t initial_label = 0;  ///< 0 unless the units are an initial.
};
using Spans = StaticVector<Span, ConversionModel::Syllable::kMaxLength>;

/// Returns the spans that end where `input` does, including a last separator.
[[nodiscard]] Spans find_spans(const ConversionModel& model, std::u16string_view input);

/// Whether the fixed syllables of `input` agree with `reading`, whose keys are known to match.
[[nodiscard]] bool matches_letters(const ConversionModel& model, std::u16string_view reading,
                                   std::u16string_view input);

/// Visits the syllables and initials that `input` can start with, the longest first.
void for_each_syllable(const ConversionModel& model, std::u16string_view input,
                       FunctionRef<void(std::string_view)> visit);

/// Returns the letters of `reading`, with a separator between syllables.
[[nodiscard]] std::u16string_view spell_reading(const ConversionModel& model,
                                                std::u16string_view reading,
                                                std::span<char16_t, kMaxSpellingLength> buffer);

/// Reads letters as whole syllables if that is possible, and otherwise as initials. Returns no
/// symbols if `letters` has another character, apart from separators.
[[nodiscard]] Symbols parse_reading(const ConversionModel& model, std::string_view letters);

}  // namespace ninekey::conversion::pinyin
