#include "batch/scanner/kernels.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/bytes.hpp"
#include "unicode/letters.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "batch/scanner/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ninekey::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Signed, so that one comparison finds both control characters and bytes outside ASCII.
constexpr hn::CappedTag<std::int8_t, kBlockSize> kTag;
constexpr std::size_t kLanes = hn::MaxLanes(kTag);
constexpr std::size_t kPrefetchDistance = 6144;
using Bytes = hn::Vec<decltype(kTag)>;
using Mask = hn::Mask<decltype(kTag)>;

HWY_INLINE Bytes load(const char* source) {
    return hn::LoadU(kTag, reinterpret_cast<const std::int8_t*>(source));
}

HWY_INLINE Bytes broadcast(int byte) {
    return hn::Set(kTag, static_cast<std::int8_t>(byte));
}

HWY_INLINE std::uint64_t to_bitmask(Mask mask) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(kTag, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
}

template <class Tag>
HWY_INLINE hn::Vec<Tag> map_to_keys(Tag tag, hn::Vec<Tag> text) {
#if HWY_TARGET == HWY_SCALAR
    return hn::Set(tag, kAsciiKeys[static_cast<std::size_t>(hn::GetLane(text) & 0x7F)]);
#else
    // A shuffle looks up 16 entries. Uppercase letters use the lowercase rows.
    const auto* table = reinterpret_cast<const std::int8_t*>(kAsciiKeys.data());
    const auto column = hn::And(text, hn::Set(tag, 0x0F));
    const auto is_odd_row = hn::TestBit(text, hn::Set(tag, 0x10));
    const auto non_letters =
        hn::IfThenElse(is_odd_row, hn::TableLookupBytes(hn::LoadDup128(tag, table + 0x30), column),
                       hn::TableLookupBytes(hn::LoadDup128(tag, table + 0x20), column));
    const auto letters =
        hn::IfThenElse(is_odd_row, hn::TableLookupBytes(hn::LoadDup128(tag, table + 0x70), column),
                       hn::TableLookupBytes(hn::LoadDup128(tag, table + 0x60), column));
    return hn::IfThenElse(hn::Gt(text, hn::Set(tag, 0x3F)), letters, non_letters);
#endif
}

template <class Tag>
HWY_INLINE hn::Mask<Tag> find_unprintable(Tag tag, hn::Vec<Tag> text) {
    // Adding one wraps DEL around to the negative bytes.
    return hn::Lt(hn::Add(text, hn::Set(tag, 1)), hn::Set(tag, ' ' + 1));
}

/// Returns each block of a text with one byte of lookahead. The last block is a padded copy.
class BlockReader {
public:
    explicit BlockReader(std::string_view text) : text_(text) {}

    HWY_INLINE const char* get_block(std::size_t offset) {
        // Hardware prefetching stops at each page of a mapped file.
        prefetch(text_.data(), offset + kPrefetchDistance);
        if (HWY_LIKELY(offset + kBlockSize < text_.size())) return text_.data() + offset;
        padded_block_.fill(' ');
        std::memcpy(padded_block_.data(), text_.data() + offset, text_.size() - offset);
        return padded_block_.data();
    }

private:
    std::string_view text_;
    std::array<char, kBlockSize + 1> padded_block_{};
};

/// Writes the offsets of the next `kCount` bits, and unspecified values once `bits` is zero.
template <int kCount>
HWY_INLINE void write_offsets(std::uint64_t& bits, std::size_t base, std::uint32_t* output) {
    HWY_UNROLL(16)
    for (int i = 0; i < kCount; ++i, bits &= bits - 1)
        output[i] =
            static_cast<std::uint32_t>(base) + static_cast<unsigned>(std::countr_zero(bits));
}

/// Compares bytes with only the first `kSeparatorCount` separators.
template <int kSeparatorCount>
class BlockScanner {
public:
    HWY_INLINE BlockScanner(Separators separators, const ScanOutput& output)
        : separator_(broadcast(separators[0])),
          other_separator_(broadcast(separators[1])),
          unprintable_(broadcast(0)),
          keys_(reinterpret_cast<std::int8_t*>(output.keys)),
          next_delimiter_(output.delimiters) {}

