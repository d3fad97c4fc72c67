// Encodes a key sequence as one integer, for hash tables.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/bytes.hpp"

namespace ninekey {

/// Up to this many keys, equal codes mean equal sequences. Longer sequences are hashed.
inline constexpr std::size_t kMaxExactKeyCount = 16;

/// A bijection that mixes `code` into the high bits, which a table uses as its index.
[[nodiscard]] inline std::uint64_t hash_code(std::uint64_t code) {
    return (code ^ code >> 29) * 0xD6E8FEB86659FD93U;
}

/// At least kMaxExactKeyCount bytes must be readable at `keys.data()`, even if `keys` is shorter.
[[nodiscard, gnu::always_inline]] inline std::uint64_t encode_keys(std::string_view keys) {
    if (keys.size() > kMaxExactKeyCount) {
        // Keys differ only in their low four bits, so one multiplication hashes 16 of them.
        const auto pack = [&](std::size_t offset) {
            return load<std::uint64_t>(&keys[offset]) ^ load<std::uint64_t>(&keys[offset + 8]) << 4;
        };
        const std::size_t last_offset = keys.size() - 16;
        std::uint64_t hash = hash_code(keys.size() + pack(last_offset));
        for (std::size_t offset = 0; offset < last_offset; offset += 16)
            hash = hash_code(hash + pack(offset));
        // A hash has a zero first nibble and is nonzero, so it never equals an exact code.
        return (hash & ~std::uint64_t{0xF}) | 0x10;
    }

    // Four bits per key, never all zero.
    static constexpr std::array<std::uint8_t, 2 * kMaxExactKeyCount> kMasks = {
        15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15};
    const std::uint8_t* mask = &kMasks[kMaxExactKeyCount - keys.size()];
    return (~load<std::uint64_t>(keys.data()) & load<std::uint64_t>(mask)) |
           (~load<std::uint64_t>(keys.data() + 8) & load<std::uint64_t>(mask + 8)) << 4;
}

/// Whether `code` is shared by several sequences.
[[nodiscard]] inline bool is_hashed(std::uint64_t code) {
    return (code & 0x1F) == 0x10;
}

}  // namespace ninekey
