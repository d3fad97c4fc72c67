// A back-off n-gram model, used for both words and letters. docs/pack-format.md specifies the
// encoding. A view of a pack: immutable and thread-safe.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/packed_arrays.hpp"
#include "core/model/cost.hpp"

namespace ninekey {

using Token = std::uint32_t;

/// N-grams are indexed by order and then by their tokens, so a unigram's index is its token, and
/// the successors of one context are a range sorted by last token.
class Ngrams {
public:
    static constexpr std::size_t kMaxContextLength = 4;

    /// The index range of the successors of one n-gram, and its back-off cost.
    struct Context {
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        Cost back_off = 0;
    };

    /// Element `i` is the context of the last `i + 1` tokens, or empty if the model lacks it.
    using State = std::array<Context, kMaxContextLength>;

    Ngrams() = default;
    /// Reports malformed arrays through `reader`.
    explicit Ngrams(ArrayReader& reader);

    [[nodiscard]] Token token_count() const { return token_count_; }

    /// Returns the cost of `token` in `state`, with back-off. Requires `token < token_count()`.
    [[nodiscard]] Cost cost(const State& state, Token token) const;

    /// Returns the state that follows `state` and `token`.
    [[nodiscard]] State advance(const State& state, Token token) const;

    /// Returns the stored cost of an n-gram. With a token as `ngram`, that is the unigram cost.
    [[nodiscard]] Cost get_ngram_cost(std::uint32_t ngram) const {
        return costs_[ngram] * kCostStep;
    }

    /// Returns the successors in `context` whose last token is in [begin, end).
    [[nodiscard]] Context narrow_context(const Context& context, Token begin, Token end) const {
        const std::uint32_t first = lower_bound(context, begin);
        return {first, lower_bound({first, context.end}, end), context.back_off};
    }

    /// Calls `visit(token, cost)` for each of those successors, with one binary search.
    template <class Visit>
    void for_each_in_range(const Context& context, Token begin, Token end, Visit visit) const {
        for (std::uint32_t ngram = lower_bound(context, begin); ngram < context.end; ++ngram) {
            const Token token = get_last_token(ngram);
            if (token < begin || token >= end) return;
            visit(token, get_ngram_cost(ngram));
        }
    }

    /// Calls `visit(token, quantized_cost)` for each successor whose quantized cost is below the
    /// limit that `visit` last returned.
    template <class Visit>
    void for_each_best(const Context& context, Visit visit) const {
        constexpr std::uint32_t kChunkSize = 32;
        std::uint32_t limit = 256;
        for (std::uint32_t first = context.begin; first < context.end; first += kChunkSize) {
            if (first + kChunkSize <= context.end) {
                std::uint8_t min_cost = UINT8_MAX;
                for (std::uint32_t i = 0; i < kChunkSize; ++i)
                    min_cost = std::min(min_cost, (&costs_[first])[i]);
                if (min_cost >= limit) continue;
            }
            for (std::uint32_t ngram = first; ngram < std::min(first + kChunkSize, context.end);
                 ++ngram) {
                if (costs_[ngram] < limit) limit = visit(get_last_token(ngram), costs_[ngram]);
            }
        }
    }

    /// Requires `ngram >= token_count()`.
    [[nodiscard, gnu::always_inline]] Token get_last_token(std::uint32_t ngram) const {
        return static_cast<Token>(last_tokens_[ngram - token_count_]);
    }

    /// Returns an empty context if `ngram` has no successors.
    [[nodiscard]] Context get_context(std::uint32_t ngram) const;

    /// Returns the index of the n-gram, or RankedSet::kAbsent.
    [[nodiscard]] std::uint32_t find_successor(const Context& context, Token token) const;

private:
    [[nodiscard]] std::uint32_t lower_bound(const Context& context, Token token) const {
        return partition_point(context.begin, context.end,
                               [&](std::uint32_t ngram) { return get_last_token(ngram) < token; });
    }

    std::span<const std::uint8_t> costs_;
    BitArray last_tokens_;
    RankedSet contexts_;  // the n-grams that have successors
    BitArray starts_;
    std::span<const std::int8_t> back_offs_;
    Token token_count_ = 0;
};

}  // namespace ninekey
