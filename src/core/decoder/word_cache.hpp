// With several languages, each candidate is looked up in every pack, and most candidates recur.
#pragma once

#include <algorithm>
#include <memory>

#include "base/arena.hpp"
#include "core/decoder/word.hpp"

namespace ninekey {

/// A direct-mapped cache of what the packs say about a word. It has none of the user's data, so it
/// is never invalidated. One language has nothing to look up, and gets no memory. Not thread-safe;
/// no call fails.
class WordCache {
public:
    static std::size_t memory_needed(std::size_t language_count) {
        return is_needed(language_count) ? Arena::get_size<Table>() : 0;
    }

    /// The arguments that determine a word.
    static std::uint32_t make_key(Language active_language, Language language, WordId id) {
        return static_cast<std::uint32_t>(active_language * kMostLanguages + language)
                   << Lexicon::kIdBitCount |
               id;
    }

    WordCache(std::size_t language_count, Arena& arena) {
        if (!is_needed(language_count)) return;
        table_ = arena.allocate<Table>(1).data();
        table_->keys.fill(kNoKey);
    }
    WordCache() = default;

    [[nodiscard]] bool is_enabled() const { return table_ != nullptr; }

    /// Returns the word of `key`, which `compute()` returns on a miss. Requires `is_enabled()`.
    template <class Compute>
    [[nodiscard]] const Word& get_word(std::uint32_t key, Compute compute) const {
        const std::size_t slot = key * 0x9E3779B9U >> (32 - kSlotBitCount);  // Fibonacci hashing
        if (table_->keys[slot] != key) {
            std::construct_at(&table_->words[slot], compute());
            table_->keys[slot] = key;
        }
        return table_->words[slot];
    }

private:
    static constexpr unsigned kSlotBitCount = 13;
    static constexpr std::uint32_t kNoKey = UINT32_MAX;

    /// The keys are separate, so that the pages of unused words are never touched.
    struct Table {
        std::array<std::uint32_t, 1U << kSlotBitCount> keys;
        std::array<Word, 1U << kSlotBitCount> words;
    };

    static bool is_needed(std::size_t language_count) {
        return kMostLanguages > 1 && language_count > 1;
    }

    Table* table_ = nullptr;
};

}  // namespace ninekey
