// Words sorted by their keys, so that a key prefix is one range of ids. docs/pack-format.md
// specifies the encoding. A view of a pack: immutable and thread-safe.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>

#include "base/packed_arrays.hpp"
#include "base/static_vector.hpp"
#include "core/model/cost.hpp"
#include "core/text/layout.hpp"

namespace ninekey {

using WordId = std::uint32_t;

struct WordRange {
    WordId begin;
    WordId end;
};

/// Whether a word may be suggested as a completion, correction or prediction.
enum class WordStatus : std::uint8_t {
    kGood,
    kDoubtful,  ///< Only after the user has typed it: it is rare and unlisted, so it may be a typo.
    kOffensive,  ///< Never.
};

/// The 16-bit descriptor of a lexicon entry.
class EntryHeader {
public:
    EntryHeader(unsigned shared_key_count, unsigned narrow_letter_count, unsigned length,
                bool has_capital, WordStatus status)
        : bits_(static_cast<std::uint16_t>(
              shared_key_count | narrow_letter_count << kNarrowShift | length << kLengthShift |
              (has_capital ? kCapitalFlag : 0U) | static_cast<unsigned>(status) << kStatusShift)) {}

    /// The leading keys that equal those of the previous entry, and so are not stored.
    [[nodiscard]] unsigned shared_key_count() const { return bits_ & 15U; }
    /// The leading letters that are stored as a 2-bit index on their key; the rest take 8 bits.
    [[nodiscard]] unsigned narrow_letter_count() const { return bits_ >> kNarrowShift & 15U; }
    [[nodiscard]] unsigned length() const { return bits_ >> kLengthShift & 31U; }
    [[nodiscard]] bool has_capital() const { return (bits_ & kCapitalFlag) != 0; }
    [[nodiscard]] WordStatus status() const {
        return static_cast<WordStatus>(bits_ >> kStatusShift);
    }

private:
    static constexpr unsigned kNarrowShift = 4;
    static constexpr unsigned kLengthShift = 8;
    static constexpr unsigned kCapitalFlag = 1U << 13;
    static constexpr unsigned kStatusShift = 14;

    std::uint16_t bits_;
};

class Lexicon {
public:
    static constexpr WordId kBlockSize = 16;
    static constexpr unsigned kIdBitCount = 24;
    static constexpr WordId kIdMask = (1U << kIdBitCount) - 1;
    static constexpr WordId kMaxWordCount = (1U << kIdBitCount) - kBlockSize;
    static constexpr std::size_t kMaxCompletionCount = 8;
    using Completions = StaticVector<WordId, kMaxCompletionCount>;

    /// Returns a value that sorts words by cost and then by id. kIdMask extracts the id.
    static std::uint32_t make_sort_key(std::uint8_t quantized_cost, WordId id) {
        return std::uint32_t{quantized_cost} << kIdBitCount | id;
    }

    /// A hash table of the best completions of each prefix that has too many to scan.
    struct CompletionCache {
        /// The low bits of a code that a cached prefix does not use.
        static constexpr unsigned kShift = kCodeBitCount - 32;

        static bool can_hold(KeyCoder coder, std::size_t prefix_length) {
            return prefix_length <= 32 / coder.get_key_width();
        }
        /// Never returns 0, which marks an empty slot.
        static std::uint32_t make_key(KeyCode code) {
            return static_cast<std::uint32_t>(code >> kShift) + 1;
        }
        /// Returns the slot at which linear probing starts, by Fibonacci hashing.
        static std::uint32_t find_first_slot(std::uint32_t key, std::size_t slot_count) {
            const std::uint64_t hash = key * 0x9E3779B97F4A7C15U >> 32;
            return static_cast<std::uint32_t>(hash * slot_count >> 32);
        }
    };

    /// The optional index has the top bits of each entry's code, relative to those of its block's
    /// first code. Returns how many low bits it drops, so that a delta fits 16 bits.
    static unsigned get_delta_shift(KeyCode first_code, KeyCode next_first_code) {
        return static_cast<unsigned>(std::bit_width((next_first_code - first_code) >> 15 | 1));
    }

    /// Iterates over the entries in id order. At the end, `code()` exceeds every valid code.
    class Cursor {
    public:
        [[nodiscard]] WordId id() const { return id_; }
        [[nodiscard]] KeyCode code() const { return code_; }
        [[nodiscard]] Spelling spelling() const;
        void next() { skip_to(0); }

