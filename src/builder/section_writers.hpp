// Writers for the structures that src/core/model reads.
#pragma once

#include <functional>
#include <vector>

#include "base/array_writer.hpp"
#include "builder/model.hpp"

namespace ninekey {

struct LexiconEntry {
    Spelling spelling;
    std::uint8_t cost = 0;
    WordStatus status = WordStatus::kGood;
    std::uint32_t source = 0;  ///< The caller's index, which survives sorting.
};

/// Compares the `source` values of two entries with equal keys and cost.
using TieBreak = std::function<bool(std::uint32_t, std::uint32_t)>;

/// Sorts `entries`, so that an entry's index is its id. Throws std::runtime_error if there are
/// more than Lexicon::kMaxWordCount.
void write_lexicon(const Layout& layout, std::vector<LexiconEntry>& entries, ArrayWriter& writer,
                   const TieBreak& tie_break = std::less());

/// For Lexicon::read_index. This and `write_bounds` take the entries that `write_lexicon` sorted.
void write_lexicon_index(const Layout& layout, const std::vector<LexiconEntry>& entries,
                         ArrayWriter& writer);

void write_bounds(const Layout& layout, const std::vector<LexiconEntry>& entries,
                  ArrayWriter& writer);

/// `ngrams` must contain a unigram for every token, and the context of every longer n-gram.
void write_ngrams(std::vector<Ngram> ngrams, ArrayWriter& writer);

}  // namespace ninekey
