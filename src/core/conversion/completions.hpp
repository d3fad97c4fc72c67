// Ranks words whose reading goes beyond the input, including predictions for empty input. Not
// thread-safe; no call fails.
#pragma once

#include "core/conversion/candidate_list.hpp"

namespace ninekey::conversion {

/// A short-lived search. It keeps references to its arguments, and finds no offensive or blocked
/// word.
class Completions {
public:
    Completions(const Dictionary& dictionary, const Scorer& scorer, const Scorer::State& state)
        : dictionary_(dictionary), scorer_(scorer), state_(state) {}

    /// Adds the most probable words below `node`, without its own.
    void add_descendants(const TrieNode& node);

    /// Adds the words that follow the context in the pack, and whose readings extend the input. The
    /// input must be empty for kPinyin.
    void add_pack_successors();

    /// The same for the words that have followed a suffix of `text_before` in the history.
    void add_user_successors(std::string_view text_before);

    /// Adds the best few words of each syllable or kana, which the character model then ranks.
    void add_shortest_words();

    /// Best first. A text may be repeated.
    [[nodiscard]] std::span<const ScoredPath> get_paths() const {
        return {paths_.begin(), paths_.size()};
    }

private:
    struct EstimatedWord {
        bool operator<(const EstimatedWord& other) const { return estimate < other.estimate; }

        Cost estimate;
        WordHandle word;
    };
    using EstimatedWords = StaticVector<EstimatedWord, 16>;

    void add_word(WordHandle handle, Cost user_cost = kImpossible);

    const Dictionary& dictionary_;
    const Scorer& scorer_;
    const Scorer::State& state_;
    StaticVector<ScoredPath, 32> paths_;
};

/// Fills `candidates`, which is empty, with the predictions for empty input, or else with the
/// completions of Hangul input and then its Hanja. `state` is the context of `text_before`.
void rank_completions(const Dictionary& dictionary, const Scorer& scorer,
                      const Scorer::State& state, std::string_view text_before,
                      CandidateList& candidates);

}  // namespace ninekey::conversion
