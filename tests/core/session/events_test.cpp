// Typed events, keymaps, the fields of a candidate, and the context after Backspace.
#include <gmock/gmock.h>

#include "session_fixture.hpp"

namespace ninekey {
namespace {

class Events : public SessionFixture {
protected:
    static std::vector<std::string> list_candidates(const TextBuffer& buffer) {
        std::vector<std::string> texts(buffer.candidate_count());
        for (std::size_t index = 0; index < texts.size(); ++index)
            texts[index] = buffer.candidate(index).text();
        return texts;
    }
};

TEST_F(Events, TypeWithoutAKeymap) {
    Session session = create_session({.keymap = {}});
    EXPECT_FALSE(session.press('4').consumed);
    for (const KeyId key : {KeyId{4}, KeyId{6}, KeyId{6}, KeyId{3}}) session.press(key);
    EXPECT_EQ(session.perform(Action::kNextCandidate).preedit, "Home");
    EXPECT_EQ(session.perform(Action::kSpace).commit, "Home ");
    EXPECT_FALSE(session.press(KeyId{10}).consumed);
    EXPECT_FALSE(session.press(KeyId::kNone).consumed);
    EXPECT_FALSE(session.perform(Action::kNone).consumed);
}

TEST_F(Events, FollowTheKeymap) {
    constexpr std::array<KeyBinding, 3> kKeymap = {
        {{'j', KeyId{4}}, {'0', KeyId{6}}, {'\n', KeyId::kNone, Action::kSpace}}};
    Session session = create_session({.keymap = kKeymap});
    session.press('j');
    session.press('0');
    EXPECT_EQ(session.press('\n').commit, "In ");
    EXPECT_FALSE(session.press('*').consumed);
}

TEST_F(Events, GiveCandidatesAReadingAndAKeyCount) {
    Session session = create_session();
    for (const char key : std::string_view("4663")) session.press(key);
    const Candidate candidate = session.candidate(0);
    EXPECT_EQ(candidate.text(), "Good");
    EXPECT_EQ(candidate.reading(), "good");
    EXPECT_EQ(candidate.keys_consumed, 4);
}

TEST_F(Events, RestoreTheCandidatesAfterBackspace) {
    // Longer than the window from which a context is recomputed.
    const std::string keys =
        "93093680860843072750263084360930430567630280843073782872680639808606906398037436370263";
    for (const bool sentence : {false, true}) {
        TextBuffer buffer(pack_, user_.model(), {.sentence = sentence, .learn = false});
        press_keys(buffer, keys + "0");
        const auto expected = list_candidates(buffer);
        press_keys(buffer, "4663084308463<<<<<<<<<<<<<");
        ASSERT_THAT(buffer.text(), testing::EndsWith("and "));
        EXPECT_EQ(list_candidates(buffer), expected);
    }
}

TEST_F(Events, BackspaceThroughALongTextKeepsTheContext) {
    TextBuffer buffer(pack_, user_.model(), {.learn = false});
    for (int repetition = 0; repetition < 30; ++repetition)
        buffer.paste("and I want to thank you ");
    for (int check_count = 0; check_count < 30; buffer.press('<')) {
        if (!buffer.text().ends_with("thank ")) continue;
        EXPECT_EQ(buffer.candidate(0).text(), "you") << buffer.text().size();
        ++check_count;
    }
}

}  // namespace
}  // namespace ninekey
