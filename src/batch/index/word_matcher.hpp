// Joins a word list with an index of key sequences.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "batch/index/sequence_index.hpp"
#include "batch/index/word_list.hpp"

namespace ninekey {

/// A word whose keys are in the index.
struct WordMatch {
    std::uint32_t offset;  ///< in the word list
    std::uint32_t size;
    std::uint32_t sequence;
};

/// Finds the matches of some lines of a list, in order. It works in batches, with one loop for
/// each step, so that no mispredicted branch separates the cache misses of successive words. The
/// arguments must outlive it. Not thread-safe, but matchers may share their arguments.
class WordMatcher {
public:
    /// `lines` is a view of whole lines of `list`. Those in `prefix` are not scanned again.
    WordMatcher(std::string_view list, std::string_view lines, const WordSyntax& syntax,
                const EncodedPrefix& prefix, const SequenceIndex& index);

    /// Returns false at the end. Throws TextError if a line is malformed.
    bool match_next_batch();

    /// Valid until the next `match_next_batch`. A batch may be empty.
    [[nodiscard]] std::span<const WordMatch> get_matches() const { return matches_; }

    /// These describe all words that have been read, matching or not.
    [[nodiscard]] std::size_t get_word_count() const { return word_count_; }
    [[nodiscard]] bool is_ascii() const { return is_ascii_; }

private:
    void match_words(std::span<const EncodedWord> words);

    std::string_view list_;
    const WordSyntax& syntax_;
    const SequenceIndex& index_;
    std::span<const EncodedWord> prefix_words_;  // not yet matched
    Scanner scanner_;                            // of the lines after the prefix
    HugePageVector<EncodedWord> words_;
    std::vector<const EncodedWord*> candidates_;
    HugePageVector<WordMatch> matches_;
    std::size_t word_count_ = 0;
    bool is_ascii_;
};

}  // namespace ninekey
