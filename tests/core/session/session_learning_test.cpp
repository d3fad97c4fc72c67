// What a session learns from text that the application inserts, pastes and deletes.
#include <gmock/gmock.h>

#include "hosted/user_export.hpp"
#include "session_fixture.hpp"
#include "support/random.hpp"

namespace ninekey {
namespace {

class SessionLearning : public SessionFixture {
protected:
    /// The lines of the export between its title and its end.
    [[nodiscard]] std::string get_history() const {
        const std::string text = export_user(user_.model());
        const std::size_t begin = text.find('\n') + 1;
        return text.substr(begin, text.rfind("\nend") - begin);
    }

    /// Returns the last preedit.
    static std::string press(Session& session, std::string_view keys) {
        std::string preedit;
        for (const char key : keys) preedit = session.press(key).preedit;
        return preedit;
    }
};

TEST_F(SessionLearning, UsesAPasteAsContextButKeepsNoneOfIt) {
    Session session = create_session();
    session.insert("well ");
    std::string text;
    for (int count = 0; count < 40'000; ++count) text += "zqxwv ";
    session.paste(text + "thank ");
    EXPECT_EQ(session.candidate(0).text(), "you");
    press(session, "9680");
    EXPECT_EQ(get_history(), "typed well <other> you");
}

TEST_F(SessionLearning, DoesNotLearnAnExternalWordThatBackspaceReopens) {
    for (const bool sentence : {false, true}) {
        user_.model().apply({Change::Kind::kClear, {}});
        Session session = create_session({.sentence = sentence});
        session.reset("ask zqxwv ");
        EXPECT_EQ(press(session, "<"), "zqxwv");
        press(session, "0669");
        session.commit();
        EXPECT_EQ(get_history(), "typed <other> now");
    }
}

TEST_F(SessionLearning, UnlearnsAWordThatAnotherKeyboardTurnsIntoASecret) {
    Session session = create_session();
    session.insert("use zqxwv");
    session.paste("#9");
    EXPECT_EQ(get_history(), "typed use <other>");
}

TEST_F(SessionLearning, KeepsNothingOfAVeryLongSecretOrLink) {
    for (const std::string_view start : {"pin7", "https://example.com/"}) {
        user_.model().apply({Change::Kind::kClear, {}});
        Session session = create_session();
        session.insert("see ");
        session.insert(start);
        for (int count = 0; count < 600; ++count) session.insert(count % 2 == 0 ? "," : "zqxwv");
        session.insert(" now");
        EXPECT_THAT(get_history(), testing::MatchesRegex("typed see( <other>){1,8} now"));
    }
}

TEST_F(SessionLearning, UnlearnsExactlyTheErasedTextOfVeryLongChunks) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        user_.model().apply({Change::Kind::kClear, {}});
        Session session = create_session();
        session.insert("keep this ");
        Random random(seed);
        for (int run = 0; run < 5; ++run) {
            const std::string text = random.draw_text({"é", "ab", ".", "7", "/", "no,"}, 1, 2);
            for (std::size_t count = random.draw_integer(1, 300); count > 0; --count) {
                if (session.text_before().size() < 4000) session.insert(text);
            }
            if (session.text_before().size() > 100) session.erase(random.draw_integer(0, 40));
        }
        while (session.text_before() != "keep this ") session.erase(1);
        EXPECT_EQ(get_history(), "typed keep this") << seed;
    }
}

TEST_F(SessionLearning, UnlearnsWhatTheApplicationErases) {
    Session session = create_session();
    session.insert("one zqxwv");
    session.paste(", é ");
    session.insert("two");
    EXPECT_EQ(session.erase(13).erase, 0);
    EXPECT_EQ(session.text_before(), "one");
    EXPECT_EQ(get_history(), "typed one");
}

TEST_F(SessionLearning, UnlearnsADeletedSelectionOnlyFromItsOwnMessages) {
    Session first = create_session();
    Session second = create_session();
    first.insert("call zqxwv now");
    first.reset();
    first.insert("bye");
    second.insert("I met zqxwv");
    first.unlearn("Zqxwv now met");
    EXPECT_EQ(get_history(), "typed call <other> <other>\ntyped bye\ntyped I met zqxwv");
}

TEST_F(SessionLearning, ContinuesItsMessageAfterALoad) {
    Session first = create_session();
    first.insert("one zqxwv ");
    create_session().insert("red zqxwv");
    std::vector<std::byte> bytes(user_.model().save({}));
    ASSERT_EQ(user_.model().save(bytes), bytes.size());
    ASSERT_TRUE(user_.model().load(bytes));
    first.erase(6);
    first.insert("two");
    EXPECT_EQ(get_history(), "typed red zqxwv\ntyped one two");
}

TEST_F(SessionLearning, CommitsTheCandidateThatWasShownWhenTheModelChanges) {
    Session session = create_session({.sentence = true});
    press(session, "837904663");
    const std::string displayed(session.candidate(1).text());
    user_.model().apply({Change::Kind::kAdd, "inoe"});
    user_.model().apply({Change::Kind::kBlock, session.candidate(0).text()});
    EXPECT_EQ(session.pick(1).commit, "Very " + displayed);
}

TEST_F(SessionLearning, FollowsTheOptionForCapitals) {
    Session session = create_session({.capitals = Session::Capitals::kNoSentenceStart});
    EXPECT_EQ(press(session, "733"), "see");
    EXPECT_EQ(press(session, "0566366"), "London");
    session = create_session({.capitals = Session::Capitals::kLowerCase});
    EXPECT_EQ(press(session, "566366"), "london");
    EXPECT_EQ(press(session, "#"), "London");
}

}  // namespace
}  // namespace ninekey
