// The language model's state after some tokens: the packs' n-grams and networks, interpolated with
// the user's history.
#pragma once

#include <array>
#include <span>

#include "base/arena.hpp"
#include "core/decoder/vocabulary.hpp"

namespace ninekey {

/// Keeps a reference to the vocabulary. Not thread-safe; no call fails.
class Context {
public:
    /// A word that the user has typed after the last token, with the weights of those uses.
    struct Successor {
        UserWordId word = kNoUserWord;
        std::uint16_t bigram_weight = 0;
        std::uint16_t trigram_weight = 0;
    };

    static std::size_t memory_needed(Packs packs);

    /// The state is undefined until `clear`, `assign` or ContextCache::restore.
    Context(const Vocabulary& vocabulary, Arena& arena);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() = default;

    /// Resets to the state with no preceding tokens.
    void clear();
    void assign(const Context& other);
    void advance(const Word& word);

    /// Scans the user's history. Call it after changing the state, and before `compute_cost`.
    void collect_successors();

    [[nodiscard]] Cost compute_cost(const Word& word) const;

    [[nodiscard]] const Ngrams::State& get_ngram_state(Language language) const {
        return state_.languages[language].ngrams;
    }
    [[nodiscard]] Language find_best_language() const;

    [[nodiscard]] std::span<const Successor> successors() const {
        return {successors_.begin(), successors_.size()};
    }

private:
    friend class ContextCache;

    static constexpr std::size_t kSlotCount = 128;

    struct LanguageState {
        Ngrams::State ngrams;
        Cost cost = 0;  // that the next word is in this language, relative to the best one
    };
    /// With `network_state_`, all that the successors are computed from.
    struct State {
        std::array<LanguageState, kMostLanguages> languages;
        std::array<UserWordId, 2> last_words;  // the latest first
    };

    [[nodiscard]] std::span<Network::Value> get_network_state(Language language) const;
    [[nodiscard]] std::size_t find_slot(UserWordId word) const;
    [[nodiscard]] Cost compute_pack_adjustment(const Word& word, Language language) const;
    void update_language_costs(const Word& word);

    const Vocabulary& vocabulary_;
    State state_{};
    std::span<Network::Value> network_state_;  // of each language in turn
    StaticVector<Successor, kSlotCount * 3 / 4> successors_;
    std::array<std::uint8_t, kSlotCount> slots_{};  // a hash table of successor indexes, from 1
    std::uint32_t total_bigram_weight_ = 0;
    std::uint32_t total_trigram_weight_ = 0;
};

/// Saved states of contexts, so that Backspace restores a state instead of recomputing it. Memory
/// of an entry is not touched until it is saved to.
class ContextCache {
public:
    static std::size_t memory_needed(Packs packs, std::size_t capacity);
    ContextCache(const Vocabulary& vocabulary, std::size_t capacity, Arena& arena);

    void save(std::size_t index, const Context& context);
    /// Requires an earlier `save` to `index`. Leaves the successors to be collected.
    void restore(std::size_t index, Context& context) const;

private:
    std::span<Context::State> states_;
    std::span<Network::Value> network_states_;
};

}  // namespace ninekey
