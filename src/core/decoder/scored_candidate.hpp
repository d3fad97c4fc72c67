// The input and the output of decoding one word.
#pragma once

#include "core/decoder/context.hpp"
#include "ninekey/session.hpp"

namespace ninekey {

/// The word that is being typed.
struct PendingWord {
    Keys keys;
    Spelling locked;  ///< The first letters, where the user has fixed them.
    Spelling forced;  ///< If not empty, the first candidate, in exactly this letter case.
    bool is_unconfirmed = false;  ///< The user has not chosen the word, even if it is selected.
    bool follows_digit = false;
};

/// One decoding of the words before the pending one.
struct Hypothesis {
    const Context* context;
    Cost cost;
};

struct ScoredCandidate {
    Word word;
    const Word* elision = nullptr;  ///< precedes the word
    Letter punctuation = 0;         ///< follows the word
    Candidate::Kind kind = Candidate::Kind::kMatch;
    std::uint8_t hypothesis = 0;  ///< the index of the one after which it costs least
    std::uint8_t keys_consumed = 0;
    std::uint8_t fixed_rank = 0;   ///< If not 0, orders it ahead of all that have none.
    std::uint8_t text_number = 0;  ///< If not 0, see WordDecoder::get_text.
    Cost extra_cost = 0;           ///< beyond that of its first word
    Cost cost = 0;

    /// Its letters, in their default case.
    [[nodiscard]] Spelling get_surface() const {
        Spelling surface = elision != nullptr ? elision->spelling + word.spelling : word.spelling;
        if (punctuation != 0) surface.try_push_back(punctuation);
        return surface;
    }

    /// The letters that keys and locks are compared with.
    [[nodiscard]] Spelling get_reading() const { return fold_case(get_surface()); }

    [[nodiscard]] Cost compute_cost(const Hypothesis& previous) const {
        if (word.spelling.empty()) return previous.cost + extra_cost;
        return previous.cost +
               previous.context->compute_cost(elision != nullptr ? *elision : word) + extra_cost;
    }

    /// Whether it has exactly the keys that were typed.
    [[nodiscard]] bool is_exact() const {
        return kind == Candidate::Kind::kMatch || kind == Candidate::Kind::kGuess;
    }
};

}  // namespace ninekey
