#include "batch/lookup/sort_lines.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "ninekey/keypad.hpp"
#include "support/random.hpp"

namespace ninekey {
namespace {

TEST(SortLines, MatchesStdSortForAnyRunSize) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        Random random(seed);
        std::vector<std::string> lines(random.draw_integer(1, 80));
        std::string text;
        for (std::string& line : lines) {
            line = random.draw_text({"a", "b", "B", "é"}, 1, random.draw_one_in(10) ? 60 : 4);
            text += line + '\n';
        }
        sort_lines(text, random.draw_integer(1, 100));
        std::ranges::sort(lines, alphabetical);
        std::string expected;
        for (const std::string& line : lines) expected += line + '\n';
        ASSERT_EQ(text, expected) << "seed " << seed;
    }
}

}  // namespace
}  // namespace ninekey
