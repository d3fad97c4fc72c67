// Generates spellings for out-of-vocabulary words, from the letter model and from compounds.
#pragma once

#include "core/decoder/vocabulary.hpp"

namespace ninekey {

struct Guess {
    Spelling spelling;
    Cost cost;  ///< among out-of-vocabulary words

    bool operator<(const Guess& other) const { return cost < other.cost; }
};

using Guesses = StaticVector<Guess, 8>;

/// Inserts `guess` in order. If it is present, the two probabilities are added.
void merge_guess(Guesses& guesses, Guess guess);

/// Keeps a reference to the vocabulary, and its beam, which the next key only extends. Not
/// thread-safe; no call fails.
class OovGenerator {
public:
    explicit OovGenerator(const Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

    /// Best first, and never empty. The first is not `is_offensive`. Each starts with `locked`,
    /// which is in lower case. Some may be in the vocabulary.
    Guesses generate_guesses(const Keys& keys, const Spelling& locked);

    /// Whether a guess is obscene in any language. A user who has locked letters is spelling a
    /// word deliberately, so that is allowed. Always false in firmware, which lacks the patterns.
    [[nodiscard]] bool is_offensive(const Spelling& spelling, const Spelling& locked) const {
        return !kIsSmall && locked.empty() && matches_offensive_pattern(spelling);
    }

    /// Adds guesses that are a word with a prefix, a suffix or another word.
    void add_compounds(const Keys& keys, const Spelling& locked, Guesses& guesses) const;

private:
    struct Path {
        Spelling spelling;
        Cost cost;
        Ngrams::State state;
    };
    static constexpr std::size_t kBeamSize = 12;

    void extend_beam(std::uint8_t key, Letter locked);
    [[nodiscard]] bool matches_offensive_pattern(const Spelling& spelling) const;

    const Vocabulary& vocabulary_;
    Language language_ = 0;
    Keys keys_;
    Spelling locked_;
    StaticVector<Path, kBeamSize> paths_;
};

}  // namespace ninekey
