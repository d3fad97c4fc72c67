#include "core/conversion/user_lexicon.hpp"

#include <tuple>

namespace ninekey::conversion {
namespace {

constexpr std::size_t kNodeCapacity = 16384;
constexpr std::size_t kEntryCapacity = 6144;
constexpr std::size_t kStringCapacity = 24576;
constexpr std::uint32_t kUndoCapacity = 4096;

}  // namespace

std::size_t UserLexicon::memory_needed() {
    return Arena::get_size<Node>(kNodeCapacity) + Arena::get_size<Entry>(kEntryCapacity) +
           Arena::get_size<char16_t>(kStringCapacity) + Arena::get_size<UndoRecord>(kUndoCapacity);
}

UserLexicon::UserLexicon(const ConversionModel& model, Arena& arena)
    : model_(model),
      nodes_(arena.allocate<Node>(kNodeCapacity)),
      entries_(arena.allocate<Entry>(kEntryCapacity)),
      strings_(arena.allocate<char16_t>(kStringCapacity)),
      undo_log_(arena.allocate<UndoRecord>(kUndoCapacity)) {}

void UserLexicon::clear() {
    first_nodes_ = {};
    node_count_ = entry_count_ = 1;
    string_size_ = 0;
    change_count_ = min_change_count_ = 0;
}

bool UserLexicon::is_full(std::size_t reserve_count) const {
    const auto exceeds_limit = [&](std::size_t size, std::size_t capacity) {
        return size > capacity / 16 * (16 - reserve_count);
    };
    return exceeds_limit(node_count_, kNodeCapacity) ||
           exceeds_limit(entry_count_, kEntryCapacity) ||
           exceeds_limit(string_size_, kStringCapacity);
}

std::u16string_view UserLexicon::get_text(const Entry& entry) const {
    if (!entry.is_phrase) return model_.get_text(model_.entries[entry.pack_entry]);
    return {&strings_[entry.offset], entry.text_length};
}

std::u16string_view UserLexicon::get_reading(const Entry& entry) const {
    if (!entry.is_phrase) return model_.get_reading(model_.entries[entry.pack_entry]);
    return {&strings_[entry.offset] + entry.text_length, entry.reading_length};
}

std::uint32_t UserLexicon::find_entry(UserWordId id) const {
    for (std::uint32_t index = 1; index < entry_count_; ++index) {
        if (entries_[index].id == id && entries_[index].reading_cost == 0) return index;
    }
    return 0;
}

std::uint16_t UserLexicon::insert_path(std::u16string_view reading) {
    std::uint16_t node = 0;
    for (const char16_t symbol : reading) {
        const char16_t label = model_.get_label(symbol);
        std::uint16_t* link =
            node == 0 ? &first_nodes_[label % first_nodes_.size()] : &nodes_[node].first_child;
        while (*link != 0 && nodes_[*link].label < label) link = &nodes_[*link].next_sibling;
        if (*link == 0 || nodes_[*link].label != label) {
            nodes_[node_count_] = {.label = label, .next_sibling = *link};
            *link = node_count_++;
        }
        node = *link;
    }
    return node;
}

/// Returns the index of an equal entry, which has no uses if it is new.
std::uint16_t UserLexicon::insert_entry(Entry entry, std::u16string_view text,
                                        std::u16string_view reading) {
    // Sorted, so that ties in the ranking do not depend on the order of insertion.
    const auto key = std::tuple(entry.pack_entry, text, reading);
    std::uint16_t* link = &nodes_[insert_path(reading)].first_entry;
    for (; *link != 0; link = &entries_[*link].next) {
        const Entry& other = entries_[*link];
        const auto other_key = std::tuple(other.pack_entry, get_text(other), get_reading(other));
        if (key < other_key) break;
        if (key == other_key) return *link;
    }
    if (entry.is_phrase) {
        entry.offset = string_size_;
        entry.text_length = static_cast<std::uint8_t>(text.size());
        entry.reading_length = static_cast<std::uint8_t>(reading.size());
        for (const std::u16string_view string : {text, reading}) {
            for (const char16_t unit : string) strings_[string_size_++] = unit;
        }
    }
    entry.next = *link;
    entry.last_use = entry.use_count = 0;
    entry.id = kNoUserWord;
    entries_[entry_count_] = entry;
    return *link = entry_count_++;
}

void UserLexicon::insert(const Entry& entry, std::u16string_view text,
                         std::u16string_view reading) {
    if (is_full() || reading.empty()) return;
    const std::uint16_t index = insert_entry(entry, text, reading);
    if (entry.use_count == 0) return;
    Entry& stored = entries_[index];
    if (change_count_ - min_change_count_ == kUndoCapacity) ++min_change_count_;
    undo_log_[change_count_++ % kUndoCapacity] = {stored.last_use, stored.use_count, stored.id,
                                                  index};
    stored.use_count =
        static_cast<std::uint16_t>(std::min<int>(stored.use_count + entry.use_count, UINT16_MAX));
    stored.last_use = std::max(stored.last_use, entry.last_use);
    stored.id = std::min(stored.id, entry.id);
}

bool UserLexicon::revert(std::uint32_t change_count) {
    if (change_count < min_change_count_) return false;
    while (change_count_ > change_count) {
        const UndoRecord& record = undo_log_[--change_count_ % kUndoCapacity];
        Entry& entry = entries_[record.entry_index];
        entry.last_use = record.last_use;
        entry.use_count = record.use_count;
        entry.id = record.id;
    }
    return true;
}

}  // namespace ninekey::conversion