    private:
        friend Lexicon;
        Cursor(const Lexicon& lexicon, WordId block);
        void enter_block();
        /// Advances, and returns whether the code is unchanged. If not, the cursor is invalid.
        bool advance_within_code();
        /// These two start at a block's first entry, which is below `code`, and pass more entries
        /// below it without decoding them. The entry after those shares its leading keys with
        /// `code`, so `code_` becomes `code`, and the cursor is valid only for `skip_to`.
        void skip_by_index(KeyCode code);
        void skip_by_shared_keys(KeyCode code);
        /// Reads the 2-bit indexes of the first letters.
        [[nodiscard]] std::uint32_t read_letter_indexes(unsigned count) const;
        /// Advances at least once, and then until `code() >= code`, `id() == last_id` or the next
        /// block starts.
        void skip_to(KeyCode code, WordId last_id = 0);
        /// Its implementation, with the width of a key as a constant.
        template <bool kIsWide>
        void decode_until(KeyCode code, WordId last_id);

        const Lexicon* lexicon_;
        WordId id_;
        KeyCode code_ = 0;
        std::uint32_t letter_offset_ = 0;
    };

    /// Reports malformed arrays through `reader`. Keeps `layout`, but does not read it here.
    Lexicon(ArrayReader& reader, const Layout* layout);

    /// Reads the optional index, which only accelerates searches.
    void read_index(ArrayReader& reader);

    [[nodiscard]] WordId size() const { return static_cast<WordId>(headers_.size()); }

    /// These three require `id < size()`.
    [[nodiscard]] Cost cost(WordId id) const { return costs_[id] * kCostStep; }
    [[nodiscard]] WordStatus get_status(WordId id) const { return headers_[id].status(); }
    [[nodiscard]] Cursor at(WordId id) const;

    /// Returns a cursor at the first entry whose code is at least `code`. It may pass entries whose
    /// quantized cost exceeds `max_cost`, which is faster.
    [[nodiscard]] Cursor seek(KeyCode code, std::uint8_t max_cost = UINT8_MAX) const;

    /// Calls `visit(cursor)` for each word whose keys equal `keys`, in ascending cost, until it
    /// returns false. Returns the code that `seek` found, to which it passes `max_cost`.
    template <class Visit>
    // NOLINTNEXTLINE(modernize-use-nodiscard): only a search for corrections needs the result.
    KeyCode for_each_match(const Keys& keys, Visit visit, std::uint8_t max_cost = UINT8_MAX) const {
        const KeyCoder coder = layout_->get_coder();
        const KeyCode code = coder.encode(keys);
        Cursor entry = seek(code, max_cost);
        const KeyCode found_code = entry.code();
        for (bool is_match = found_code == code; is_match; is_match = entry.advance_within_code()) {
            if (keys.size >= coder.get_max_key_count() &&
                layout_->get_keys(entry.spelling()) != keys)
                continue;
            if (!visit(entry)) break;
        }
        return found_code;
    }

    /// Returns the entry for `word`, or else the best one that differs from it only in letter case.
    [[nodiscard]] std::optional<Cursor> find_word(const Spelling& word) const;

    /// Returns the words that have `keys` as a proper prefix.
    [[nodiscard]] WordRange find_extensions(const Keys& keys) const;

    /// Returns the lowest-cost kGood words that have `keys` as a proper prefix, in ascending cost.
    [[nodiscard]] Completions find_completions(const Keys& keys) const;

    /// Returns the first `depth` 4-bit digits of `code` as a decimal number.
    static std::size_t find_bucket(KeyCode code, std::size_t depth);

private:
    /// The index omits the last block.
    [[nodiscard]] bool is_indexed(WordId id) const {
        return !kIsSmall && code_deltas_ != nullptr && id / kBlockSize + 1 < first_codes_.size();
    }
    [[nodiscard]] bool has_word_within(WordId block, std::uint8_t max_cost) const;
    [[nodiscard]] Completions scan_completions(WordRange range) const;

    const Layout* layout_;
    BitArray buckets_;  // for each bucket, the count of blocks that start below it
    std::span<const KeyCode> first_codes_;  // of each block
    BitArray offsets_;                      // of each block in the stream
    std::span<const EntryHeader> headers_;
    const std::uint8_t* costs_ = nullptr;  // as many as headers_
    BitArray stream_;                      // keys and letters, in 2-bit units
    std::span<const std::uint32_t> cache_keys_;
    BitArray cache_ids_;  // kMaxCompletionCount for each slot of cache_keys_
    const std::uint16_t* code_deltas_ = nullptr;  // the index, if there is one
    std::size_t bucket_depth_ = 0;
};

}  // namespace ninekey
