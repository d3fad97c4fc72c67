// A hash table that assigns ids to distinct key sequences, from 0 in insertion order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/huge_page_vector.hpp"
#include "batch/index/key_code.hpp"

namespace ninekey {

/// Queries are far fewer than words, so the queries are indexed and the words are streamed. Each
/// `code` argument is the result of `encode_keys`. Concurrent const calls are safe.
class SequenceIndex {
public:
    static constexpr std::uint32_t kAbsent = UINT32_MAX;

    explicit SequenceIndex(std::size_t expected_count = 0) { rehash(expected_count); }

    [[nodiscard]] std::size_t size() const { return key_counts_.size(); }
    [[nodiscard]] std::uint32_t get_key_count(std::uint32_t id) const { return key_counts_[id]; }

    /// Returns the id of `keys`, inserting it if absent.
    std::uint32_t add(std::uint64_t code, std::string_view keys) {
        const std::size_t slot =
            find_slot(code, [&](std::string_view other) { return other == keys; });
        return slots_[slot].id != kAbsent ? slots_[slot].id : insert_at(slot, code, keys);
    }

    /// Returns the id of `keys`, or kAbsent.
    [[nodiscard]] std::uint32_t find(std::uint64_t code, std::string_view keys) const {
        return find_if(code, [&](std::string_view other) { return other == keys; });
    }

    /// Returns the id of a sequence with `code`, or kAbsent. If the code is a hash,
    /// `is_match(keys)` must also accept the sequence.
    template <class IsMatch>
    [[nodiscard]] std::uint32_t find_if(std::uint64_t code, IsMatch is_match) const {
        return slots_[find_slot(code, is_match)].id;
    }

    [[nodiscard]] bool has_hashed_codes() const { return !long_keys_.empty(); }

    /// A search reads a slot, and for a hash then the keys that the slot refers to.
    void prefetch_slot(std::uint64_t code) const { prefetch(&slots_[get_home_slot(code)], 0); }
    void prefetch_keys(std::uint64_t code) const {
        prefetch(long_keys_.data(), slots_[get_home_slot(code)].key_offset);
    }

    /// A view of a blocked Bloom filter that fits in registers. Valid until the next `add`.
    struct Filter {
        const std::uint32_t* words;
        std::size_t word_count;

        /// Returns false for nearly all codes that are not in the index.
        [[nodiscard]] bool may_contain(std::uint64_t code) const {
            const std::uint64_t hash = hash_code(code);
            return (~words[scale_hash(hash, word_count)] & get_filter_bits(hash)) == 0;
        }
    };

    [[nodiscard]] Filter get_filter() const { return {filter_.data(), filter_.size()}; }

private:
    // The filter for 10,000 sequences fits the L1 cache.
    static constexpr std::size_t kSlotsPerFilterWord = 4;

    struct Slot {
        std::uint64_t code;
        std::uint32_t id;
        std::uint32_t key_offset;  // in `long_keys_`, if the code is a hash
    };

    /// Maps `hash` to an index below `size`, which need not be a power of two.
    static std::size_t scale_hash(std::uint64_t hash, std::size_t size) {
        return static_cast<std::size_t>((hash >> 32) * size >> 32);
    }

    static std::uint32_t get_filter_bits(std::uint64_t hash) {
        return 1U << (hash >> 27 & 31) | 1U << (hash >> 32 & 31);
    }

    [[nodiscard]] std::size_t get_home_slot(std::uint64_t code) const {
        return scale_hash(hash_code(code), slots_.size());
    }

    [[nodiscard]] std::size_t get_next_slot(std::size_t index) const {
        return index + 1 == slots_.size() ? 0 : index + 1;
    }

    template <class IsMatch>
    [[nodiscard]] std::size_t find_slot(std::uint64_t code, IsMatch is_match) const {
        for (std::size_t index = get_home_slot(code);; index = get_next_slot(index)) {
            const Slot& slot = slots_[index];
            if (slot.id == kAbsent) return index;
            if (slot.code != code) continue;
            if (!is_hashed(code) ||
                is_match({long_keys_.data() + slot.key_offset, key_counts_[slot.id]}))
                return index;
        }
    }

    std::uint32_t insert_at(std::size_t index, std::uint64_t code, std::string_view keys);
    void rehash(std::size_t count);
    void fill_slot(std::size_t index, const Slot& slot);

    HugePageVector<std::uint32_t> filter_;
    HugePageVector<Slot> slots_;
    HugePageVector<std::uint32_t> key_counts_;
    std::string long_keys_;
};

}  // namespace ninekey
