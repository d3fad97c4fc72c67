// Serializes arrays in the format that ArrayReader reads.
#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/packed_arrays.hpp"

namespace ninekey {

class BitStream {
public:
    /// `value` must fit in `width` bits.
    void append(std::uint64_t value, unsigned width) {
        if (width == 0) return;
        const unsigned bit_offset = size_ % 64;
        if (bit_offset == 0) words_.push_back(0);
        words_.back() |= value << bit_offset;
        if (bit_offset + width > 64) words_.push_back(value >> (64 - bit_offset));
        size_ += width;
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::span<const std::byte> bytes() const {
        return std::as_bytes(std::span(words_));
    }

private:
    std::vector<std::uint64_t> words_;
    std::size_t size_ = 0;
};

class ArrayWriter {
public:
    template <class Items>
    void write_array(const Items& items) {
        write_array(std::size(items), 8 * sizeof(*std::data(items)),
                    std::as_bytes(std::span(std::data(items), std::size(items))));
    }

    void write_array(const BitStream& stream, unsigned width) {
        write_array(stream.size() / width, width, stream.bytes());
    }

    /// Writes a BitArray of the minimum width. Values saturate at BitArray::kMaxWidth bits.
    template <class Number>
    void write_bits(const std::vector<Number>& numbers) {
        const std::uint64_t max_value =
            numbers.empty() ? 0 : *std::max_element(numbers.begin(), numbers.end());
        const unsigned width =
            std::min(static_cast<unsigned>(std::bit_width(max_value)), BitArray::kMaxWidth);
        BitStream stream;
        for (const std::uint64_t number : numbers)
            stream.append(std::min(number, make_low_mask(width)), width);
        write_array(numbers.size(), width, stream.bytes());
    }

    /// Writes a RankedSet. `members` must be in ascending order.
    void write_set(const std::vector<std::uint32_t>& members) {
        std::vector<RankedSet::Block> blocks(members.empty() ? 0 : members.back() / 32 + 1);
        for (std::uint32_t rank = 0; rank < members.size(); ++rank) {
            RankedSet::Block& block = blocks[members[rank] / 32];
            if (block.members == 0) block.first_rank = rank;
            block.members |= 1U << members[rank] % 32;
        }
        write_array(blocks);
    }

    [[nodiscard]] const std::string& bytes() const { return bytes_; }

private:
    void write_array(std::size_t count, std::size_t width, std::span<const std::byte> items) {
        const ArrayHeader header = {static_cast<std::uint32_t>(count),
                                    static_cast<std::uint32_t>(width)};
        bytes_.append(reinterpret_cast<const char*>(&header), sizeof header);
        const std::size_t end = bytes_.size() + static_cast<std::size_t>(header.get_padded_size());
        bytes_.append(reinterpret_cast<const char*>(items.data()), items.size());
        bytes_.resize(end);
    }

    std::string bytes_;
};

}  // namespace ninekey
