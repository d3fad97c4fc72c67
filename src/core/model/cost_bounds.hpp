// Lower bounds on the cost of the words of a key sequence, which prune most of the lexicon
// searches for corrections. A view of a pack: immutable and thread-safe. The table may be empty.
#pragma once

#include "base/packed_arrays.hpp"
#include "core/text/spelling.hpp"

namespace ninekey {

class CostBounds {
public:
    static constexpr std::size_t kMaxPrefixLength = 5;
    static constexpr std::size_t kSlotCount = 1 + 8 + 64 + 512 + 4096 + 32768;
    static constexpr std::uint8_t kNoWord = UINT8_MAX;

    CostBounds() = default;
    explicit CostBounds(ArrayReader& reader) : bounds_(reader.read_array<std::uint8_t>()) {}

    /// Returns the first kMaxPrefixLength keys as a bijective base-8 number, or 0 if they include
    /// the punctuation key. A keymap's letter keys share the eight digits.
    static std::size_t find_slot(const Keys& keys) {
        std::size_t slot = 0;
        bool has_punctuation = false;
        for (std::size_t i = 0; i < std::min<std::size_t>(keys.size, kMaxPrefixLength); ++i) {
            slot = 8 * slot + (kHasKeymaps ? (keys[i] + 6U) % 8 + 1 : keys[i] - 1U);
            has_punctuation = has_punctuation || keys[i] == kPunctuationKey;
        }
        return has_punctuation ? 0 : slot;
    }

    /// Returns a lower bound, in units of kCostStep, for the kGood words that match `keys`.
    [[nodiscard]] std::uint8_t get_min_cost(const Keys& keys) const {
        if (bounds_.empty()) return 0;
        const std::size_t slot = find_slot(keys);
        return slot < bounds_.size() ? bounds_[slot] : 0;
    }

private:
    std::span<const std::uint8_t> bounds_;
};

}  // namespace ninekey