    HWY_INLINE void scan(const char* block, std::size_t offset) {
        std::uint64_t delimiters = 0;
        HWY_UNROLL(4)
        for (std::size_t lane = 0; lane < kBlockSize; lane += kLanes) {
            const Bytes bytes = load(block + lane);
            hn::StoreU(map_to_keys(kTag, bytes), kTag, keys_ + offset + lane);
            Mask is_delimiter = hn::Eq(bytes, broadcast('\n'));
            unprintable_ = hn::Or(
                unprintable_,
                hn::VecFromMask(kTag, hn::AndNot(is_delimiter, find_unprintable(kTag, bytes))));
            if (kSeparatorCount > 0) is_delimiter = hn::Or(is_delimiter, hn::Eq(bytes, separator_));
            if (kSeparatorCount > 1)
                is_delimiter = hn::Or(is_delimiter, hn::Eq(bytes, other_separator_));
            delimiters |= to_bitmask(is_delimiter) << lane;
        }
        // Fixed batches keep the branches predictable, for long lines and for short ones.
        std::uint32_t* destination = next_delimiter_;
        next_delimiter_ += hwy::PopCount(delimiters);
        write_offsets<2>(delimiters, offset, destination);
        for (destination += 2; delimiters != 0; destination += 9)
            write_offsets<9>(delimiters, offset, destination);
    }

    [[nodiscard]] HWY_INLINE ScanResult get_result(const ScanOutput& output) const {
        return {static_cast<std::size_t>(next_delimiter_ - output.delimiters),
                hn::AllTrue(kTag, hn::Eq(unprintable_, broadcast(0)))};
    }

private:
    Bytes separator_;
    Bytes other_separator_;
    Bytes unprintable_;
    std::int8_t* keys_;
    std::uint32_t* next_delimiter_;
};

template <int kSeparatorCount>
ScanResult scan_blocks(std::string_view text, Separators separators, const ScanOutput& output) {
    BlockScanner<kSeparatorCount> scanner(separators, output);
    std::size_t offset = 0;
    for (; offset + kBlockSize <= text.size(); offset += kBlockSize) {
        prefetch(text.data(), offset + kPrefetchDistance);
        scanner.scan(text.data() + offset, offset);
    }
    std::array<char, kBlockSize> last_block;
    last_block.fill('a');  // neither a separator nor unprintable
    std::copy(text.begin() + offset, text.end(), last_block.begin());
    scanner.scan(last_block.data(), offset);
    return scanner.get_result(output);
}

ScanResult scan(std::string_view text, Separators separators, const ScanOutput& output) {
    if (separators[0] != separators[1]) return scan_blocks<2>(text, separators, output);
    return separators[0] == '\n' ? scan_blocks<0>(text, separators, output)
                                 : scan_blocks<1>(text, separators, output);
}

bool find_slow_path(std::string_view text, std::uint64_t* bitmap) {
    std::uint64_t any_bits = 0;
    BlockReader reader(text);
    for (std::size_t offset = 0; offset < text.size(); offset += kBlockSize) {
        const char* block = reader.get_block(offset);
        std::uint64_t bits = 0;
        for (std::size_t lane = 0; lane < kBlockSize; lane += kLanes) {
            const Bytes bytes = load(block + lane);
            const Mask is_crlf = hn::And(hn::Eq(bytes, broadcast('\r')),
                                         hn::Eq(load(block + lane + 1), broadcast('\n')));
            const Mask is_terminator = hn::Or(hn::Eq(bytes, broadcast('\n')), is_crlf);
            bits |= to_bitmask(hn::AndNot(is_terminator, find_unprintable(kTag, bytes))) << lane;
        }
        bitmap[offset / kBlockSize] = bits;
        any_bits |= bits;
    }
    return any_bits != 0;
}

