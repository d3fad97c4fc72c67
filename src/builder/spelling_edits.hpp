// Generates the spellings that differ from a word by one typo.
#pragma once

#include <vector>

#include "core/text/layout.hpp"

namespace ninekey {

/// Returns `word` with `letter` inserted at each index; nothing if `word` is full.
[[nodiscard]] std::vector<Spelling> insert_letter(const Spelling& word, Letter letter);

/// Returns `word` with each pair of adjacent characters swapped.
[[nodiscard]] std::vector<Spelling> generate_transpositions(const Spelling& word);

/// Returns `word` with each insertion, deletion and substitution of a letter between its first and
/// last characters. The result may have duplicates, and `word` itself.
[[nodiscard]] std::vector<Spelling> generate_inner_edits(const Layout& layout,
                                                         const Spelling& word);

}  // namespace ninekey
