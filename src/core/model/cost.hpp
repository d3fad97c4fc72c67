// Negative log-probabilities in fixed point, so that rankings are identical on every processor.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numbers>

namespace ninekey {

/// -log2 of a probability, in 256ths of a bit.
using Cost = std::int32_t;

inline constexpr Cost kBit = 256;
inline constexpr Cost kImpossible = 1 << 24;

/// A pack quantizes a cost to one byte, in steps of this size.
inline constexpr Cost kCostStep = kBit / 8;

namespace detail {

/// For compile-time tables. Requires `|x| <= 20`.
constexpr double exp(double x) {
    double power = 1 + x / (1 << 30);
    for (int i = 0; i < 30; ++i) power *= power;
    return power;
}

/// For compile-time tables. Requires `1 <= value <= 2`.
constexpr Cost log2(double value) {
    Cost bits = 0;
    for (Cost step = kBit; step > 0; step /= 2) {
        if (value >= 2) {
            bits += step;
            value /= 2;
        }
        value *= value;
    }
    return bits;
}

}  // namespace detail

/// Returns log2(`count`) in cost units. Requires `count > 0`.
[[nodiscard]] inline Cost compute_log2(std::uint32_t count) {
    static constexpr auto kFractions = [] {
        std::array<std::uint8_t, 64> table{};
        for (unsigned i = 0; i < table.size(); ++i) {
            table[i] = static_cast<std::uint8_t>(detail::log2(1 + i / 64.0));
        }
        return table;
    }();
    const int leading_zeros = std::countl_zero(count | 1);
    const std::uint32_t mantissa = count << leading_zeros >> 25 & 63;  // 6 bits after the leading 1
    return (31 - leading_zeros) * kBit + kFractions[mantissa];
}

/// Returns the cost of the sum of the probabilities whose costs are `a` and `b`.
[[nodiscard]] inline Cost log_add(Cost a, Cost b) {
    constexpr Cost kStep = 16;
    static constexpr auto kCorrections = [] {
        std::array<std::uint8_t, 8 * kBit / kStep + 1> table{};
        for (unsigned i = 0; i < table.size(); ++i) {
            const double ratio = detail::exp(-std::numbers::ln2 * (i + 0.5) * kStep / kBit);
            table[i] = static_cast<std::uint8_t>(detail::log2(1 + ratio));
        }
        return table;
    }();
    const auto index = static_cast<std::size_t>((std::max(a, b) - std::min(a, b)) / kStep);
    return std::min(a, b) - kCorrections[std::min(index, kCorrections.size() - 1)];
}

}  // namespace ninekey
