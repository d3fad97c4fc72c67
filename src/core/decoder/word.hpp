#pragma once

#include <array>

#include "core/model/lexicon.hpp"
#include "core/model/network.hpp"
#include "core/user/user_words.hpp"

namespace ninekey {

/// The index of a pack among those that are active.
using Language = std::size_t;

/// A word with everything that ranking needs.
struct Word {
    struct PackEntry {
        Token token = 0;  ///< SpecialToken::kUnknown unless the pack has the word
        Network::Row row = Network::kNoRow;
        Cost cost = kImpossible;  ///< the unigram cost, adapted to this user

        bool operator==(const PackEntry&) const = default;
    };

    /// The minimum over the languages.
    [[nodiscard]] Cost cost() const {
        Cost min_cost = kImpossible;
        for (const PackEntry& entry : entries) min_cost = std::min(min_cost, entry.cost);
        return min_cost;
    }

    Spelling spelling;  ///< in its default letter case
    std::array<PackEntry, kMostLanguages> entries{};
    UserWordId user_id = kNoUserWord;
    bool is_listed = false;                 ///< by a pack
    bool is_known = false;                  ///< to a pack or to the user
    WordStatus status = WordStatus::kGood;  ///< for this user
    bool is_blocked = false;
    /// Set if `spelling` is only the reading of an entry: see Vocabulary::get_entry_text.
    UserWordId entry_id = kNoUserWord;
};

}  // namespace ninekey
