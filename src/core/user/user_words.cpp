#include "core/user/user_words.hpp"

#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

#include "base/packed_arrays.hpp"
#include "base/utf8.hpp"

namespace ninekey {
namespace {

/// Every word can have kMaxWordBytes, since pages that are never written cost nothing. Firmware
/// reserves the size of an average word in a two-byte script.
constexpr std::size_t compute_pool_size(std::size_t capacity) {
    return capacity * (kIsSmall ? 20 : kMaxWordBytes + 3) + kMaxWordBytes + 3;
}

constexpr std::size_t compute_chain_count(std::size_t capacity) {
    return std::bit_floor(kIsSmall ? capacity / 4 : capacity);
}

/// The bits of three of a phone's keys, or of one in a small model.
constexpr unsigned compute_bucket_bits(std::size_t capacity) {
    return capacity >= 4096 ? 12 : 4;
}

constexpr std::size_t compute_bucket_count(std::size_t capacity) {
    return (std::size_t{1} << compute_bucket_bits(capacity)) + 1;
}

constexpr UserWords::Entry make_entry(KeyCode code) {
    return code >> (kCodeBitCount - UserWords::kIndexedBitCount) << 16;
}

/// Returns the keys as in an entry, and the letter count, which is 0 unless `layout` spells `text`.
/// Requires the phone keypad.
std::pair<UserWords::Entry, std::size_t> encode_ordinary_word(const Layout& layout,
                                                              std::string_view text) {
    UserWords::Entry keys = 0;
    std::size_t letter_count = 0;
    while (!text.empty()) {
        const Letter letter = layout.find_letter(utf8::consume(text));
        if (letter == 0 || ++letter_count > kMaxWordLength) return {};
        if (4 * letter_count <= UserWords::kIndexedBitCount)
            keys |= UserWords::Entry{layout.get_key(letter)} << (64 - 4 * letter_count);
    }
    return {keys, letter_count};
}

}  // namespace

std::size_t UserWords::memory_needed(std::size_t capacity) {
    return Arena::get_size<UserWord>(kFirstUserWord + capacity) +
           Arena::get_size<UserWordId>(compute_chain_count(capacity)) +
           Arena::get_size<Entry>(capacity) +
           Arena::get_size<std::uint16_t>(compute_bucket_count(capacity)) +
           Arena::get_size<char>(compute_pool_size(capacity));
}

UserWords::UserWords(Alphabets alphabets, std::size_t capacity, Arena& arena)
    : alphabets_(alphabets),
      words_(arena.allocate<UserWord>(kFirstUserWord + capacity)),
      chains_(arena.allocate<UserWordId>(compute_chain_count(capacity))),
      index_(arena.allocate<Entry>(capacity)),
      buckets_(arena.allocate<std::uint16_t>(compute_bucket_count(capacity))),
      bucket_shift_(64 - compute_bucket_bits(capacity)),
      pool_(arena.allocate<char>(compute_pool_size(capacity))) {
    clear();
}

void UserWords::clear() {
    words_[kMessageStart] = words_[kOtherToken] = {};
    size_ = pool_size_ = 0;
    next_free_ = kNoUserWord;
    std::fill(buckets_.begin(), buckets_.end(), 0);
}

void UserWords::count_buckets() {
    std::fill(buckets_.begin(), buckets_.end(), 0);
    for (const Entry entry : all()) ++buckets_[get_bucket(entry) + 1];
    std::partial_sum(buckets_.begin(), buckets_.end(), buckets_.begin());
}

std::string_view UserWords::text(UserWordId id) const {
    if (id < kFirstUserWord) return {};
    const char* text = &pool_[words_[id].text];
    return {text, static_cast<std::uint8_t>(text[-1])};
}

std::uint32_t UserWords::lower_bound(Entry entry) const {
    return partition_point(buckets_[get_bucket(entry)], buckets_[get_bucket(entry) + 1],
                           [&](std::uint32_t index) { return index_[index] < entry; });
}

UserWordId UserWords::find(const Spelling& spelling) const {
    return size_ == 0 ? kNoUserWord : find(alphabets_.write(spelling).view());
}

UserWordId UserWords::find(std::string_view word, std::uint32_t hash) const {
    UserWordId found = kNoUserWord;
    // Chosen by text, since the order of a chain differs between processes.
    for_each_same(word, hash, [&](UserWordId id) {
        if (found == kNoUserWord || text(id) < text(found)) found = id;
    });
    return found;
}

UserWordId UserWords::insert(std::string_view word, bool is_added) {
    const std::uint32_t hash = hash_word(word);
    if (const UserWordId known = find(word, hash); known != kNoUserWord) return known;
    const UserWordId id = append(word, hash, is_added);
    if (id != kNoUserWord) sort_last_entry();
    return id;
}

void UserWords::sort_last_entry() {
    if (is_sorting_deferred_) return;
    const Entry entry = index_[size_ - 1];
    Entry* const position = &index_[lower_bound(entry & ~Entry{kNoUserWord})];
    std::copy_backward(position, &index_[size_ - 1], index_.data() + size_);
    *position = entry;
    for (std::uint16_t& start : buckets_.subspan(get_bucket(entry) + 1)) ++start;
}

void UserWords::sort() {
    // Words that were saved with another layout are out of order.
    const auto by_keys = [](Entry left, Entry right) { return left >> 16 < right >> 16; };
    const std::span<Entry> entries = index_.first(size_);
    if (kIsSmall) {  // An insertion sort takes the least code, and firmware has few words.
        for (std::size_t end = 1; end < entries.size(); ++end) {
            for (std::size_t index = end; index > 0 && by_keys(entries[index], entries[index - 1]);
                 --index)
                std::swap(entries[index], entries[index - 1]);
        }
    } else if (!std::is_sorted(entries.begin(), entries.end(), by_keys)) {
        // A heap sort takes less code than std::sort.
        std::make_heap(entries.begin(), entries.end());
        std::sort_heap(entries.begin(), entries.end());
    }
    count_buckets();
}

UserWordId UserWords::append(std::string_view word, std::uint32_t hash, bool is_added) {
    if (size_ == index_.size()) return kNoUserWord;
    if (!has_pool_capacity(word)) compact_pool();
    if (!has_pool_capacity(word)) return kNoUserWord;
    // Cleared on first use, so that an empty model touches none of its pages.
    if (size_ == 0) std::fill(chains_.begin(), chains_.end(), 0);

    auto id = static_cast<UserWordId>(kFirstUserWord + size_);
    if (next_free_ != kNoUserWord) id = std::exchange(next_free_, words_[next_free_].next_in_chain);
    words_[id] = {};
    append_record(id, word);
    link(id, hash);
    index_[size_++] = compute_entry(id, is_added);
    return id;
}

void UserWords::link(UserWordId id, std::uint32_t hash) {
    words_[id].hash_tag = static_cast<std::uint8_t>(hash >> kTagShift);
    words_[id].next_in_chain = std::exchange(get_chain(hash), id);
}

void UserWords::append_record(UserWordId id, std::string_view word) {
    std::memcpy(&pool_[pool_size_], &id, sizeof id);
    pool_size_ += kRecordHeader;
    pool_[pool_size_ - 1] = static_cast<char>(word.size());
    set_text_offset(id, pool_size_);
    std::copy(word.begin(), word.end(), pool_.data() + pool_size_);
    pool_size_ += static_cast<std::uint32_t>(word.size());
}

UserWords::Entry UserWords::compute_entry(UserWordId id, bool is_added) {
    // A load spends most of its time here, and most words need no Spelling.
    if (!kIsSmall && !layout().has_keymap()) {
        const auto [keys, letter_count] = encode_ordinary_word(layout(), text(id));
        if (letter_count != 0) return store_keys(id, keys, letter_count);
    }
    const auto [letters, kind] = compute_reading(id, is_added);
    const Entry keys = letters.empty()
                           ? kUntypeableKeys | Entry{hash_word(text(id))} << 16
                           : make_entry(layout().get_coder().encode(layout().get_keys(letters)));
    const bool is_prefix = !kIsSmall && kind == Reading::Kind::kPrefix;
    return store_keys(id, keys, letters.size + (is_prefix ? 1U : 0U));
}

UserWords::Entry UserWords::store_keys(UserWordId id, Entry keys, std::size_t letter_count) {
    words_[id].letter_count = static_cast<std::uint8_t>(letter_count);
    words_[id].first_keys = static_cast<std::uint16_t>(keys >> 48);
    return keys | id;
}

void UserWords::respell(UserWordId id, std::string_view word) {
    if (text(id) == word) return;
    bool is_ambiguous = false;
    for_each_same(word, [&](UserWordId other) { is_ambiguous = is_ambiguous || other != id; });
    if (is_ambiguous) return;

    const Entry old_entry = compute_entry(id, words_[id].is_added());
    if (word.size() == text(id).size()) {
        std::copy(word.begin(), word.end(), &pool_[words_[id].text]);
    } else {
        if (!has_pool_capacity(word)) compact_pool();
        if (has_pool_capacity(word)) append_record(id, word);
    }
    const Entry entry = compute_entry(id, words_[id].is_added());
    if (entry != old_entry) replace_entry(entry);
}

void UserWords::update_reading(UserWordId id) {
    const std::uint8_t old_letter_count = words_[id].letter_count;
    const Entry entry = compute_entry(id, words_[id].is_added());
    if (words_[id].letter_count != old_letter_count) replace_entry(entry);
}

/// Replaces the entry that has the same id.
void UserWords::replace_entry(Entry entry) {
    const auto has_same_id = [&](Entry other) { return get_id(other) == get_id(entry); };
    *std::remove_if(index_.data(), index_.data() + size_--, has_same_id) = entry;
    count_buckets();
    ++size_;
    sort_last_entry();
}

std::span<const UserWords::Entry> UserWords::find_range(KeyCode begin, KeyCode end) const {
    const std::uint32_t first = lower_bound(make_entry(begin));
    const Entry last = make_entry(end - 1) | kNoUserWord;
    if (first == size_ || index_[first] > last) return {};
    return all().subspan(first, lower_bound(last) - first);
}

void UserWords::sweep() {
    std::fill(chains_.begin(), chains_.end(), 0);
    std::uint32_t live_count = 0;
    for (const Entry entry : all()) {
        const UserWordId id = get_id(entry);
        if (words_[id].is_live()) {
            index_[live_count++] = entry;
            link(id, hash_word(text(id)));
        } else {
            words_[id].text = 0;  // which frees its record
            words_[id].next_in_chain = std::exchange(next_free_, id);
        }
    }
    size_ = live_count;
    count_buckets();
    compact_pool();
}

/// Compacts the pool by removing the records that no word references.
void UserWords::compact_pool() {
    std::uint32_t new_size = 0;
    for (std::uint32_t offset = 0, size = 0; offset < pool_size_; offset += size) {
        const auto id = load<UserWordId>(&pool_[offset]);
        size = kRecordHeader + static_cast<std::uint8_t>(pool_[offset + kRecordHeader - 1]);
        if (words_[id].text != offset + kRecordHeader) continue;
        std::memmove(&pool_[new_size], &pool_[offset], size);
        set_text_offset(id, new_size + kRecordHeader);
        new_size += size;
    }
    pool_size_ = new_size;
}

}  // namespace ninekey
