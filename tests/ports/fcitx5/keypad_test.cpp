// The navigation keys, the long presses, and what the candidate window says about them.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "addon_fixture.hpp"

namespace ninekey {
namespace {

using fcitx::CapabilityFlag;

class Keypad : public Addon {};

TEST_F(Keypad, ArrowsLabelTheSideCandidates) {
    type_keys("4663");
    const std::vector<std::string> words = field->get_candidates();
    const std::vector<std::string> page = field->get_page();
    EXPECT_EQ(page.at(0), words.at(0));
    EXPECT_EQ(page.at(1), "←" + words.at(1));
    EXPECT_EQ(page.at(2), "→" + words.at(2));
    type_keys("****");
    EXPECT_TRUE(field->get_hint().contains("→: " + words.at(6)));
    type_keys("]");
    EXPECT_EQ(field->text, words.at(6) + ' ');
    EXPECT_TRUE(field->received_keys.empty());
}

TEST_F(Keypad, TheSpaceBarConfirmsAnAutomaticSpace) {
    type_keys("4663[");
    tap_key(FcitxKey_space);
    EXPECT_EQ(field->text, "Home ");
}

TEST_F(Keypad, ThePeriodRemovesAnAutomaticSpace) {
    type_keys("4663[");
    tap_key(FcitxKey_KP_Decimal);
    EXPECT_EQ(field->text, "Home.");
}

TEST_F(Keypad, ThePeriodMakesDigitsArrows) {
    type_keys("4663");
    send_key(FcitxKey_KP_Decimal, false);
    for (const auto key : {FcitxKey_KP_2, FcitxKey_KP_8, FcitxKey_KP_4}) tap_key(key);
    send_key(FcitxKey_KP_Decimal, true);
    type_keys("6397");
    tap_key(FcitxKey_KP_Decimal);
    EXPECT_EQ(field->get_displayed_text(), "Home news.");
}

TEST_F(Keypad, ArrowsWorkWithoutNumLock) {
    type_keys("4663");
    for (const auto key : {FcitxKey_KP_Down, FcitxKey_KP_Up, FcitxKey_KP_Left}) tap_key(key);
    EXPECT_EQ(field->get_displayed_text(), "Home ");
}

TEST_F(Keypad, SymbolsHaveDigitLabels) {
    type_keys(">");
    EXPECT_EQ(instance->inputMethodLabel(field.get()), "#?");
    EXPECT_EQ(field->get_page().at(4), "  5 $ € £");
    type_keys("1");
    EXPECT_EQ(field->get_page().at(9), "  0 ↵");
    EXPECT_TRUE(field->get_hint().contains("-: index"));
    tap_key(FcitxKey_Page_Down);
    field->inputPanel().candidateList()->candidate(0).select(field.get());
    EXPECT_EQ(field->text, "(");
}

TEST_F(Keypad, OtherKeysCloseTheSymbols) {
    for (const auto key : {FcitxKey_Escape, FcitxKey_BackSpace, FcitxKey_space}) {
        type_keys(">");
        tap_key(key);
        EXPECT_EQ(instance->inputMethodLabel(field.get()), "Ab");
    }
    EXPECT_EQ(field->received_keys, std::vector{FcitxKey_space});
}

TEST_F(Keypad, SpellModeSurvivesAChangeOfContext) {
    type_keys("_#");
    field->text = "See ";
    field->report_text();
    EXPECT_EQ(instance->inputMethodLabel(field.get()), "a…");
    type_keys("22");
    EXPECT_EQ(field->get_displayed_text(), "See b");
    EXPECT_TRUE(field->get_hint().starts_with("spell"));
}

TEST_F(Keypad, TheForgetNoticeSaysHowToUndo) {
    type_keys("4663_>");
    EXPECT_EQ(field->get_hint(), "Blocked “Good”. To undo: hold /, spell it, hold +");
    tap_key(FcitxKey_Escape);
    type_keys("_#4666>6663_>");
    EXPECT_EQ(field->get_hint(), "Unblocked “Good”");
    type_keys("0_#999977990979_>");
    EXPECT_EQ(field->get_hint(), "Forgot “zqx”. To undo: hold /, spell it, press 0");
}

TEST_F(Keypad, APrefixReplacesLongPressesIfHoldIsDisabled) {
    set_option("Hold", "False");
    type_keys("44");
    EXPECT_TRUE(field->get_hint().contains(". then /: spell"));
    for (const char* keys : {"*11", "5", "="}) {
        tap_key(FcitxKey_KP_Decimal);
        EXPECT_TRUE(field->get_hint().starts_with("long press"));
        type_keys(keys);
    }
    tap_key(FcitxKey_KP_Decimal);
    tap_key(FcitxKey_KP_Decimal);
    EXPECT_EQ(field->text, "Hi!5\n.");
}

TEST_F(Keypad, HintsNameTheKeysOfARemoteAndCanBeDisabled) {
    uses_remote = true;
    type_keys("44");
    EXPECT_TRUE(field->get_hint().contains("hold #: spell"));
    set_option("Hints", "False");
    type_keys("44");
    EXPECT_EQ(field->get_hint(), "");
    type_keys("#");
    EXPECT_EQ(field->get_hint(), "shift");
}

TEST_F(Keypad, NavigationKeysAreNotDelayedAfterOtherKeys) {
    type_keys("44");
    tap_key(FcitxKey_x);
    for (const auto key : {FcitxKey_Left, FcitxKey_KP_Enter, FcitxKey_KP_Enter})
        send_key(key, false);
    EXPECT_EQ(field->received_keys,
              (std::vector{FcitxKey_x, FcitxKey_Left, FcitxKey_KP_Enter, FcitxKey_KP_Enter}));
}

TEST_F(Keypad, ANumberFieldGetsTheSignsOfTheNumberPad) {
    open_field(kDefaultFlags | CapabilityFlag::Number);
    type_keys(">4<1#2");
    EXPECT_EQ(field->text, "+4-1/2");
}

}  // namespace
}  // namespace ninekey
