// Compose mode under seeded random events, and its plans. tests/scenarios has the examples.
#include <gmock/gmock.h>

#include "engine/key_planner.hpp"
#include "engine/text_buffer.hpp"
#include "hosted/user_export.hpp"
#include "support/conversion_packs.hpp"
#include "support/random.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

class Composing : public testing::TestWithParam<ConversionSource (*)()> {
protected:
    ConversionSource source_ = GetParam()();
    std::string bytes_ = build_conversion_pack(source_);
    Pack pack_ = view_pack(bytes_);
};

void send_random_event(Random& random, TextBuffer& buffer, std::string_view word) {
    const std::size_t event = random.draw_integer(0, 40);
    if (event == 0) return buffer.cancel();
    if (event <= 3) return buffer.pick(random.draw_integer(0, 12));
    if (event == 4) return buffer.pick_syllable(random.draw_integer(0, 3));
    if (event == 5) return buffer.time_out();
    if (event == 6) return buffer.insert(word);
    if (event == 7) return buffer.paste("秘密");
    if (event <= 9) return static_cast<void>(buffer.hold(random.pick(std::string_view("*#<=5[]"))));
    buffer.press(random.pick(std::string_view("123456789012466446*<<>#^=[]")));
}

TEST_P(Composing, KeepsInvariantsUnderRandomEventsAndUnlearnsErasedText) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const OwnedUserModel user(pack_);
        TextBuffer buffer(pack_, user.model());
        const Session& session = buffer.session();
        for (std::size_t step = 0; step < 120; ++step) {
            send_random_event(random, buffer, source_.words[step % source_.words.size()].text);
            ASSERT_EQ(session.text_before(),
                      std::string_view(buffer.text().data(), buffer.pending().data()));
            ASSERT_EQ(buffer.pending().find_first_of("0123456789"), std::string::npos);
            ASSERT_THAT(export_user(user.model()), testing::Not(testing::HasSubstr("秘密")));
            if (const auto selected = session.selected()) {
                ASSERT_THAT(std::string(buffer.pending()),
                            testing::StartsWith(std::string(session.candidate(*selected).text())));
            }
            if (session.reading().text.empty() || session.selected() != 0) continue;
            ASSERT_EQ(buffer.pending(), session.candidate(0).text());
        }
        for (buffer.insert({}); !buffer.text_after().empty(); buffer.insert({})) buffer.press(']');
        for (int count = 0; count < 2000 && !buffer.text().empty(); ++count) buffer.press('<');
        ASSERT_EQ(buffer.text(), "");
        ASSERT_THAT(export_user(user.model()),
                    testing::MatchesRegex("ninekey user data 1\n(typed\n)?end\n"));
    }
}

TEST_P(Composing, CommitsOnlyTheStartOfAFullReading) {
    const OwnedUserModel user(pack_);
    TextBuffer buffer(pack_, user.model());
    for (int count = 0; count < 200; ++count) press_keys(buffer, "64");
    EXPECT_GE(count_characters(buffer.pending()), 20);
    EXPECT_GE(count_characters(buffer.text()), 100);
}

TEST_P(Composing, PlansTypeRandomMessagesExactly) {
    const OwnedUserModel planner_user(pack_);
    const OwnedUserModel user(pack_);
    KeyPlanner planner(pack_, planner_user.model());
    TextBuffer buffer(pack_, user.model());
    Random random(1);
    for (int count = 0; count < 12; ++count) {
        std::string text;
        for (int index = 0; index < 6; ++index) {
            const std::string& word =
                source_.words[random.draw_integer(0, source_.words.size() - 1)].text;
            text += word == "韓國" ? "" : word;
            text += random.draw_text({"", "", "", "", " ", "「", "?", "7", "ok", "Zq"}, 0, 1);
        }
        const KeyPlanner::Plan plan = planner.plan_message(text);
        buffer.reset();
        press_keys(buffer, plan.keys);
        ASSERT_EQ(buffer.text(), text) << plan.keys;
    }
}

INSTANTIATE_TEST_SUITE_P(Session, Composing,
                         testing::Values(make_chinese_source, make_japanese_source,
                                         make_korean_source));

}  // namespace
}  // namespace ninekey
