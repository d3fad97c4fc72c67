// A quantized LSTM language model that rescores words by the preceding text. docs/pack-format.md
// specifies it. A view of a pack: immutable and thread-safe. It is empty if the pack has none.
#pragma once

#include <cstdint>
#include <span>

#include "base/packed_arrays.hpp"
#include "core/model/cost.hpp"
#include "core/model/ngrams.hpp"
#include "core/text/spelling.hpp"
#include "ninekey/pack.hpp"

namespace ninekey {

class Network {
public:
    /// Fixed point, with 11 fractional bits.
    using Value = std::int16_t;
    using Row = std::uint32_t;
    static constexpr Row kNoRow = RankedSet::kAbsent;
    /// Limits both the embedding size and the hidden size.
    static constexpr std::size_t kMaxWidth = 256;
    static constexpr std::size_t kMaxSuffixLength = 3;

    /// A row's weights are its bytes times `scale` / 2^19.
    struct RowHeader {
        Value bias;
        std::uint16_t scale;
    };

    Network() = default;
    /// Reports malformed arrays through `reader`.
    explicit Network(ArrayReader& reader);

    /// Firmware ignores a network, and so links none of its code.
    [[nodiscard]] bool empty() const { return !kHasNetwork || embedding_size_ == 0; }

    /// The count of values in a state. The initial state is all zeros.
    [[nodiscard]] std::size_t get_state_size() const {
        return kHasNetwork ? embedding_size_ + 2 * hidden_size_ : 0;
    }

    [[nodiscard]] Row find_row(Token token) const { return tokens_.get_rank(token); }

    /// Returns the row for rare words with the longest stored suffix of `word`, or kNoRow.
    [[nodiscard]] Row find_suffix_row(const Spelling& word) const;

    /// Packs the last `size` case-folded letters of `word`, one per byte, the last one lowest.
    static std::uint32_t make_suffix_key(const Spelling& word, std::size_t size);

    /// Feeds the token of `row` to `state`. Does nothing for kNoRow.
    void advance(std::span<Value> state, Row row) const;

    /// Returns what `state` adds to the unigram cost of the word of `row`; 0 for kNoRow.
    [[nodiscard]] Cost compute_cost_delta(std::span<const Value> state, Row row) const;

    /// Hints that `compute_cost_delta` will be called for `row`.
    void prefetch_row(Row row) const {
        prefetch(headers_.data(), (4 * hidden_size_ + embedding_size_ + row) * sizeof(RowHeader));
        prefetch(embeddings_.data(), row * embedding_size_);
        prefetch(embeddings_.data(), (row + 1) * embedding_size_ - 1);
    }

    struct RowCounts {
        std::size_t gates;
        std::size_t outputs;
        std::size_t embeddings;
    };

    /// For extracting a model from a pack. `get_stored_row` indexes the gate rows, the output rows
    /// and then the embeddings, the last of which belong to `suffixes()`.
    [[nodiscard]] RowCounts get_row_counts() const {
        return {4 * hidden_size_, embedding_size_, embedding_count_};
    }
    [[nodiscard]] std::pair<RowHeader, std::span<const std::int8_t>> get_stored_row(
        std::size_t row) const;
    [[nodiscard]] std::span<const std::uint32_t> suffixes() const { return suffixes_; }

private:
    std::span<const RowHeader> headers_;  // of the gate, output and embedding rows
    std::span<const std::int8_t> gates_;
    std::span<const std::int8_t> output_;
    std::span<const std::int8_t> embeddings_;  // of the tokens, and then of the suffixes
    RankedSet tokens_;
    std::span<const std::uint32_t> suffixes_;
    std::size_t embedding_size_ = 0;
    std::size_t hidden_size_ = 0;
    std::size_t embedding_count_ = 0;
};

}  // namespace ninekey