bool has_ascii_keys(std::string_view text, const char* keys) {
    constexpr hn::CappedTag<std::int8_t, kMinComparedSize> kShortTag;
    constexpr std::size_t kShortLanes = hn::MaxLanes(kShortTag);
    auto differences = hn::Zero(kShortTag);
    for (std::size_t next = 0; next < text.size(); next += kShortLanes) {
        const std::size_t offset = std::min(next, text.size() - kShortLanes);
        const auto bytes =
            hn::LoadU(kShortTag, reinterpret_cast<const std::int8_t*>(text.data() + offset));
        const auto expected =
            hn::LoadU(kShortTag, reinterpret_cast<const std::int8_t*>(keys + offset));
        differences = hn::Or(hn::Or(differences, hn::Xor(map_to_keys(kShortTag, bytes), expected)),
                             hn::VecFromMask(kShortTag, find_unprintable(kShortTag, bytes)));
    }
    return hn::AllTrue(kShortTag, hn::Eq(differences, hn::Zero(kShortTag)));
}

SkipResult skip_lines(std::string_view text, std::size_t line_count) {
    if (line_count == 0) return {0, 0};
    std::size_t skipped_count = 0;
    bool is_non_blank = false;  // whether the current line has a non-whitespace byte
    BlockReader reader(text);
    for (std::size_t offset = 0; offset < text.size(); offset += kBlockSize) {
        const char* block = reader.get_block(offset);
        std::uint64_t newlines = 0;
        std::uint64_t non_whitespace = 0;
        for (std::size_t lane = 0; lane < kBlockSize; lane += kLanes) {
            const Bytes bytes = load(block + lane);
            newlines |= to_bitmask(hn::Eq(bytes, broadcast('\n'))) << lane;
            non_whitespace |=
                to_bitmask(hn::Gt(hn::Xor(bytes, broadcast(0x80)), broadcast(' ' ^ 0x80))) << lane;
        }
        // In this sum, a non-whitespace bit carries to the newline that ends its line.
        const std::uint64_t carried = ~newlines + non_whitespace + (is_non_blank ? 1 : 0);
        is_non_blank = ((non_whitespace | (~newlines & ~carried)) >> 63) != 0;
        std::uint64_t line_ends = carried & newlines;
        if (skipped_count + hwy::PopCount(line_ends) >= line_count) {
            while (++skipped_count < line_count) line_ends &= line_ends - 1;
            return {line_count, offset + hwy::Num0BitsBelowLS1Bit_Nonzero64(line_ends) + 1};
        }
        skipped_count += hwy::PopCount(line_ends);
    }
    return {skipped_count + (is_non_blank ? 1 : 0), text.size()};
}

bool match_probes(const char* keys, std::size_t block_count, const Probes& probes,
                  std::uint64_t* hits) {
    const auto [a, b, c, d] = probes;
    std::uint64_t any_hits = 0;
    for (std::size_t block = 0; block < block_count; ++block) {
        std::uint64_t bits = 0;
        for (std::size_t lane = 0; lane < kBlockSize; lane += kLanes) {
            const char* window = keys + block * kBlockSize + lane;
            const Bytes differences =
                hn::Or(hn::Or(hn::Xor(load(window + a.offset), broadcast(a.key)),
                              hn::Xor(load(window + b.offset), broadcast(b.key))),
                       hn::Or(hn::Xor(load(window + c.offset), broadcast(c.key)),
                              hn::Xor(load(window + d.offset), broadcast(d.key))));
            bits |= to_bitmask(hn::Eq(differences, broadcast(0))) << lane;
        }
        hits[block] = bits;
        any_hits |= bits;
    }
    return any_hits != 0;
}

constexpr Kernels kKernels = {scan, find_slow_path, has_ascii_keys, skip_lines, match_probes};

}  // namespace
}  // namespace ninekey::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ninekey {

// Highway's own dispatcher is in its shared library, which takes longer to load than most batch
// commands take to run.
const Kernels& select_kernels(InstructionSet instruction_set) {
    static constexpr DispatchTable<const Kernels> kBuilds = {
        &HWY_STATIC_DISPATCH(kKernels), HWY_CHOOSE_SSSE3(kKernels), HWY_CHOOSE_AVX2(kKernels),
        HWY_CHOOSE_AVX3(kKernels)};
    return select_build(kBuilds, instruction_set);
}

}  // namespace ninekey
#endif
