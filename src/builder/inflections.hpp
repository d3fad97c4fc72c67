// Predicts the inflected forms that a vocabulary lacks, by analogy with those that it has.
#pragma once

#include <vector>

#include "builder/word_mixer.hpp"

namespace ninekey {

/// Returns at most `max_count` doubtful words that are absent from `vocabulary`, with relative
/// probabilities. Each replaces the suffix of a word, as many other pairs of words do.
[[nodiscard]] std::vector<WordMixer::Word> predict_inflections(const WordMixer& vocabulary,
                                                               std::size_t max_count);

}  // namespace ninekey
