// Matching with one mistyped key. It applies only to consecutive text from the start of a word:
// with the skipped letters that an exact match allows, most queries would match most names.
// Thread-safe.
#pragma once

#include "contacts/matching.hpp"

namespace ninekey {

/// One edit of a shorter query matches too many names, and can be shorter than an index's n-gram.
inline constexpr std::size_t kMinTypoQueryLength = 5;

[[nodiscard]] constexpr bool allows_typo(std::string_view keys, Tolerance tolerance) {
    return tolerance == Tolerance::kOneTypo && keys.size() >= kMinTypoQueryLength &&
           keys[0] != keystroke::kPlus;
}

/// Returns `positions`, and those that can be typed instead because separators are optional.
[[nodiscard]] inline PositionMask skip_separators(const NameMasks& name, PositionMask positions) {
    // The carry propagates through a run of separators, to the position after it.
    return positions | (((positions & name.separators) + name.separators) ^ name.separators);
}

/// Returns the first of a name's `keystrokes` that `keys` match after at most one substitution,
/// insertion, deletion or transposition, or an empty view. Requires `allows_typo`.
[[nodiscard]] std::string_view match_typo(std::string_view keystrokes, const NameMasks& name,
                                          std::string_view keys);

}  // namespace ninekey
