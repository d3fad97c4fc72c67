// Everything that the converter derives from the user's history. Not thread-safe; no call fails.
#pragma once

#include "core/conversion/blocked_words.hpp"
#include "core/conversion/character_cache.hpp"
#include "core/conversion/user_lexicon.hpp"

namespace ninekey::conversion {

/// Keeps references to the model and the history. Its memory is not touched until the history has
/// text.
class UserIndex {
public:
    static std::size_t memory_needed();
    UserIndex(const ConversionModel& model, const UserHistory& history, Arena& arena);

    /// Follows the tokens that the history has gained or lost at its end, or rebuilds the index
    /// after any other change. Returns whether it changed, which invalidates its entries.
    bool synchronize();

    /// Returns the unigram cost of an entry in the history, from its frequency and its recency.
    [[nodiscard]] Cost compute_cost(const UserLexicon::Entry& entry) const;

    [[nodiscard]] const UserHistory& history() const { return history_; }
    [[nodiscard]] const UserLexicon& lexicon() const { return lexicon_; }
    [[nodiscard]] const CharacterCache& cache() const { return cache_; }
    [[nodiscard]] const BlockedWords& blocked_words() const { return blocked_words_; }

private:
    /// The sizes of the lexicon's undo log and of the cache before a token.
    struct Checkpoint {
        std::uint32_t change_count;
        std::uint32_t cache_size;
    };

    bool revert_tokens(std::uint32_t count);
    void add_new_tokens();
    void rebuild_lexicon();
    void rebuild_cache();
    void insert_earlier_uses(UserWordId id);
    void insert_word(UserWordId id, unsigned use_count, UserHistory::Position last_use);
    void cache_token(UserWordId id);

    const ConversionModel& model_;
    const UserHistory& history_;
    UserLexicon lexicon_;
    CharacterCache cache_;
    BlockedWords blocked_words_;
    std::span<Checkpoint> checkpoints_;  // a ring, indexed by position
    std::uint32_t checkpoint_count_ = 0;
    // The state of the history that the index reflects.
    bool is_built_ = false;
    std::uint32_t generation_ = 0;
    std::uint32_t revision_ = 0;
    UserHistory::Position end_ = 0;
    std::uint32_t token_count_ = 0;
};

}  // namespace ninekey::conversion
