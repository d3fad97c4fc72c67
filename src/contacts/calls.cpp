// Call scores of a contact and of its numbers.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "ninekey/contact.hpp"

namespace ninekey {
namespace {

// The score is log2 of the sum of 2^(time / half-life) over all calls, so decay would subtract
// the same amount from every score, and can be omitted.
std::uint32_t add_call(std::uint32_t score, std::int64_t unix_seconds) {
    constexpr double kHalfLifeSeconds = 30 * 24 * 3600;
    constexpr double kFixedPointScale = 1 << 19;
    const double call_log2 =
        1 + static_cast<double>(std::max<std::int64_t>(unix_seconds, 0)) / kHalfLifeSeconds;
    const double previous_log2 = score / kFixedPointScale;
    const double sum = score == 0
                           ? call_log2
                           : std::max(call_log2, previous_log2) +
                                 std::log2(1 + std::exp2(-std::abs(call_log2 - previous_log2)));
    return static_cast<std::uint32_t>(std::min(sum * kFixedPointScale, double{UINT32_MAX}));
}

}  // namespace

void Contact::record_call(std::int64_t unix_seconds, std::size_t number_index) {
    call_score = add_call(call_score, unix_seconds);
    if (number_index < numbers.size())
        numbers[number_index].call_score = add_call(numbers[number_index].call_score, unix_seconds);
}

std::vector<std::size_t> Contact::rank_numbers() const {
    std::vector<std::size_t> indexes(numbers.size());
    std::iota(indexes.begin(), indexes.end(), 0);
    std::stable_sort(indexes.begin(), indexes.end(), [&](std::size_t left, std::size_t right) {
        return numbers[left].call_score > numbers[right].call_score;
    });
    return indexes;
}

}  // namespace ninekey
