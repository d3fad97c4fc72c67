// Parses a whole line of key presses into what they select.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "base/function_ref.hpp"
#include "base/huge_page_vector.hpp"
#include "batch/index/sequence_index.hpp"

namespace ninekey {

/// The candidates of key 1.
inline constexpr std::string_view kPunctuation = ".,?";

[[nodiscard]] constexpr bool is_letter_key(char key) {
    return key >= '2' && key <= '9';
}

/// The presses of one word or punctuation mark, and of the space after it.
struct Selection {
    static constexpr std::uint32_t kPunctuationMark = SequenceIndex::kAbsent - 1;
    static constexpr std::uint32_t kNothing = SequenceIndex::kAbsent;

    [[nodiscard]] bool is_word() const { return sequence < kPunctuationMark; }

    std::uint32_t sequence;  ///< the id of a word's keys, or one of the constants
    std::uint32_t star_count;
    bool has_space;
};

/// Keeps a view of the presses, of at most kMaxTextBytes. Concurrent const calls are safe.
class KeyLine {
public:
    static constexpr std::size_t kMaxBatchSize = 256;

    /// Parses up to an invalid key. It also stops once the sequences outnumber `max_word_count`,
    /// because one of them must then lack a word.
    KeyLine(std::string_view presses, std::size_t max_word_count);

    /// The sequences of the words, in order of first use.
    [[nodiscard]] const SequenceIndex& get_sequences() const { return sequences_; }
    [[nodiscard]] SequenceIndex release_sequences() && { return std::move(sequences_); }

    /// For each sequence, one more than its greatest star count. A selection moves only the
    /// candidates up to its own, so those beyond this depth never matter.
    [[nodiscard]] std::span<const std::uint32_t> get_depths() const { return depths_; }

    /// The presses from an invalid key, or after too many sequences. Otherwise empty.
    [[nodiscard]] std::string_view get_unparsed() const { return presses_.substr(parsed_size_); }

    /// Returns the address of the first key of the first use of `sequence`.
    [[nodiscard]] const char* find_first_use(std::uint32_t sequence) const;

    /// Calls `visit` with all selections in order, up to kMaxBatchSize at a time.
    void for_each_batch(FunctionRef<void(std::span<const Selection>)> visit) const;

private:
    std::string_view presses_;
    std::size_t parsed_size_ = 0;
    SequenceIndex sequences_;
    HugePageVector<std::uint32_t> depths_;
    HugePageVector<Selection> stored_selections_;
    std::size_t stored_size_ = 0;  // of their presses
};

}  // namespace ninekey
