#include "batch/index/sequence_index.hpp"

#include <utility>

namespace ninekey {

std::uint32_t SequenceIndex::insert_at(std::size_t index, std::uint64_t code,
                                       std::string_view keys) {
    const auto id = static_cast<std::uint32_t>(size());
    fill_slot(index, {code, id, static_cast<std::uint32_t>(long_keys_.size())});
    key_counts_.push_back(static_cast<std::uint32_t>(keys.size()));
    if (is_hashed(code)) {
        // Unused pages cost nothing, while each reallocation faults in new ones.
        if (long_keys_.empty()) long_keys_.reserve(kHugePageSize / 2);
        long_keys_ += keys;
    }
    if (2 * size() > slots_.size()) rehash(2 * size());
    return id;
}

void SequenceIndex::rehash(std::size_t count) {
    const HugePageVector<Slot> old_slots =
        std::exchange(slots_, HugePageVector<Slot>(2 * count + 64, {0, kAbsent, 0}));
    filter_.assign(slots_.size() / kSlotsPerFilterWord, 0);
    key_counts_.reserve(slots_.size() / 2 + 1);
    for (const Slot& slot : old_slots) {
        if (slot.id != kAbsent)
            fill_slot(find_slot(slot.code, [](std::string_view) { return false; }), slot);
    }
}

void SequenceIndex::fill_slot(std::size_t index, const Slot& slot) {
    const std::uint64_t hash = hash_code(slot.code);
    slots_[index] = slot;
    filter_[scale_hash(hash, filter_.size())] |= get_filter_bits(hash);
}

}  // namespace ninekey
