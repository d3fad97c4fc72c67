#include "storage/word_index.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "base/radix_sort.hpp"
#include "core/user/user_history.hpp"

namespace ninekey {
namespace {

using Entry = UserWords::Entry;

constexpr unsigned kIdBitCount = 64 - UserWords::kIndexedBitCount;

}  // namespace

void reindex_words(UserWords& words, TieOrder tie_order) {
    words.reorder_entries([&](std::span<Entry> entries) {
        std::vector<Entry> new_entries(entries.size());
        std::ranges::transform(entries, new_entries.begin(), [&](Entry entry) {
            const UserWordId id = UserWords::get_id(entry);
            return words.compute_entry(id, words[id].is_added());
        });
        const unsigned shift = tie_order == TieOrder::kById ? 0 : kIdBitCount;
        std::vector<Entry> scratch;
        radix_sort(new_entries, scratch, [shift](Entry entry) { return entry >> shift; });
        std::ranges::copy(new_entries, entries.begin());
    });
}

BulkInsertion::BulkInsertion(UserModel model)
    : words_(model.memory().get_mutable_words()), initial_size_(words_.all().size()) {
    words_.defer_sorting();
}

BulkInsertion::~BulkInsertion() {
    words_.reorder_entries([&](std::span<Entry> entries) {
        const auto compare_keys = [](Entry left, Entry right) {
            return left >> kIdBitCount < right >> kIdBitCount;
        };
        // An eviction shortens the sorted prefix.
        const auto initial_entries = entries.first(std::min(initial_size_, entries.size()));
        const auto appended = std::ranges::is_sorted_until(initial_entries, compare_keys);
        // UserWords::insert puts the newest word first among equal keys.
        std::reverse(appended, entries.end());
        const auto middle = std::rotate(entries.begin(), appended, entries.end());
        // These do not throw if they cannot allocate their buffers.
        std::stable_sort(entries.begin(), middle, compare_keys);
        std::inplace_merge(entries.begin(), middle, entries.end(), compare_keys);
    });
}

}  // namespace ninekey
