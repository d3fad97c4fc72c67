#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>

namespace ninekey {

/// A stable sort of a vector by the unsigned `get_key(item)`, in linear time. Digits that all keys
/// share cost nothing, so small or equal keys take one pass or none. `scratch` is overwritten.
template <class Vector, class GetKey>
void radix_sort(Vector& items, Vector& scratch, GetKey get_key) {
    constexpr unsigned kDigitBits = 11;
    constexpr std::uint64_t kDigitMask = (1U << kDigitBits) - 1;

    std::uint64_t varying_bits = 0;
    for (const auto& item : items) varying_bits |= get_key(item) ^ get_key(items.front());

    for (unsigned shift = 0; shift < 64; shift += kDigitBits) {
        if ((varying_bits >> shift & kDigitMask) == 0) continue;
        const auto get_digit = [&](const auto& item) {
            return std::uint64_t{get_key(item)} >> shift & kDigitMask;
        };
        std::array<std::size_t, kDigitMask + 1> offsets{};
        for (const auto& item : items) ++offsets[get_digit(item)];
        std::exclusive_scan(offsets.begin(), offsets.end(), offsets.begin(), std::size_t{0});
        scratch.resize(items.size());
        for (const auto& item : items) scratch[offsets[get_digit(item)]++] = item;
        items.swap(scratch);
    }
}

}  // namespace ninekey
