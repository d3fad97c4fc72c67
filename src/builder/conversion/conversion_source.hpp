// The statistics of a language that is typed by conversion, independent of the pack format.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "builder/model.hpp"
#include "core/model/conversion_weights.hpp"
#include "core/text/input_method.hpp"

namespace ninekey {

/// A plain value. Costs are in units of kCostStep, as `quantize_probability` returns them, except
/// in `weights`. Nothing needs to be sorted.
struct ConversionSource {
    /// The first tokens of both n-gram models. Punctuation ends a clause and starts the next.
    /// kUnknown stands for every word or character that has no token of its own.
    static constexpr Token kClauseStart = 0;
    static constexpr Token kClauseEnd = 1;
    static constexpr Token kUnknown = 2;
    static constexpr Token kFirstToken = 3;

    /// Several words may have the same text, such as one for each part of speech.
    struct Word {
        std::string text;
        /// In `word_ngrams`. Words may share one. Only the word with the least costly entry is
        /// predicted for it, and none for kUnknown.
        Token token = kUnknown;
        std::uint16_t left_class = 0;
        std::uint16_t right_class = 0;
        bool is_offensive = false;
        /// A particle, auxiliary or suffix, which is in the segment of the preceding word.
        bool is_dependent = false;
    };

    struct Entry {
        std::uint32_t word = 0;  ///< An index of `words`.
        /// kPinyin: one syllable for each character, as in "lv'you". kKana: hiragana and 'ー'.
        /// kHangul: Hangul text, or empty if that is the word's own.
        std::string reading;
        std::uint8_t cost = 0;  ///< Of this word and reading, given the word's token.
    };

    InputMethod method = InputMethod::kNone;
    std::vector<Word> words;
    std::vector<Entry> entries;  ///< A word without an entry is omitted.

    /// Each model has a unigram for every token from 0, and the context of every longer n-gram, as
    /// `NgramCounts::estimate` returns them. The orders are at most 3 and 4, and
    /// `character_ngrams` may be empty.
    std::vector<Ngram> word_ngrams;
    std::vector<Ngram> character_ngrams;
    std::map<char32_t, Token> character_tokens;  ///< Characters may share a token.

    /// Empty, or `class_count` squared costs: that of a word's `left_class` after its predecessor's
    /// `right_class` is at `right_class * class_count + left_class`. Class 0 is a clause boundary.
    /// They are added only if `word_ngrams` has no bigram for the two words.
    std::vector<std::int8_t> connection_costs;
    std::uint16_t class_count = 0;
    std::uint16_t unknown_class = 0;  ///< Of literal kana, and of user words that the pack lacks.

    ConversionWeights weights;
    std::string credits;
};

}  // namespace ninekey
