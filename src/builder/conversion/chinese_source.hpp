// Builds the statistics of Chinese from libime's lexicon and word model. Thread-safe.
#pragma once

#include <string_view>

#include "builder/conversion/conversion_source.hpp"
#include "builder/conversion/kenlm_reader.hpp"

namespace ninekey {

/// Returns a source without a character model or credits. `lexicon` is the output of
/// `libime_pinyindict -d`: lines of `WORD PINYIN LOG10_PROBABILITY`, where the probability is that
/// of the reading given the word. Throws TextError if it is malformed.
[[nodiscard]] ConversionSource build_chinese_source(std::string_view lexicon,
                                                    KenlmModel word_model);

/// Adjusts the clause ends of `character_ngrams` for input that stops inside a clause. Without
/// this, one syllable converts to a character that ends clauses, such as 嗯 in place of 你.
void allow_partial_clauses(std::vector<Ngram>& character_ngrams);

}  // namespace ninekey
