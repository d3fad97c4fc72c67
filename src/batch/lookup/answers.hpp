// The implementation of WordLookup, which `ninekey lookup` uses directly.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/huge_page_vector.hpp"
#include "batch/index/word_list.hpp"

namespace ninekey {

/// One word on each line.
extern const WordSyntax kLookupSyntax;

/// As WordLookup. Each answer is built once however many queries share it, so their total size is
/// at most that of the word list.
class LookupAnswers {
public:
    LookupAnswers(std::string_view words, const EncodedPrefix& prefix, std::string_view queries,
                  std::size_t thread_count);

    [[nodiscard]] std::size_t get_word_count() const { return word_count_; }

    /// True only if all words are ASCII.
    [[nodiscard]] bool is_ascii() const { return is_ascii_; }

    [[nodiscard]] std::size_t size() const { return query_sequences_.size(); }

    /// Returns the answer to `query` with a line feed, or an empty view if no word matches.
    [[nodiscard]] std::string_view get_line(std::size_t query) const {
        const std::uint32_t sequence = query_sequences_[query];
        return {text_.data() + get_begin_offset(sequence), text_.data() + end_offsets_[sequence]};
    }

private:
    [[nodiscard]] std::uint32_t get_begin_offset(std::size_t sequence) const {
        return sequence == 0 ? 0 : end_offsets_[sequence - 1];
    }

    std::size_t word_count_ = 0;
    bool is_ascii_ = true;
    HugePageVector<std::uint32_t> query_sequences_;
    HugePageVector<std::uint32_t> end_offsets_;  // of each sequence's answer in `text_`
    HugePageVector<char> text_;                  // one line for each sequence that has words
};

}  // namespace ninekey
