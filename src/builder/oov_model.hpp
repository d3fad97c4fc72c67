// Trains the models that generate out-of-vocabulary words: letter n-grams and affixes.
#pragma once

#include <vector>

#include "builder/section_writers.hpp"

namespace ninekey {

/// Returns a unigram for every letter token, and at most `max_ngram_count` longer n-grams.
[[nodiscard]] std::vector<Ngram> train_letter_model(const std::vector<LexiconEntry>& words,
                                                    std::size_t max_ngram_count);

struct Affixes {
    std::vector<LexiconEntry> prefixes;
    std::vector<LexiconEntry> suffixes;
};

/// Returns the affixes that most often derive one word from another. `lexicon` contains `words`.
[[nodiscard]] Affixes find_affixes(const std::vector<LexiconEntry>& words, const Lexicon& lexicon,
                                   const Layout& layout);

}  // namespace ninekey
