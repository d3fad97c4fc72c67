#include "core/conversion/character_cache.hpp"

#include <algorithm>

namespace ninekey::conversion {
namespace {

constexpr std::uint32_t kHalfLife = 768;  // in characters
constexpr std::uint32_t kFirstIncrement = 16;

}  // namespace

void CharacterCache::clear() {
    character_count_ = used_slot_count_ = total_count_ = 0;
}

bool CharacterCache::is_full() const {
    return character_count_ >= kMaxCapacity || used_slot_count_ > kSlotCount * 3 / 4;
}

std::pair<CharacterCache::Slot*, std::uint32_t> CharacterCache::find_slot(std::uint64_t characters,
                                                                          unsigned order) const {
    const std::uint64_t key = characters << (64 - 16 * order) >> 16 | std::uint64_t{order} << 48;
    const auto hash = static_cast<std::uint32_t>((key ^ key >> 29) * 0x9E3779B97F4A7C15U >> 32);
    std::size_t index = hash >> (32 - kIndexBits);
    while (slots_[index].count != 0 && slots_[index].hash != hash) index = (index + 1) % kSlotCount;
    return {&slots_[index], hash};
}

void CharacterCache::set_size(std::uint32_t size) {
    character_count_ = size;
    if (size == 0) return;
    const std::uint32_t index = size - 1;
    increment_ =
        (kFirstIncrement * (kHalfLife + index % kHalfLife) << index / kHalfLife) / kHalfLife;
}

/// Slots are freed in the reverse order of their use, so no probe sequence is interrupted.
void CharacterCache::count_last_character(bool is_added) {
    std::uint64_t ngram = characters_[character_count_ - 1];
    const std::uint32_t change = is_added ? increment_ : 0 - increment_;
    if (ngram != kBoundary) total_count_ += change;
    for (unsigned age = 1; age < 3 && age < character_count_; ++age) {
        const std::uint64_t character = characters_[character_count_ - 1 - age];
        if (character == kBoundary) break;
        ngram |= character << 16 * age;
    }
    for (unsigned step = 1; step <= 3; ++step) {
        const auto [slot, hash] = find_slot(ngram, is_added ? step : 4 - step);
        if (slot->count == 0) ++used_slot_count_;
        *slot = {hash, slot->count + change};
        if (slot->count == 0) --used_slot_count_;
    }
}

void CharacterCache::add(char16_t character) {
    const bool is_repeated_boundary =
        character == kBoundary && (empty() || characters_[character_count_ - 1] == kBoundary);
    if (is_repeated_boundary || is_full()) return;
    if (empty()) std::fill(slots_.begin(), slots_.end(), Slot{});
    characters_[character_count_] = character;
    set_size(character_count_ + 1);
    count_last_character(true);
}

void CharacterCache::truncate(std::uint32_t size) {
    for (; character_count_ > size; set_size(character_count_ - 1)) count_last_character(false);
}

Cost CharacterCache::consume(State& state, char16_t character, Cost pack_cost) const {
    const std::uint64_t characters = std::uint64_t{state.characters} << 16 | character;
    const State previous = std::exchange(state, {static_cast<std::uint32_t>(characters)});
    if (empty()) return pack_cost;
    state.unigram_count = get_count(characters, 1);
    if (previous.unigram_count == 0) return pack_cost;

    // Dirichlet smoothing: (count + prior * probability) / (context_count + prior).
    const auto smooth = [](Cost cost, std::uint32_t count, std::uint32_t context_count,
                           std::uint32_t prior) {
        cost -= compute_log2(prior);
        if (count != 0) cost = log_add(cost, -compute_log2(count));
        return cost + compute_log2(context_count + prior);
    };
    if (state.unigram_count != 0) state.bigram_count = get_count(characters, 2);
    const Cost cost = smooth(pack_cost, state.bigram_count, previous.unigram_count,
                             scale_prior(weights_.bigram_prior));
    if (previous.bigram_count == 0) return cost;
    return smooth(cost, state.bigram_count != 0 ? get_count(characters, 3) : 0,
                  previous.bigram_count, scale_prior(weights_.trigram_prior));
}

Cost CharacterCache::compute_adaptation(char16_t character, Cost unigram_cost) const {
    if (empty()) return 0;
    const std::uint32_t prior = scale_prior(weights_.unigram_prior);
    Cost cost = -compute_log2(prior);
    if (const std::uint32_t count = get_count(character, 1); count != 0)
        cost = log_add(cost, -compute_log2(count) - unigram_cost);
    return cost + compute_log2(total_count_ + prior);
}

}  // namespace ninekey::conversion
