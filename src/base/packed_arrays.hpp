// Zero-copy views of the arrays that make up a pack section or a contact index. The bytes must
// outlive the views, which never read out of bounds, even if the bytes are corrupt.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/bytes.hpp"
#include "base/machine_word.hpp"

namespace ninekey {

/// Precedes an array's items, which are padded to 8 bytes and followed by 8 more.
struct ArrayHeader {
    std::uint32_t count;
    std::uint32_t width;  ///< in bits

    [[nodiscard]] constexpr std::uint64_t get_padded_size() const {
        return (std::uint64_t{count} * width + 63) / 64 * 8 + 8;
    }
};

[[nodiscard]] constexpr std::uint64_t make_low_mask(unsigned count) {
    return (std::uint64_t{1} << count) - 1;
}

/// An array of bit-packed unsigned integers of equal width.
class BitArray {
public:
    static constexpr unsigned kMaxWidth = 56;

    BitArray() = default;
    BitArray(const std::byte* data, ArrayHeader header)
        : data_(data), size_(header.count), width_(header.width) {}

    [[nodiscard]] std::uint32_t size() const { return size_; }

    /// Returns an unspecified value if `index >= size()`, or if an item is wider than the result.
    [[nodiscard]] MachineWord operator[](std::uint32_t index) const {
        return read_at_bit(MachineWord{std::min(index, size_)} * width_);
    }

    /// Calls `visit(item)` for [begin, end), which must be in bounds. Stops and returns false when
    /// `visit` returns false.
    template <class Visit>
    bool for_each(std::uint32_t begin, std::uint32_t end, Visit&& visit) const {
        const BitArray copy = *this;  // cannot alias what `visit` writes, so it stays in registers
        for (MachineWord bit = MachineWord{begin} * copy.width_; begin < end;
             ++begin, bit += copy.width_) {
            if (!visit(copy.read_at_bit(bit))) return false;
        }
        return true;
    }

    /// Requires `width() == 2`. Returns the bits that start at item `index`: at least kMaxWidth, or
    /// else a whole MachineWord.
    [[nodiscard]] MachineWord read_bit_pairs(std::uint32_t index) const {
        return read_word(MachineWord{std::min(index, size_)} * 2);
    }

    /// Hints that the items from `index` will be read soon, up to a cache line of them.
    void prefetch_items(std::uint32_t index) const {
        const auto offset = static_cast<std::size_t>(MachineWord{index} * width_ / 8);
        prefetch(data_, offset);
        prefetch(data_, offset + 63);
    }

    [[nodiscard]] unsigned width() const { return width_; }

private:
    static constexpr std::uint64_t kEmptyData = 0;

    [[nodiscard, gnu::always_inline]] MachineWord read_word(MachineWord bit) const {
        if constexpr (kHasWideLoads) return load<MachineWord>(data_ + bit / 8) >> bit % 8;
        const auto* words = reinterpret_cast<const std::uint32_t*>(data_) + bit / 32;
        return words[0] >> bit % 32 | words[1] << 1 << (31 - bit % 32);
    }

    [[nodiscard]] MachineWord read_at_bit(MachineWord bit) const {
        return read_word(bit) & ((MachineWord{1} << width_ % (8 * sizeof(MachineWord))) - 1);
    }

    const std::byte* data_ = reinterpret_cast<const std::byte*>(&kEmptyData);
    std::uint32_t size_ = 0;
    std::uint32_t width_ = 0;
};

/// Reads consecutive arrays. An array that is truncated, or has an unexpected width, is returned
/// empty and makes the reader permanently invalid, so callers can check once, after the last read.
class ArrayReader {
public:
    ArrayReader() = default;
    /// `section` must be aligned to 8 bytes.
    explicit ArrayReader(std::span<const std::byte> section) : remaining_(section) {}

    /// Continues at the start of `section`. `is_valid()` is unchanged.
    void set_section(std::span<const std::byte> section) { remaining_ = section; }

    [[nodiscard]] bool is_valid() const { return is_valid_; }

    template <class T>
    std::span<const T> read_array() {
        const auto [data, header] = consume_array(8 * sizeof(T), 8 * sizeof(T));
        return {reinterpret_cast<const T*>(data), header.count};
    }

    BitArray read_bits() {
        const auto [data, header] = consume_array(0, BitArray::kMaxWidth);
        return data != nullptr ? BitArray(data, header) : BitArray();
    }

    /// Invalidates the reader unless `condition` holds. Returns `condition`.
    bool expect(bool condition) {
        is_valid_ = is_valid_ && condition;
        return condition;
    }

private:
    struct Array {
        const std::byte* data;
        ArrayHeader header;
    };

    /// Returns a null, empty array on failure. Not a template, so that firmware has one copy.
    Array consume_array(unsigned min_width, unsigned max_width) {
        if (!expect(remaining_.size() >= sizeof(ArrayHeader))) return {};
        const auto header = load<ArrayHeader>(remaining_.data());
        const std::span<const std::byte> items = remaining_.subspan(sizeof header);
        if (!expect(header.width >= min_width && header.width <= max_width &&
                    header.get_padded_size() <= items.size()))
            return {};
        remaining_ = items.subspan(static_cast<std::size_t>(header.get_padded_size()));
        return {items.data(), header};
    }

    std::span<const std::byte> remaining_;
    bool is_valid_ = true;
};

/// A bit vector with constant-time rank: the index of a member in ascending order.
class RankedSet {
public:
    static constexpr std::uint32_t kAbsent = UINT32_MAX;

    /// Covers 32 consecutive numbers.
    struct Block {
        std::uint32_t members;
        std::uint32_t first_rank;
    };

    RankedSet() = default;
    explicit RankedSet(ArrayReader& reader) : blocks_(reader.read_array<Block>()) {}

    /// Returns kAbsent if `number` is not a member.
    [[nodiscard]] std::uint32_t get_rank(std::uint32_t number) const {
        if (number / 32 >= blocks_.size()) return kAbsent;
        const Block& block = blocks_[number / 32];
        if ((block.members >> number % 32 & 1) == 0) return kAbsent;
        return block.first_rank + count_ones(block.members & ((1U << number % 32) - 1));
    }

private:
    /// std::popcount is a library call on the Cortex-M0 and on baseline x86-64. Compilers replace
    /// this idiom with the instruction where there is one.
    static std::uint32_t count_ones(std::uint32_t bits) {
        bits -= bits >> 1 & 0x55555555U;
        bits = (bits & 0x33333333U) + (bits >> 2 & 0x33333333U);
        return ((bits + (bits >> 4)) & 0x0F0F0F0FU) * 0x01010101U >> 24;
    }

    std::span<const Block> blocks_;
};

/// Returns the first index in [begin, end) for which `is_before` is false, or `end`. Branchless.
template <class IsBefore>
[[nodiscard, gnu::always_inline]] inline std::uint32_t partition_point(std::uint32_t begin,
                                                                       std::uint32_t end,
                                                                       IsBefore is_before) {
    if (begin >= end) return begin;
    for (std::uint32_t size = end - begin; size > 1;) {
        const std::uint32_t half = size / 2;
        const bool is_after_half = is_before(begin + half - 1);
        // The mask keeps compilers from branching, but the Cortex-M0 has no conditional move.
        if (kHasWideLoads) {
            begin += half & -static_cast<std::uint32_t>(is_after_half);
        } else if (is_after_half) {
            begin += half;
        }
        size -= half;
    }
    return begin + static_cast<std::uint32_t>(is_before(begin));
}

}  // namespace ninekey
