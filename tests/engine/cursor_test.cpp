// The cursor of a TextBuffer, and what is learned as it moves.
#include <gmock/gmock.h>

#include "core/session/session_fixture.hpp"
#include "hosted/user_export.hpp"

namespace ninekey {
namespace {

using testing::HasSubstr;
using testing::Not;

class Cursor : public SessionFixture {
protected:
    /// Returns the text, with the preedit in brackets at the cursor.
    std::string type(std::string_view keys) {
        press_keys(buffer_, keys);
        const std::string_view text = buffer_.text();
        const std::size_t offset =
            text.size() - buffer_.text_after().size() - buffer_.pending().size();
        return std::string(text.substr(0, offset)) + '[' + std::string(buffer_.pending()) + ']' +
               std::string(buffer_.text_after());
    }

    TextBuffer buffer_{pack_, user_.model()};
};

TEST_F(Cursor, ReopensTheWordThatEndsAtIt) {
    EXPECT_EQ(type("466306397=[[[["), "Good []news");
    EXPECT_EQ(type("["), "[Good] news");
    EXPECT_EQ(type("*"), "[Home] news");
    EXPECT_EQ(type("]"), "Home []news");
    EXPECT_EQ(type("_]72737"), "Home [newspaper]");
}

TEST_F(Cursor, StopsAtBothEnds) {
    EXPECT_EQ(type("440]]"), "Hi []");
    EXPECT_EQ(type("[[[[[["), "[]Hi ");
    EXPECT_EQ(type("<640"), "Oh []Hi ");
}

TEST_F(Cursor, StepsOverGraphemeClusters) {
    buffer_.insert("a🇩🇪👍🏽 ");
    EXPECT_EQ(type("[["), "a🇩🇪[]👍🏽 ");
    EXPECT_EQ(type("["), "[a]🇩🇪👍🏽 ");
    EXPECT_EQ(type("]]"), "a🇩🇪👍🏽[] ");
}

TEST_F(Cursor, EditsSingleLettersInsideAWord) {
    buffer_.insert("tomorrow don't");
    EXPECT_EQ(type("[["), "tomorrow don[]'t");
    EXPECT_EQ(type("_[[[[<"), "tomo[]row don't");
    EXPECT_EQ(type("*").find("[] don't"), std::string::npos);
    EXPECT_THAT(type(""), testing::EndsWith("] don't"));
}

TEST_F(Cursor, LeavesTheFinalTextInTheHistory) {
    buffer_.insert("very good news from Zqxwv");
    buffer_.paste(" Pasted words");
    type("_[_[_[_[_[_<_#44666>633=_]_]_]_]_[");
    EXPECT_EQ(buffer_.text(), "very home news from Zqxwv Pasted words");
    buffer_.reset();
    EXPECT_THAT(export_user(user_.model()), HasSubstr("typed very home news from Zqxwv\n"));
}

TEST_F(Cursor, NeverLearnsPartOfASecret) {
    buffer_.insert("use Tiger_Lily#2024");
    EXPECT_EQ(type("[[[[[[[[[[["), "use Tige[]r_Lily#2024");
    EXPECT_THAT(export_user(user_.model()), Not(HasSubstr("Tig")));
}

TEST_F(Cursor, CrossesATextThatExceedsTheSessionsCapacity) {
    std::string text;
    for (int count = 0; count < 1000; ++count) text += "good news ";
    buffer_.insert(text);
    for (int count = 0; count < 2000; ++count) press_keys(buffer_, "_[");
    EXPECT_THAT(type("*"), testing::StartsWith("[home] news good"));
    for (int count = 0; count < 2000; ++count) press_keys(buffer_, "_]");
    EXPECT_EQ(type(""), "home" + text.substr(4) + "[]");
}

}  // namespace
}  // namespace ninekey
