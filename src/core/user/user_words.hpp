// The words that a user has typed, added or blocked, found by their identity or by their keys.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/arena.hpp"
#include "core/text/alphabets.hpp"
#include "core/text/word_identity.hpp"
#include "core/user/entries.hpp"

namespace ninekey {

using UserWordId = std::uint16_t;

/// The first ids represent tokens that have no text.
inline constexpr UserWordId kMessageStart = 0;
inline constexpr UserWordId kOtherToken = 1;
inline constexpr UserWordId kFirstUserWord = 2;
inline constexpr UserWordId kNoUserWord = UINT16_MAX;

struct UserWord {
    enum Flag : std::uint8_t { kAdded = 1, kBlocked = 2, kRemembered = 4 };

    std::uint32_t text : 24;     ///< offset in the pool
    std::uint32_t hash_tag : 8;  ///< the top of its `hash_word`, which saves most comparisons
    std::uint32_t last_use;      ///< a position in the history
    std::uint16_t use_count;     ///< its occurrence count in the history
    /// Of its reading, so 0 if it has none. One more for Reading::Kind::kPrefix, which the keys of
    /// the whole reading still only complete.
    std::uint8_t letter_count;
    std::uint8_t flags;
    std::uint16_t first_keys;  ///< the top of its code, for a quick test of a prefix
    UserWordId next_in_chain;  ///< of the hash table; 0 at the end

    /// The low bits of a code that `first_keys` lacks.
    static constexpr unsigned kFirstKeysShift = kCodeBitCount - 16;

    [[nodiscard]] bool is_added() const { return (flags & kAdded) != 0; }
    [[nodiscard]] bool is_pinned() const { return (flags & (kAdded | kBlocked)) != 0; }
    [[nodiscard]] bool is_learned() const { return use_count != 0 || (flags & ~kBlocked) != 0; }
    [[nodiscard]] bool is_live() const { return use_count != 0 || flags != 0; }
};

/// No two entries are the same word by `is_same_word`. Texts that are passed in are normalized. Ids
/// stay the same until their word is removed. A word that the layout cannot type is kept for
/// another pack.
class UserWords {
public:
    /// The first keys of a word above its id, so that entries sort by keys.
    using Entry = std::uint64_t;
    static constexpr unsigned kIndexedBitCount = 48;

    static std::size_t memory_needed(std::size_t capacity);
    UserWords(Alphabets alphabets, std::size_t capacity, Arena& arena);

    [[nodiscard]] const Alphabets& alphabets() const { return alphabets_; }
    [[nodiscard]] const Layout& layout() const { return alphabets_.front(); }
    [[nodiscard]] UserWord& operator[](UserWordId id) { return words_[id]; }
    [[nodiscard]] const UserWord& operator[](UserWordId id) const { return words_[id]; }
    [[nodiscard]] std::string_view text(UserWordId id) const;

    /// Empty if the layout cannot type the word.
    [[nodiscard]] Spelling spelling(UserWordId id) const {
        return alphabets_.spell(text(id)).value_or(Spelling());
    }

    /// Only an added text is read as an entry, so that a learned emoji or foreign word is not.
    [[nodiscard]] Reading get_reading(UserWordId id) const {
        return compute_reading(id, words_[id].is_added());
    }

    /// Call this after the word's kAdded flag changes. It may reorder `all`: a word that loses its
    /// reading moves toward the end.
    void update_reading(UserWordId id);

    /// Calls `visit(UserWordId)` for each entry that is the same word. Only a text with a capital I
    /// can match more than one.
    template <class Visit>
    void for_each_same(std::string_view word, Visit visit) const {
        for_each_same(word, hash_word(word), visit);
    }
    template <class Visit>
    void for_each_same(std::string_view word, std::uint32_t hash, Visit visit) const {
        if (size_ == 0) return;
        for (UserWordId id = get_chain(hash); id != 0; id = words_[id].next_in_chain) {
            if (words_[id].hash_tag == hash >> kTagShift && is_same_word(text(id), word)) visit(id);
        }
    }

    /// kNoUserWord if it is absent.
    [[nodiscard]] UserWordId find(const Spelling& spelling) const;
    [[nodiscard]] UserWordId find(std::string_view word) const {
        return find(word, hash_word(word));
    }
    /// `hash` is `hash_word(word)`, which an insertion needs twice.
    [[nodiscard]] UserWordId find(std::string_view word, std::uint32_t hash) const;

    [[nodiscard]] bool is_blocked(std::string_view word) const {
        const UserWordId id = find(word);
        return id != kNoUserWord && (words_[id].flags & UserWord::kBlocked) != 0;
    }

    /// The word's id, new or not; kNoUserWord if it is new and there is no capacity. If
    /// `is_added`, the caller must set kAdded on a new word.
    UserWordId insert(std::string_view word, bool is_added);

