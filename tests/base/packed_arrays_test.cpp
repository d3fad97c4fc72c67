#include "base/packed_arrays.hpp"

#include <gtest/gtest.h>

#include "base/array_writer.hpp"

namespace ninekey {
namespace {

class PackedArrays : public testing::Test {
protected:
    [[nodiscard]] std::span<const std::byte> get_bytes() const {
        return std::as_bytes(std::span(writer.bytes()));
    }

    ArrayWriter writer;
};

TEST_F(PackedArrays, BitArraysRoundTripAtEveryWidth) {
    for (unsigned width = 1; width <= BitArray::kMaxWidth; ++width) {
        const std::vector<std::uint64_t> values = {1, make_low_mask(width), 0, 1};
        writer = {};
        writer.write_bits(values);
        ArrayReader reader(get_bytes());
        const BitArray array = reader.read_bits();
        ASSERT_TRUE(reader.is_valid());
        ASSERT_EQ(array.width(), width);
        ASSERT_EQ(array.size(), values.size());
        for (std::uint32_t index = 0; index < array.size(); ++index)
            EXPECT_EQ(array[index], values[index]) << "width " << width;
    }
}

TEST_F(PackedArrays, RankedSetReturnsTheIndexOfAMember) {
    writer.write_set({0, 31, 100});
    ArrayReader reader(get_bytes());
    const RankedSet set(reader);
    EXPECT_EQ(set.get_rank(31), 1U);
    EXPECT_EQ(set.get_rank(100), 2U);
    EXPECT_EQ(set.get_rank(32), RankedSet::kAbsent);
    EXPECT_EQ(set.get_rank(128), RankedSet::kAbsent);
}

TEST_F(PackedArrays, TruncationInvalidatesTheReader) {
    writer.write_bits(std::vector<unsigned>(20, 255));
    for (std::size_t size = 0; size < get_bytes().size(); ++size) {
        ArrayReader reader(get_bytes().first(size));
        EXPECT_EQ(reader.read_bits().size(), 0U);
        EXPECT_FALSE(reader.is_valid()) << "size " << size;
    }
}

TEST_F(PackedArrays, AWidthMismatchInvalidatesTheReaderAcrossSections) {
    writer.write_bits(std::vector<unsigned>(20, 255));
    ArrayReader reader(get_bytes());
    EXPECT_TRUE(reader.read_array<std::uint32_t>().empty());
    reader.set_section(get_bytes());
    EXPECT_EQ(reader.read_array<std::uint8_t>().size(), 20U);
    EXPECT_FALSE(reader.is_valid());
}

}  // namespace
}  // namespace ninekey
