#include "contacts/typos.hpp"

#include <utility>

namespace ninekey {
namespace {

/// Returns the positions after the matches that begin at one of `starts`.
PositionMask find_match_ends(const NameMasks& name, PositionMask starts, std::string_view keys) {
    // A state has the positions that can be typed next.
    const auto advance = [&](PositionMask state, PositionMask typed) {
        return (skip_separators(name, state) & typed) << 1;
    };
    const PositionMask any_key = (PositionMask{1} << name.length) - 1;
    PositionMask exact = starts;
    PositionMask edited = 0;
    PositionMask previous_exact = 0;
    PositionMask previous_typed = 0;
    for (const char key : keys) {
        const PositionMask typed = name.by_key[static_cast<unsigned char>(key)];
        const PositionMask substituted = advance(exact, any_key);
        const PositionMask after_omission = advance(substituted, typed);
        const PositionMask transposed = advance(advance(previous_exact, typed), previous_typed);
        // An extra key leaves the positions of `exact` unchanged.
        edited = advance(edited, typed) | substituted | after_omission | transposed | exact;
        if (edited == 0) break;
        previous_exact = std::exchange(exact, advance(exact, typed));
        previous_typed = typed;
    }
    return edited;
}

}  // namespace

std::string_view match_typo(std::string_view keystrokes, const NameMasks& name,
                            std::string_view keys) {
    if (find_match_ends(name, name.word_starts, keys) == 0) return {};
    for (PositionMask starts = name.word_starts; starts != 0; starts &= starts - 1) {
        const auto start = static_cast<unsigned>(std::countr_zero(starts));
        if (const PositionMask ends = find_match_ends(name, PositionMask{1} << start, keys))
            return keystrokes.substr(start,
                                     static_cast<unsigned>(std::bit_width(ends)) - 1 - start);
    }
    return {};
}

}  // namespace ninekey
