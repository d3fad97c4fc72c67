#pragma once

#include "core/text/spelling.hpp"

namespace ninekey {

enum class Casing : std::uint8_t {
    kDefault,
    kCapitalized,
    kInverted,  ///< Capitalized if the word is not by default, and otherwise lower case.
    kLowerCase,
    kAllCaps,
};

[[nodiscard]] inline Spelling apply_casing(Spelling spelling, Casing casing) {
    if (casing == Casing::kLowerCase || (casing == Casing::kInverted && is_capitalized(spelling)))
        return fold_case(spelling);
    if (casing == Casing::kDefault) return spelling;
    const std::size_t capital_count = casing == Casing::kAllCaps ? kMaxWordLength : 1;
    for (std::size_t index = 0; index < std::min<std::size_t>(capital_count, spelling.size);
         ++index)
        spelling[index] |= kUpper;
    return spelling;
}

}  // namespace ninekey
