// The cost of a word in its context: the product of the word n-grams, the character n-grams and the
// class connections, of which the first two are interpolated with the user's history. Not
// thread-safe; no call fails.
#pragma once

#include "core/conversion/character_cache.hpp"
#include "core/conversion/word.hpp"

namespace ninekey::conversion {

/// Keeps references to the model and the cache.
class Scorer {
public:
    /// Longer n-grams than these contexts allow are ignored.
    static constexpr std::size_t kWordContextLength = 2;
    static constexpr std::size_t kCharacterContextLength = 3;

    /// Element `i` of each array is for the last `i + 1` tokens.
    template <class Item>
    struct History {
        std::array<Item, kWordContextLength> words;
        std::array<Item, kCharacterContextLength> characters;
        CharacterCache::State cache;
        std::uint16_t right_class;
    };
    using State = History<Ngrams::Context>;
    /// A state with the indexes of its n-grams, which is all that a path needs until it is kept.
    using PendingState = History<std::uint32_t>;

    Scorer(const ConversionModel& model, const CharacterCache& cache)
        : model_(model), cache_(cache) {}

    [[nodiscard]] State make_start_state() const;
    [[nodiscard]] State resolve_state(const PendingState& pending) const;

    /// Returns the weighted cost of `word`, which is the sum of the next two, and sets `next`.
    [[nodiscard]] Cost score_word(const State& state, const Word& word, PendingState& next) const {
        return score_adaptation(word.text) + score_in_context(state, word, next, kUnreachable);
    }

    /// The part that does not depend on the context. It may be negative.
    [[nodiscard]] Cost score_adaptation(std::u16string_view text) const;

    /// May stop early and return kUnreachable if the cost exceeds `limit`.
    [[nodiscard]] Cost score_in_context(const State& state, const Word& word, PendingState& next,
                                        Cost limit) const;

    [[nodiscard]] Cost score_clause_end(const State& state) const;

    /// Whether the search may keep only the better of two paths with these states.
    [[nodiscard]] static bool can_recombine(const PendingState& a, const PendingState& b) {
        return a.words[0] == b.words[0] && a.cache.characters == b.cache.characters &&
               a.right_class == b.right_class;
    }

private:
    [[nodiscard]] Cost score_connection(const State& state, const PendingState& next,
                                        std::uint16_t left_class) const;

    const ConversionModel& model_;
    const CharacterCache& cache_;
};

}  // namespace ninekey::conversion
