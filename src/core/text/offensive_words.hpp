// The rule for which words are offensive. The builder marks words by it, and the engine filters its
// guesses by it. Nothing here allocates or throws, and all is thread-safe.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace ninekey {

/// Matches `stem`, `stem` with -s, and what its two other members allow. Does not own `stem`.
struct OffensivePattern {
    static constexpr std::uint8_t kMaxInflectionLength = 4;
    static constexpr std::uint8_t kAnyLength = UINT8_MAX;

    /// `text` is `word`, `stem+`, `stem*` or `*stem*`, as data/offensive/patterns.txt explains.
    static constexpr OffensivePattern parse(std::string_view text) {
        OffensivePattern pattern = {text};
        pattern.allows_prefix = text.starts_with('*');
        if (pattern.allows_prefix) pattern.stem.remove_prefix(1);
        if (pattern.stem.ends_with('+')) pattern.max_suffix_length = kMaxInflectionLength;
        if (pattern.stem.ends_with('*')) pattern.max_suffix_length = kAnyLength;
        if (pattern.max_suffix_length != 0) pattern.stem.remove_suffix(1);
        return pattern;
    }

    /// These extend a listed word to its inflections, or to its compounds too. A word of under four
    /// letters is not extended, since it occurs in too many others by coincidence.
    static OffensivePattern match_inflections(std::string_view word);
    static OffensivePattern match_compounds(std::string_view word);

    constexpr bool operator<(const OffensivePattern& other) const {
        return allows_prefix != other.allows_prefix ? allows_prefix : stem < other.stem;
    }

    std::string_view stem;               ///< lower-case UTF-8
    std::uint8_t max_suffix_length = 0;  ///< in characters
    bool allows_prefix = false;
};

/// Whether one of `sorted_patterns` matches `word`, which is lower-case UTF-8, or a part of it
/// between apostrophes and hyphens.
[[nodiscard]] bool matches_any(std::span<const OffensivePattern> sorted_patterns,
                               std::string_view word);

/// The patterns of data/offensive/patterns.txt, sorted.
[[nodiscard]] std::span<const OffensivePattern> get_builtin_patterns();

}  // namespace ninekey
