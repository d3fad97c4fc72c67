#include "base/cpu_dispatch.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <span>
#include <vector>

namespace ninekey {
namespace {

int sum_values(std::span<const int> values, int initial) {
    return std::accumulate(values.begin(), values.end(), initial);
}

TEST(CpuDispatch, SelectsTheHighestBuildThatDoesNotExceedTheInstructionSet) {
    const char* const baseline = "baseline";
    const char* const avx2 = "avx2";
    const DispatchTable<const char* const> table = {&baseline, nullptr, &avx2, nullptr};
    EXPECT_STREQ(select_build(table, InstructionSet::kBaseline), baseline);
    EXPECT_STREQ(select_build(table, InstructionSet::kSsse3), baseline);
    EXPECT_STREQ(select_build(table, InstructionSet::kAvx2), avx2);
    EXPECT_STREQ(select_build(table, InstructionSet::kAvx512), avx2);
}

TEST(CpuDispatch, CallVectorizedForwardsArgumentsAndResult) {
    const std::vector<int> values(1001, 3);
    EXPECT_EQ(call_vectorized<sum_values>(std::span(values), 7), 3010);
}

}  // namespace
}  // namespace ninekey
