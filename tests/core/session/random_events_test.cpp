// A session's invariants under seeded random events.
#include <gmock/gmock.h>

#include "base/utf8.hpp"
#include "engine/text_buffer.hpp"
#include "hosted/user_export.hpp"
#include "support/packs.hpp"
#include "support/random.hpp"

namespace ninekey {
namespace {

/// A text field that is independent of the engine, and applies each result.
struct Field {
    void apply(const Session::Result& result) {
        for (std::size_t remaining = result.erase; remaining > 0; --remaining) {
            while ((committed.back() & 0xC0) == 0x80) committed.pop_back();
            committed.pop_back();
        }
        committed += result.commit;
        preedit = result.preedit;
    }

    std::string committed;
    std::string preedit;
};

void send_random_event(Random& random, Session& session, Field& field) {
    const std::size_t event = random.draw_integer(0, 60);
    const std::string text = random.draw_text({"é", " ", "'", "a", "7", ".", "😀"}, 0, 4);
    if (event == 0) return field.apply(session.cancel());
    if (event == 1) return field.apply(session.pick(random.draw_integer(0, 9)));
    if (event == 2) return field.apply(session.time_out());
    if (event == 3) return field.apply(session.hold('5'));
    if (event == 7) return field.apply(session.hold(random.pick(std::string_view("*#<="))));
    if (event == 4) {
        field.apply(session.insert(text));
        field.committed += text;
        return;
    }
    if (event == 5) {
        field.apply(session.paste("zqÿé" + text));
        field.committed += "zqÿé" + text;
        return;
    }
    if (event == 6) {
        field.apply(session.erase(text.size()));
        field.committed.resize(utf8::drop_last(field.committed, text.size()).size());
        return;
    }
    field.apply(
        session.press(random.pick(std::string_view("234566789466346630001111***<<<>#^=[]"))));
}

TEST(Session, KeepsInvariantsUnderRandomEventsAndUnlearnsErasedText) {
    const Input english(NINEKEY_PACKS "/en.pack");
    const Pack pack = view_pack(english.bytes());
    for (unsigned seed = 0; seed < 150; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const OwnedUserModel user(pack);
        const Session::Options options = {.sentence = seed % 2 == 0};
        const HeapBuffer memory(Session::memory_needed(pack, options));
        Session session = Session::create(pack, user.model(), options, memory.bytes()).value();
        Field field;
        for (int step = 0; step < 100; ++step) {
            send_random_event(random, session, field);
            ASSERT_EQ(session.text_before(), field.committed);
            ASSERT_EQ(field.preedit.find_first_of("0123456789"), std::string::npos);
            ASSERT_THAT(export_user(user.model()), testing::Not(testing::HasSubstr("qÿ")));
            if (const auto selected = session.selected()) {
                ASSERT_THAT(field.preedit,
                            testing::EndsWith(std::string(session.candidate(*selected).text())));
            }
        }
        for (std::size_t remaining = 2 * (field.committed + field.preedit).size() + 40;
             remaining > 0; --remaining)
            field.apply(session.press('<'));
        ASSERT_EQ(field.committed + field.preedit, "");
        ASSERT_THAT(export_user(user.model()),
                    testing::MatchesRegex("ninekey user data 1\n(typed\n)?end\n"));
    }
}

TEST(Session, LearnsOnlyTheFinalTextWhereverTheCursorHasBeen) {
    const Input english(NINEKEY_PACKS "/en.pack");
    const Pack pack = view_pack(english.bytes());
    for (unsigned seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const OwnedUserModel user(pack);
        TextBuffer buffer(pack, user.model(), {.sentence = seed % 2 == 0});
        for (int step = 0; step < 60; ++step) {
            const std::string word =
                random.draw_text({"good ", "news", ", ", "👍🏽", "a_1 "}, 0, 2);
            buffer.insert(word);
            press_keys(buffer, random.draw_text({"[", "[", "_[", "]", "_]"}, 0, 4));
            buffer.insert({});
            press_keys(buffer, random.draw_text({"<"}, 0, 2));
            buffer.insert({});
        }
        const std::string text(buffer.text());
        buffer.reset();

        // A guess that Backspace has produced is stored as a token with no text.
        const auto count_tokens = [](const OwnedUserModel& model) {
            return std::ranges::count(export_user(model.model()), ' ');
        };
        const OwnedUserModel expected_user(pack);
        TextBuffer(pack, expected_user.model()).insert(text);
        EXPECT_EQ(count_tokens(user), count_tokens(expected_user)) << text;
    }
}

}  // namespace
}  // namespace ninekey
