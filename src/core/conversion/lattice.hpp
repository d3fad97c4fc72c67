// A beam search over the words that the input spells, with one column for each unit. A column
// depends only on the input before it, so a key adds one column and Backspace removes one. Not
// thread-safe; no call fails.
#pragma once

#include "core/conversion/pinyin.hpp"
#include "core/conversion/prefix_words.hpp"
#include "core/conversion/scorer.hpp"

namespace ninekey::conversion {

/// Keeps references to the dictionary, whose input it decodes, and to the scorer.
class Lattice {
public:
    static constexpr std::size_t kMaxBeamSize = 14;
    static constexpr std::size_t kUnfinishedBeamSize = 2;
    static constexpr std::size_t kScoredPrefixCount = 12;

    /// The last word of a path.
    struct Step {
        Cost cost;  ///< Of the whole path.
        WordHandle word;
        std::uint16_t text_bytes;  ///< An upper bound for the whole path.
        std::uint8_t start;
        std::uint8_t previous;  ///< The index of a hypothesis of column `start`.
        Match match;
    };

    struct Hypothesis : Step {
        Scorer::State state;
    };

    /// A node whose labels the input spells from `start` to the column.
    struct Cursor {
        TrieNode node;
        Cost penalty;
        Cost priority;
        std::uint8_t start;
        Match match;
    };

    struct ScoredPrefix {
        bool operator<(const ScoredPrefix& other) const { return cost < other.cost; }

        Cost cost;
        std::uint16_t index;  ///< In `prefix_words()`.
    };

    struct Column {
        /// At least one finished hypothesis, best first, and then the unfinished ones.
        StaticVector<Hypothesis, kMaxBeamSize + kUnfinishedBeamSize> hypotheses;
        std::size_t finished_count;
        StaticVector<Cursor, 28> cursors;
        /// The least estimate of a word that ends here, by its start, or UINT16_MAX. The second
        /// array includes unfinished words.
        std::array<std::array<std::uint16_t, Converter::kMaxInputLength>, 2> span_estimates;
        /// Its items of `prefix_words()`, of which the unfinished ones are last.
        std::size_t prefix_begin;
        std::size_t unfinished_prefix_begin;
        std::size_t prefix_end;
        StaticVector<ScoredPrefix, kScoredPrefixCount> best_prefixes;
    };

    static std::size_t memory_needed();
    Lattice(const Dictionary& dictionary, const Scorer& scorer, Arena& arena);

    /// Discards every column, and sets the context.
    void reset(const Scorer::State& state);

    /// Keeps the columns up to `common_length`, and builds the rest for the dictionary's input.
    void update(std::size_t common_length);

    /// Column `end` has the paths for the first `end` units. Column 0 has only the context.
    [[nodiscard]] const Column& operator[](std::size_t end) const { return columns_[end]; }
    [[nodiscard]] std::span<const PrefixWords::Item> prefix_words() const {
        return prefix_words_.items();
    }

    [[nodiscard]] const Step& get_previous(const Step& step) const {
        return columns_[step.start].hypotheses[step.previous];
    }

private:
    struct Edge {
        bool operator<(const Edge& other) const { return estimate < other.estimate; }

        Cost estimate;  ///< Includes `penalty` and the path `first_previous`.
        Cost penalty;
        WordHandle word;
        std::uint8_t start;
        Match match;
        /// The best hypothesis of column `start` after which `word` completes no blocked word.
        std::uint8_t first_previous = 0;
    };

    struct PendingHypothesis : Step {
        Scorer::PendingState state;
    };
    using Beam = StaticVector<PendingHypothesis, kMaxBeamSize + 1>;

    [[nodiscard]] Column& get_column() const { return columns_[end_]; }
    [[nodiscard]] Cost get_best_cost(std::size_t end) const {
        return columns_[end].hypotheses[0].cost;
    }
    /// Abbreviations match many more words, and so get a narrower margin.
    [[nodiscard]] Cost get_estimate_limit(bool is_abbreviated) const {
        const Cost best =
            edges_.empty() ? finished_estimate_ : std::min(finished_estimate_, edges_[0].estimate);
        return best + (is_abbreviated ? margin_ * 9 / 16 : margin_);
    }
    /// Costs are more exact than estimates, and so get a narrower margin.
    [[nodiscard]] Cost get_cost_limit(const Beam& beam) const {
        return beam.empty() ? kUnreachable : beam[0].cost + margin_ * 3 / 4;
    }

    // Finding the edges: lattice_matching.cpp.
    void match_finished_words(const pinyin::Spans& spans);
    void match_unfinished_words(const pinyin::Spans& spans);
    void match_kana();
    void advance_cursors(std::size_t start, unsigned first_label, unsigned end_label, Match match);
    void add_cursor(Cursor cursor);
    void add_edges(const Cursor& cursor);
    void insert_edge(Edge edge);
    void record_span(std::size_t start, Cost estimate, Match match);
    [[nodiscard]] bool is_acceptable(const Edge& edge) const;
    void flush_approximate_prefixes();

    // Scoring them: lattice.cpp.
    void build_column();
    void extend_paths(std::size_t beam_size);
    void extend_paths_by_edge(const Edge& edge, std::size_t beam_size, Beam& beam) const;
    static void insert_hypothesis(const PendingHypothesis& next, std::size_t beam_size, Beam& beam);
    void add_fallback();
    void score_prefix_words();
    [[nodiscard]] bool completes_blocked_word(const Step& step, const Word& word) const;

    const Dictionary& dictionary_;
    const Scorer& scorer_;
    const ConversionWeights& weights_;
    std::span<Column> columns_;
    PrefixWords prefix_words_;
    std::size_t end_ = 0;  // the last column

    // Scratch for the column that is being built.
    StaticVector<Edge, 64> edges_;
    StaticVector<Edge, 32> approximate_prefixes_;
    Cost finished_estimate_ = 0;  // kUnreachable until the finished edges have been scored
    Cost margin_ = 0;
    std::size_t letters_end_ = 0;  // the offset after the last fixed letter
};

}  // namespace ninekey::conversion
