#include "core/conversion/prefix_words.hpp"

#include <bit>

#include "core/conversion/utf16.hpp"

namespace ninekey::conversion {
namespace {

constexpr std::uint16_t kFreeSlot = UINT16_MAX;

constexpr std::size_t compute_slot_count(std::size_t item_count) {
    return std::bit_ceil(2 * item_count + 2);
}

std::uint16_t saturate_cost(Cost cost) {
    return static_cast<std::uint16_t>(std::clamp<Cost>(cost, 0, UINT16_MAX));
}

}  // namespace

std::size_t PrefixWords::memory_needed() {
    return Arena::get_size<Item>(kCapacity) +
           Arena::get_size<std::uint16_t>(compute_slot_count(kCapacity));
}

PrefixWords::PrefixWords(const Dictionary& dictionary, Arena& arena)
    : dictionary_(dictionary),
      items_(arena.allocate<Item>(kCapacity)),
      slots_(arena.allocate<std::uint16_t>(compute_slot_count(kCapacity))) {}

void PrefixWords::append(WordHandle word, Cost estimate, Cost penalty, std::size_t end,
                         Match match) {
    const std::u16string_view text = dictionary_.get_text(word);
    const BlockedWords& blocked_words = dictionary_.user().blocked_words();
    if (size_ == kCapacity || bound_utf8_size(text) > Converter::kMaxTextBytes ||
        (blocked_words.may_end_in(text) && blocked_words.is_blocked(dictionary_.get_word(word))))
        return;
    items_[size_++] = {word,
                       hash_text(text),
                       saturate_cost(estimate),
                       saturate_cost(penalty),
                       static_cast<std::uint8_t>(end),
                       match};
}

void PrefixWords::remove_duplicates(std::size_t begin) {
    const std::size_t slot_count = compute_slot_count(size_ - begin);
    std::fill_n(slots_.begin(), slot_count, kFreeSlot);
    const std::span<const Item> added = items().subspan(begin);
    size_ = begin;
    for (const Item& item : added) {
        const auto has_same_text = [&](const Item& other) {
            return other.text_hash == item.text_hash &&
                   dictionary_.get_text(other.word) == dictionary_.get_text(item.word);
        };
        std::size_t slot = item.text_hash >> 16 & (slot_count - 1);
        while (slots_[slot] != kFreeSlot && !has_same_text(items_[slots_[slot]]))
            slot = (slot + 1) & (slot_count - 1);
        if (slots_[slot] == kFreeSlot) {
            slots_[slot] = static_cast<std::uint16_t>(size_);
            items_[size_++] = item;
            continue;
        }
        Item& first = items_[slots_[slot]];
        // The user's entry for a word has the same estimate as the pack's, or a lower one.
        if (item.estimate <= first.estimate &&
            (item.estimate < first.estimate || item.word.source == WordHandle::kUser) &&
            (item.match == Match::kUnfinished) == (first.match == Match::kUnfinished))
            first = item;
    }
}

}  // namespace ninekey::conversion
