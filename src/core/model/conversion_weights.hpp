// The tuned constants of conversion, which a pack stores.
#pragma once

#include <cstdint>

#include "core/model/cost.hpp"

namespace ninekey {

/// The order of the members is part of the file format. Each is in 0..kMaxValue, and an exponent
/// in 0..kMaxExponent, so that no sum overflows.
struct ConversionWeights {
    static constexpr std::int32_t kMaxValue = 64 * kBit;
    static constexpr std::int32_t kMaxExponent = 1024;

    // The exponents of the models in their product, in 256ths.
    std::int32_t word_weight = 154;  ///< The word n-grams, and the cost of the reading
    std::int32_t character_weight = 92;
    std::int32_t class_weight = 0;
    std::int32_t adaptation_weight = 184;  ///< The user's character frequencies over the pack's
    std::int32_t word_end_weight = 154;    ///< The end of a clause in the word n-grams
    std::int32_t character_end_weight = 92;

    // Added to a path after weighting.
    Cost word_penalty = 0;
    Cost abbreviation_penalty = 6 * kBit;  ///< For each syllable of which only the initial is typed
    Cost completion_penalty = 4 * kBit;    ///< For a last syllable or word that is unfinished
    Cost literal_penalty = 8 * kBit;       ///< For kana that are not a word of the pack
    Cost literal_unit_penalty = 3 * kBit;  ///< For each of those kana

    /// The share of the user's words in the word model, as the cost of that probability.
    Cost user_word_cost = 4 * kBit;
    // The pseudo-counts of the pack's character model, against the user's counts.
    std::int32_t unigram_prior = 400;
    std::int32_t bigram_prior = 24;
    std::int32_t trigram_prior = 5;

    // A column of the lattice keeps at most `beam_size` paths, within `beam_margin` of its best.
    std::int32_t beam_size = 8;
    Cost beam_margin = 9 * kBit;
};

}  // namespace ninekey
