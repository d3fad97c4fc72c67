// A dictionary's words by key sequence, in the order that classic typing lists them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "base/huge_page_vector.hpp"
#include "batch/index/sequence_index.hpp"
#include "batch/index/word_list.hpp"
#include "batch/sms/dictionary_syntax.hpp"

namespace ninekey {

/// Keeps a view of the text, which has one `word frequency` per line. Not thread-safe.
class FrequencyList {
public:
    struct Word {
        std::uint64_t frequency;
        std::uint32_t offset;
        std::uint32_t sequence;
    };

    /// Keeps the words whose keys are in `sequences`, and releases `prefix`. Unless `depths` is
    /// empty, it has for each sequence the number of candidates that are needed, and later ones
    /// may be omitted. Throws TextError if any line is malformed.
    FrequencyList(std::string_view text, EncodedPrefix& prefix, const SequenceIndex& sequences,
                  std::span<const std::uint32_t> depths, std::size_t thread_count);

    /// The number of words in the text, whether or not they were kept.
    [[nodiscard]] std::size_t get_word_count() const { return word_count_; }

    /// Returns the candidates in their current order, valid for the list's lifetime.
    [[nodiscard]] std::span<Word> get_candidates(std::uint32_t sequence) {
        return {words_.data() + word_offsets_[sequence],
                words_.data() + word_offsets_[sequence + 1]};
    }

    [[nodiscard]] std::string_view get_spelling(const Word& word) const {
        return get_word(text_, word.offset);
    }

    /// Increments the frequency of `candidates[index]`, and moves it before all words that are not
    /// more frequent.
    static void promote(std::span<Word> candidates, std::size_t index) {
        const std::uint64_t frequency = ++candidates[index].frequency;
        // It passes no more words than '*' was pressed, so typing takes linear time without a tree.
        for (; index > 0 && candidates[index - 1].frequency <= frequency; --index)
            std::swap(candidates[index], candidates[index - 1]);
    }

private:
    std::string_view text_;
    std::size_t word_count_ = 0;
    HugePageVector<Word> words_;
    HugePageVector<std::uint32_t> word_offsets_;  // of each sequence's words, and then their end
};

}  // namespace ninekey
