// A word of the lattice, from the pack, the user or the input itself.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/static_vector.hpp"
#include "core/model/conversion_model.hpp"

namespace ninekey::conversion {

/// Greater than the cost of any path.
inline constexpr Cost kUnreachable = 1 << 29;

/// The symbols of a reading, as ConversionModel defines them.
using Symbols = StaticVector<char16_t, ConversionModel::kMaxReadingLength>;

struct WordHandle {
    enum Source : std::uint8_t { kPack, kUser, kLiteral, kKatakana };

    /// Of the entry. For kLiteral and kKatakana: 256 times the offset in the input, plus the end.
    std::uint32_t index : 30;
    std::uint32_t source : 2;
};

[[nodiscard]] constexpr WordHandle make_handle(WordHandle::Source source, std::size_t index) {
    return {static_cast<std::uint32_t>(index) & 0x3FFFFFFFU, source & 3U};
}

/// How the input spells a word.
enum class Match : std::uint8_t {
    kExact,
    kInitials,     ///< One key for each syllable.
    kAbbreviated,  ///< One key for some syllables.
    kUnfinished,   ///< The input ends inside the last syllable.
};

/// The views are valid until the next `Converter::convert`.
struct Word {
    std::u16string_view text;
    std::u16string_view reading;
    Token token = ConversionModel::kUnknown;
    Cost cost = 0;                 ///< Of the text and the reading, given the token.
    Cost user_cost = kImpossible;  ///< In the user's history.
    std::uint16_t left_class = 0;
    std::uint16_t right_class = 0;
    bool is_offensive = false;
    bool is_dependent = false;
    /// A text of the user that the pack lacks. Its token is that of the last word in it.
    bool is_phrase = false;
};

/// Applies an exponent of ConversionWeights.
[[nodiscard]] constexpr Cost apply_weight(std::int32_t weight, Cost cost) {
    return weight * cost >> 8;
}

}  // namespace ninekey::conversion
