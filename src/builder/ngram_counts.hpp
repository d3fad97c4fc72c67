// Estimates a pruned back-off model, of words or of letters.
#pragma once

#include <span>
#include <vector>

#include "builder/model.hpp"

namespace ninekey {

/// Interpolated modified Kneser-Ney smoothing over weighted sentences, with entropy-based pruning.
/// Not thread-safe.
class NgramCounts {
public:
    explicit NgramCounts(std::size_t order) : levels_(order + 1) {}

    /// The first token starts every sentence, and is never predicted.
    void add(std::span<const Token> sentence, float weight);

    /// `prior` has a positive pseudo-count for each token. Returns a unigram for every token, and
    /// at most `max_count` longer n-grams. Call it only once.
    std::vector<Ngram> estimate(std::span<const double> prior, std::size_t max_count);

    /// Returns the unigrams of `ngrams` and at most `max_count` of the rest. `competitors` is
    /// empty, or maps each token to another with the same keys or to itself. N-grams that rank a
    /// token above its competitor are then preferred.
    static std::vector<Ngram> prune_model(const std::vector<Ngram>& ngrams,
                                          std::span<const double> token_probabilities,
                                          std::size_t max_count,
                                          std::span<const Token> competitors = {});

private:
    using Tokens = decltype(Ngram::tokens);

    struct Entry {
        Tokens tokens{};
        std::uint32_t count = 0;
        float weight = 0;  // the sum over those occurrences
        // The count of distinct preceding tokens, or `count` if there are none.
        std::uint32_t continuation_count = 0;
        float continuation_weight = 0;
        float probability = 0;
        float score = 0;  // pruning keeps the highest
        float back_off = 1;
    };

    void merge_counts();
    void index_levels();
    void smooth(std::size_t order);
    void prune(std::size_t max_count);
    std::vector<Ngram> finish(std::size_t max_count);
    void compute_back_offs(std::size_t order);
    Entry* find(const Tokens& tokens, std::size_t order);
    double compute_probability(const Tokens& tokens, std::size_t order);

    std::vector<std::vector<Entry>> levels_;  // indexed by order
    /// For each order and token, the index of the first entry that starts with it or a later one.
    std::vector<std::vector<std::uint32_t>> first_indexes_;
};

}  // namespace ninekey
