// An inverted index from n-grams of up to four keys to sorted posting lists.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "base/array_writer.hpp"

namespace ninekey {

/// Four base-12 digits, each a key plus 1, or 0 for padding. The n-grams that have a prefix `p` of
/// `length` keys are the range [p, p + kNgramSpans[length]).
using KeyNgram = std::uint16_t;
inline constexpr std::size_t kNgramLength = 4;
inline constexpr std::array<KeyNgram, kNgramLength + 1> kNgramSpans = {20736, 1728, 144, 12, 1};

/// `ngram` has `length` keys.
[[nodiscard]] constexpr KeyNgram append_key(KeyNgram ngram, std::size_t length, char key) {
    return static_cast<KeyNgram>(ngram + (std::min(key & 15, 10) + 1) * kNgramSpans[length + 1]);
}

/// Reads the low four bits of each byte, so it accepts ASCII digits as well as keystrokes.
[[nodiscard]] constexpr KeyNgram encode_ngram(std::string_view keys) {
    KeyNgram ngram = 0;
    for (std::size_t index = 0; index < std::min(keys.size(), kNgramLength); ++index)
        ngram = append_key(ngram, index, keys[index]);
    return ngram;
}

/// A read-only view of a Builder's output, which must outlive it. Thread-safe.
class NgramIndex {
public:
    /// The number of values that are cached for each prefix of one to three keys, whose query would
    /// otherwise merge many lists.
    static constexpr std::size_t kPrefixCacheSize = 20;

    class Builder {
    public:
        /// Of the values that are equal under `id_mask`, only the smallest is cached.
        Builder(unsigned tag_bits, std::uint64_t id_mask)
            : tag_bits_(tag_bits), id_mask_(id_mask) {}

        /// Values must be added in ascending order. `value` and `tag` together must fit in
        /// BitArray::kMaxWidth bits. The tags of a repeated value are combined by OR.
        void add(KeyNgram ngram, std::uint64_t value, unsigned tag);

        /// Hints that `add` will be called for `ngram`. The ends of the lists exceed the cache.
        void prefetch_list(KeyNgram ngram) const {
            prefetch(postings_[ngram].data(), postings_[ngram].size() * sizeof(std::uint64_t));
        }

        void write(ArrayWriter& writer) const;

    private:
        using Lists = std::vector<std::vector<std::uint64_t>>;

        unsigned tag_bits_;
        std::uint64_t id_mask_;
        Lists postings_ = Lists(kNgramSpans[0]);
        Lists prefix_cache_ = Lists(kNgramSpans[0] / kNgramSpans[3]);
    };

    NgramIndex() = default;
    NgramIndex(ArrayReader& reader, unsigned tag_bits)
        : postings_(reader), prefix_cache_(reader), tag_bits_(tag_bits) {}

    /// Calls `visit(value, tag)` for the postings of `ngram`, in order, while it returns true.
    template <class Visit>
    void for_each(KeyNgram ngram, Visit visit) const {
        const auto [begin, end] = postings_.get_range(ngram);
        postings_.items.for_each(begin, end, [&visit, bits = tag_bits_](std::uint64_t posting) {
            return visit(posting >> bits, static_cast<unsigned>(posting & make_low_mask(bits)));
        });
    }

    /// Calls `visit(value)` for the first `max_count` cached values of `prefix`.
    template <class Visit>
    void for_each_cached(KeyNgram prefix, std::uint32_t max_count, Visit visit) const {
        const auto [begin, end] = prefix_cache_.get_range(prefix / kNgramSpans[3]);
        prefix_cache_.items.for_each(begin, std::min(end, begin + max_count), visit);
    }

    /// Calls `visit(value)` for the n-grams that start with the `length` keys of `prefix`, in
    /// order, while it returns true. Only the first kPrefixCacheSize values are distinct under
    /// `id_mask`.
    template <class Visit>
    void for_each_with_prefix(KeyNgram prefix, std::size_t length, Visit visit) const {
        const auto [begin, end] = prefix_cache_.get_range(prefix / kNgramSpans[3]);
        if (prefix_cache_.items.for_each(begin, end, visit) && end - begin == kPrefixCacheSize)
            merge_lists(prefix, length, prefix_cache_.items[end - 1], std::ref(visit));
    }

private:
    struct PackedLists {
        PackedLists() = default;
        explicit PackedLists(ArrayReader& reader)
            : nonempty_lists(reader), offsets(reader.read_bits()), items(reader.read_bits()) {}

        [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> get_range(
            std::uint32_t list_index) const {
            const std::uint32_t rank = nonempty_lists.get_rank(list_index);
            if (rank == RankedSet::kAbsent) return {0, 0};
            const auto end = static_cast<std::uint32_t>(
                std::min<std::uint64_t>(offsets[rank + 1], items.size()));
            return {static_cast<std::uint32_t>(std::min<std::uint64_t>(offsets[rank], end)), end};
        }

        RankedSet nonempty_lists;
        BitArray offsets;
        BitArray items;
    };

    /// A k-way merge of the values greater than `previous_value`.
    void merge_lists(KeyNgram prefix, std::size_t length, std::uint64_t previous_value,
                     const std::function<bool(std::uint64_t)>& visit) const;

    PackedLists postings_;
    PackedLists prefix_cache_;
    unsigned tag_bits_ = 0;
};

}  // namespace ninekey
