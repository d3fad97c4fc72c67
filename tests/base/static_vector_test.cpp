#include "base/static_vector.hpp"

#include <gmock/gmock.h>

#include <vector>

namespace ninekey {
namespace {

using testing::ElementsAre;

TEST(StaticVectorDeathTest, PushBackAbortsOnAFullVector) {
    StaticVector<int, 1> items;
    items.push_back(1);
    EXPECT_DEATH(items.push_back(2), "");
}

TEST(StaticVector, InsertTopKKeepsTheSmallestItemsInStableOrder) {
    StaticVector<int, 3> items;
    for (const int item : {30, 21, 40, 10, 20, 22})
        items.insert_top_k(item, [](int left, int right) { return left / 10 < right / 10; });
    EXPECT_THAT(std::vector(items.begin(), items.end()), ElementsAre(10, 21, 20));
}

}  // namespace
}  // namespace ninekey
