// A plan must type exactly its text.
#include "engine/key_planner.hpp"

#include <gtest/gtest.h>

#include "core/session/session_fixture.hpp"
#include "support/random.hpp"

namespace ninekey {
namespace {

class Planner : public SessionFixture {
protected:
    /// Types the plan with a second model, which has seen the same messages.
    std::string replay(std::string_view keys) {
        buffer_.reset();
        press_keys(buffer_, keys);
        return std::string(buffer_.text());
    }

    OwnedUserModel planner_user_{pack_};
    KeyPlanner planner_{pack_, planner_user_.model()};
    TextBuffer buffer_{pack_, user_.model()};
};

TEST_F(Planner, TypesRandomMessagesExactly) {
    Random random(1);
    for (int count = 0; count < 40; ++count) {
        const std::string text = random.draw_text(
            {" ", " ", " ", "the", "Good", "HOME", "zq", "Xw", "é", "7",  "1234567", ".",
             ",", "?", "'", "'s",  "-",    "(",    "\"", ":)", "€", "\n", "@"},
            0, 12);
        const KeyPlanner::Plan plan = planner_.plan_message(text);
        EXPECT_TRUE(plan.skipped_characters.empty()) << text;
        ASSERT_EQ(replay(plan.keys), text) << plan.keys;
    }
}

TEST_F(Planner, ReachesEveryAsciiSymbolInFourPresses) {
    for (char symbol = '\n'; symbol <= '~';
         symbol = symbol == '\n' ? '!' : static_cast<char>(symbol + 1)) {
        if (std::isalnum(symbol) != 0) continue;
        const std::string text(1, symbol);
        const std::string keys = planner_.plan_message(text).keys;
        EXPECT_LE(keys.size(), 4) << text;
        EXPECT_EQ(replay(keys), text);
    }
}

TEST_F(Planner, TakesFewerPressesThanCharacters) {
    const std::string_view text = "I think that we should talk about something else tomorrow";
    EXPECT_LT(planner_.plan_message(text).keys.size(), text.size() * 2 / 3);
}

TEST_F(Planner, SkipsOnlyTheCharactersThatNoKeyTypes) {
    const KeyPlanner::Plan plan = planner_.plan_message("Hi 你好 there\t");
    EXPECT_EQ(plan.skipped_characters, U"你好\t");
    EXPECT_EQ(replay(plan.keys), "Hi  there");
}

}  // namespace
}  // namespace ninekey