    /// For loading into an empty list: returns the next id, even for a duplicate, or kNoUserWord if
    /// there is no capacity. Words cannot be found by their keys until `sort` is called.
    UserWordId append(std::string_view word, std::uint32_t hash, bool is_added);
    void sort();

#ifndef NINEKEY_SMALL
    /// Until `reorder_entries`, new and changed entries stay at the end of `all`, and words cannot
    /// be found by their keys.
    void defer_sorting() { is_sorting_deferred_ = true; }

    /// Calls `reorder(std::span<Entry>)` with `all`, which it must leave sorted by keys.
    template <class Reorder>
    void reorder_entries(Reorder reorder) {
        reorder(index_.first(size_));
        is_sorting_deferred_ = false;
        count_buckets();
    }
#endif

    /// Also sets the word's fields that depend on the layout.
    Entry compute_entry(UserWordId id, bool is_added);

    /// Copies the used memory to or from a stream of storage/model_image.cpp. A table must be empty
    /// to be read into, and must be cleared if that fails.
    template <class Stream>
    void transfer_image(Stream& stream) {
        std::uint32_t id_count = kFirstUserWord + size_;
        for (UserWordId id = next_free_; id != kNoUserWord; id = words_[id].next_in_chain)
            ++id_count;
        stream.transfer_values(id_count, size_, pool_size_, next_free_);
        stream.transfer_prefix(words_, id_count);
        stream.transfer_prefix(chains_, size_ != 0 ? chains_.size() : 0);
        stream.transfer_prefix(index_, size_);
        stream.transfer_prefix(buckets_, buckets_.size());
        stream.transfer_prefix(pool_, pool_size_);
    }

    /// Stores another text of the same word, unless that would also match another entry.
    void respell(UserWordId id, std::string_view word);

    [[nodiscard]] std::size_t capacity() const { return index_.size(); }
    [[nodiscard]] std::size_t pool_capacity() const { return pool_.size(); }
    /// The bytes that a word takes in the pool.
    static std::size_t get_record_size(std::string_view word) {
        return kRecordHeader + word.size();
    }

    [[nodiscard]] std::span<const Entry> all() const { return index_.first(size_); }

    /// The entries whose code is in [begin, end), comparing only its top kIndexedBitCount bits.
    [[nodiscard]] std::span<const Entry> find_range(KeyCode begin, KeyCode end) const;

    /// The entries that have no reading, such as emoji. Some may no longer be live.
    [[nodiscard]] std::span<const Entry> untypeable() const {
        return all().subspan(lower_bound(kUntypeableKeys));
    }

    static UserWordId get_id(Entry entry) { return static_cast<UserWordId>(entry); }

    /// Removes the words that are not live.
    void sweep();
    void clear();

private:
    /// Words that have no reading sort last, behind a first key that does not exist.
    static constexpr Entry kUntypeableKeys = Entry{0xF} << 60;
    static constexpr unsigned kTagShift = 24;
    static constexpr std::uint32_t kRecordHeader = sizeof(UserWordId) + 1;

    [[nodiscard]] UserWordId& get_chain(std::uint32_t hash) const {
        return chains_[hash & (chains_.size() - 1)];
    }
    void link(UserWordId id, std::uint32_t hash);

    [[nodiscard]] bool has_pool_capacity(std::string_view word) const {
        return get_record_size(word) <= pool_.size() - pool_size_;
    }
    void append_record(UserWordId id, std::string_view word);
    void set_text_offset(UserWordId id, std::uint32_t offset) {
        words_[id].text = offset & 0xFFFFFF;
    }
    void compact_pool();

    [[nodiscard]] Reading compute_reading(UserWordId id, bool is_added) const {
        const Spelling letters = spelling(id);
        return kIsSmall || !is_added || !letters.empty() ? Reading{letters}
                                                         : read_entry(alphabets_, text(id));
    }
    Entry store_keys(UserWordId id, Entry keys, std::size_t letter_count);
    void replace_entry(Entry entry);
    void sort_last_entry();
    [[nodiscard]] std::uint32_t lower_bound(Entry entry) const;
    [[nodiscard]] std::size_t get_bucket(Entry entry) const {
        return static_cast<std::size_t>(entry >> bucket_shift_);
    }
    void count_buckets();

    Alphabets alphabets_;
    std::span<UserWord> words_;
    std::span<UserWordId> chains_;  // the first word of each hash chain; a power of two of them
    std::span<Entry> index_;
    std::span<std::uint16_t> buckets_;  // where the index reaches each value of an entry's top bits
    unsigned bucket_shift_;
    std::span<char> pool_;  // records: a word's id, the size of its text, and the text
    std::uint32_t size_ = 0;
    std::uint32_t pool_size_ = 0;
    UserWordId next_free_ = kNoUserWord;  // free ids are chained through `next_in_chain`
#ifdef NINEKEY_SMALL
    static constexpr bool is_sorting_deferred_ = false;
#else
    bool is_sorting_deferred_ = false;
#endif
};

}  // namespace ninekey
