// Changes to committed text, and the cases in which the client's text must stay untouched.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "addon_fixture.hpp"

namespace ninekey {
namespace {

using fcitx::CapabilityFlag;

class Editing : public Addon {
protected:
    void set_text(const std::string& text) const {
        field->text = text;
        field->report_text();
    }
};

TEST_F(Editing, MovingShowsCandidatesAndDeletesNothing) {
    type_keys("4663063970_[_[");
    EXPECT_EQ(field->text, "Good");
    EXPECT_EQ(field->get_page().at(1), "Home");
    EXPECT_TRUE(field->get_hint().starts_with("*: change word"));
    type_keys("[");
    EXPECT_TRUE(field->get_candidates().empty());
    type_keys("]]^");
    EXPECT_EQ(field->get_displayed_text(), "Good news ");
    EXPECT_EQ(field->deletion_count, 0);
}

TEST_F(Editing, KeysChangeTheWordAtTheCursor) {
    for (const auto& [keys, expected] : {std::pair("*", "Home news "),
                                         {"7", "Goods news "},
                                         {"[[*", "Home news "},
                                         {"[<", "God news "},
                                         {"1*", "Good, news "},
                                         {"_<", " news "},
                                         {"=", "Good news "}}) {
        set_option("Learn", "False");
        open_field();
        type_keys("4663063970_[_[");
        type_keys(keys);
        EXPECT_EQ(field->get_displayed_text(), expected) << keys;
        EXPECT_FALSE(std::ranges::contains(field->received_keys, FcitxKey_KP_Enter));
    }
}

TEST_F(Editing, AClickPicksACandidateOfTheWordAtTheCursor) {
    type_keys("46630[");
    field->inputPanel().candidateList()->candidate(1).select(field.get());
    EXPECT_EQ(field->get_displayed_text(), "Home ");
}

TEST_F(Editing, EscapeRestoresTheWordAtTheCursor) {
    type_keys("46630[*7");
    tap_key(FcitxKey_Escape);
    EXPECT_EQ(field->text, "Good");
    EXPECT_EQ(field->preedit, "");
}

TEST_F(Editing, KeyboardNavigationReopensNothingUntilAKeypadKey) {
    set_text("goods ");
    tap_key(FcitxKey_Left);
    EXPECT_TRUE(field->get_candidates().empty());
    tap_key(FcitxKey_BackSpace);
    tap_key(FcitxKey_Right);
    tap_key(FcitxKey_Left);
    EXPECT_EQ(field->deletion_count, 0);
    type_keys("*");
    EXPECT_EQ(field->get_displayed_text(), "home ");
}

TEST_F(Editing, AnotherInputMethodShowsNoCandidates) {
    type_keys("46630");
    instance->deactivate();
    tap_key(FcitxKey_Left);
    EXPECT_EQ(field->text, "Good");
    EXPECT_TRUE(field->get_candidates().empty());
}

TEST_F(Editing, NoWordIsReopenedDuringASelection) {
    type_keys("46630[");
    field->surroundingText().setText("Good news", 9, 4);
    field->updateSurroundingText();
    delays_reports = true;
    type_keys("*[*");
    EXPECT_EQ(field->deletion_count, 0);
}

TEST_F(Editing, NoWordIsReopenedIfTheMoveIsNotReported) {
    type_keys("46630");
    delays_reports = true;
    type_keys("[*0");
    wait_until([this] { return field->get_displayed_text() == "Good  "; });
    EXPECT_EQ(field->deletion_count, 0);
}

TEST_F(Editing, KeysWaitForALateReportOfTheMove) {
    type_keys("46630");
    delays_reports = true;
    type_keys("[*");
    EXPECT_EQ(field->deletion_count, 0);
    field->report_text();
    EXPECT_EQ(field->get_displayed_text(), "Home ");
}

TEST_F(Editing, ARejectedSideCandidateIsNotErased) {
    type_keys("4404663");
    delays_reports = true;
    type_keys("[");
    field->text = "Hi ";
    type_keys("1");
    wait_until([this] { return !field->preedit.empty(); });
    EXPECT_EQ(field->get_displayed_text(), "Hi .");
}

TEST_F(Editing, AHeldMinusErasesOnlyAnUnreportedSelection) {
    type_keys("7330968086667769");
    type_keys("=");
    field->selected_bytes = 3;
    type_keys("_<");
    EXPECT_EQ(field->text, "See you tomor");
}

TEST_F(Editing, AHeldMinusRepeatsByWordAndBackspaceByCharacter) {
    set_text("one two three four");
    send_key(FcitxKey_KP_Subtract, false);
    send_key(FcitxKey_KP_Subtract, true);
    send_key(FcitxKey_KP_Subtract, false);
    wait_until([this] {
        send_key(FcitxKey_KP_Subtract, false, fcitx::KeyState::Repeat);
        return field->text == "one two ";
    });
    send_key(FcitxKey_KP_Subtract, true);
    for (int count = 0; count < 3; ++count)
        send_key(FcitxKey_BackSpace, false, fcitx::KeyState::Repeat);
    EXPECT_EQ(field->text, "one t");
}

// TextField fails a test that asks a client without surrounding text for a deletion.
TEST_F(Editing, ATerminalNeverReceivesARemovedAutomaticSpace) {
    set_option("Learn", "False");
    for (const auto& [keys, expected] : {std::pair("4663[1", "home."),
                                         {"4663[17", "home's"},
                                         {"4663[>22", "home)"},
                                         {"4663[=", "home"},
                                         {"4663[<", "home"},
                                         {"4663[01", "home ."},
                                         {"4663[6397", "home news"},
                                         {"44=4663[1", "hihome."}}) {
        open_field(CapabilityFlag::Preedit);
        type_keys(keys);
        EXPECT_EQ(field->get_displayed_text(), expected) << keys;
        EXPECT_TRUE(field->received_keys.empty()) << keys;
    }
}

TEST_F(Editing, WithheldTextIsCommittedOnceWhenTheFocusMoves) {
    for (const auto flag : {CapabilityFlag::Preedit, CapabilityFlag::NoFlag}) {
        open_field(flag);
        type_keys("4663[");
        field->focusOut();
        field->focusIn();
        type_keys("1");
        tap_key(FcitxKey_x);
        EXPECT_EQ(field->get_displayed_text(), "home .x");
    }
}

TEST_F(Editing, ATerminalLosesOnlyTheWordThatWasTyped) {
    open_field(CapabilityFlag::Preedit);
    field->text = "$ ";
    type_keys("44046630_<");
    EXPECT_EQ(field->text, "$ hi ");
    type_keys("_<");
    EXPECT_EQ(field->text, "$ ");
}

TEST_F(Editing, ATerminalErasesAWholeGraphemeCluster) {
    open_field(CapabilityFlag::Preedit);
    type_keys("440>0");
    std::vector<std::string> emoji;
    const auto is_composite = [](const std::string& text) { return text.size() > 4; };
    for (int page = 0; page < 100; ++page, type_keys("*")) {
        emoji = field->get_candidates();
        if (std::ranges::any_of(emoji, is_composite)) break;
    }
    const auto found = std::ranges::find_if(emoji, is_composite);
    ASSERT_NE(found, emoji.end());
    type_keys(std::to_string((found - emoji.begin() + 1) % 10));
    EXPECT_EQ(field->get_displayed_text(), "hi " + *found);
    type_keys("<");
    EXPECT_EQ(field->get_displayed_text(), "hi ");
}

TEST_F(Editing, ArrowsInATerminalOnlyMove) {
    open_field(CapabilityFlag::Preedit);
    type_keys("46630[[]7");
    EXPECT_EQ(field->received_keys, (std::vector{FcitxKey_Left, FcitxKey_Left, FcitxKey_Right}));
    EXPECT_EQ(field->text, "good");
}

}  // namespace
}  // namespace ninekey
