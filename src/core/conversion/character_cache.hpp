// Adapts the pack's character model to the characters that the user typed recently. Not
// thread-safe; no call fails.
#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "base/arena.hpp"
#include "core/model/conversion_weights.hpp"

namespace ninekey::conversion {

/// A hash table of n-gram counts up to trigrams. Each character adds more than the one before,
/// which makes older counts decay without a pass over the table.
class CharacterCache {
public:
    /// Starts and ends a clause.
    static constexpr char16_t kBoundary = 0;
    /// After `clear`, this many characters always fit.
    static constexpr std::size_t kMinCapacity = 3000;

    /// The last two characters, and the counts of the n-grams that they end.
    struct State {
        std::uint32_t characters = 0;
        std::uint32_t unigram_count = 0;
        std::uint32_t bigram_count = 0;
    };

    static std::size_t memory_needed() {
        return Arena::get_size<Slot>(kSlotCount) + Arena::get_size<char16_t>(kMaxCapacity);
    }
    /// Keeps a reference to `weights`.
    CharacterCache(const ConversionWeights& weights, Arena& arena)
        : weights_(weights),
          slots_(arena.allocate<Slot>(kSlotCount)),
          characters_(arena.allocate<char16_t>(kMaxCapacity)) {}

    void clear();
    /// Has no effect if the cache is full.
    void add(char16_t character);
    /// Removes the characters after the first `size`.
    void truncate(std::uint32_t size);
    [[nodiscard]] std::uint32_t size() const { return character_count_; }
    [[nodiscard]] bool is_full() const;
    [[nodiscard]] bool empty() const { return character_count_ == 0; }

    /// Returns the cost of `character` with its `pack_cost` as the prior of the user's bigrams and
    /// trigrams, and advances `state` past it.
    [[nodiscard]] Cost consume(State& state, char16_t character, Cost pack_cost) const;

    /// Unigram rescaling: returns the cost of the ratio of the character's probability for the user
    /// to that in the pack, which is `unigram_cost`. It is negative if the user favors it.
    [[nodiscard]] Cost compute_adaptation(char16_t character, Cost unigram_cost) const;

private:
    struct Slot {
        std::uint32_t hash;
        std::uint32_t count;  // 0 if the slot is free
    };
    static constexpr unsigned kIndexBits = 14;
    static constexpr std::size_t kSlotCount = 1 << kIndexBits;
    static constexpr std::size_t kMaxCapacity = 2 * kMinCapacity;

    void set_size(std::uint32_t size);
    void count_last_character(bool is_added);
    /// Returns the n-gram's slot, or the free slot that it would take, and its hash.
    [[nodiscard]] std::pair<Slot*, std::uint32_t> find_slot(std::uint64_t characters,
                                                            unsigned order) const;
    [[nodiscard]] std::uint32_t get_count(std::uint64_t characters, unsigned order) const {
        return find_slot(characters, order).first->count;
    }
    [[nodiscard]] std::uint32_t scale_prior(std::int32_t prior) const {
        return static_cast<std::uint32_t>(prior) * increment_ + 1;
    }

    const ConversionWeights& weights_;
    std::span<Slot> slots_;  // uninitialized while the cache is empty
    std::span<char16_t> characters_;
    std::uint32_t character_count_ = 0;
    std::uint32_t used_slot_count_ = 0;
    std::uint32_t total_count_ = 0;
    std::uint32_t increment_ = 0;  // what the latest character added
};

}  // namespace ninekey::conversion
