#include <fcitx/inputpanel.h>
#include <gtest/gtest.h>

#include "addon_fixture.hpp"

namespace ninekey {
namespace {

using namespace std::chrono_literals;
using fcitx::CapabilityFlag;

constexpr int kRemoteZero = 0x10081200;  // XF86Numeric0, followed by the other digits and star

TEST_F(Addon, OtherKeysCommitTheWordAndPassThrough) {
    type_keys("43556");
    tap_key(FcitxKey_comma);
    tap_key(FcitxKey_space);
    tap_key(FcitxKey_5);
    send_key(FcitxKey_KP_2, false, fcitx::KeyState::Ctrl);
    EXPECT_EQ(field->text, "Hello, 5");
    EXPECT_EQ(field->received_keys.size(), 4);
    EXPECT_TRUE(field->get_candidates().empty());
}

TEST_F(Addon, EnterCommitsThePreeditAndIsOtherwiseForwarded) {
    type_keys("43556");
    tap_key(FcitxKey_KP_Enter);
    EXPECT_EQ(field->text, "Hello");
    tap_key(FcitxKey_KP_Enter);
    EXPECT_EQ(field->received_keys, std::vector{FcitxKey_KP_Enter});
}

TEST_F(Addon, ArrowAndPageKeysSelectCandidates) {
    type_keys("4663");
    const std::vector<std::string> words = field->get_candidates();
    tap_key(FcitxKey_Page_Down);
    tap_key(FcitxKey_Down);
    EXPECT_EQ(field->preedit, words.at(7));
    EXPECT_EQ(field->inputPanel().candidateList()->cursorIndex(), 1);
    tap_key(FcitxKey_Page_Up);
    tap_key(FcitxKey_Up);
    EXPECT_EQ(field->preedit, words.back());
}

TEST_F(Addon, SettingsRemapKeys) {
    set_option("TopRow", "1 2 3");
    type_keys("495560");
    set_option("NumberRow", "True");
    for (const auto key : {FcitxKey_9, FcitxKey_6, FcitxKey_8}) tap_key(key);
    EXPECT_EQ(field->get_displayed_text(), "Hello you");
}

TEST_F(Addon, AcceptsRemoteControlKeys) {
    for (const int key : {4, 6, 6, 3, 10}) tap_key(static_cast<fcitx::KeySym>(kRemoteZero + key));
    EXPECT_EQ(field->get_displayed_text(), "Home");
}

TEST_F(Addon, OverlappingKeysKeepTheirOrder) {
    send_key(FcitxKey_KP_9, false);
    send_key(FcitxKey_KP_3, false);
    send_key(FcitxKey_KP_9, true);
    send_key(FcitxKey_KP_3, true);
    EXPECT_EQ(field->get_displayed_text(), "We");
}

TEST_F(Addon, MatchesAReleaseWithADifferentKeysym) {
    constexpr int kCode = 83;
    for (const auto symbol : {FcitxKey_KP_4, FcitxKey_KP_Left}) {
        fcitx::KeyEvent event(field.get(), fcitx::Key(symbol, fcitx::KeyStates(), kCode),
                              symbol == FcitxKey_KP_Left);
        field->keyEvent(event);
    }
    tap_key(FcitxKey_Num_Lock);
    EXPECT_EQ(field->preedit, "I");
}

TEST_F(Addon, AHeldKeyTypesItsDigitOnce) {
    send_key(FcitxKey_KP_7, false);
    run_event_loop(600ms);
    send_key(FcitxKey_KP_7, false);
    send_key(FcitxKey_KP_7, true, fcitx::KeyState::Repeat);
    send_key(FcitxKey_KP_7, false, fcitx::KeyState::Repeat);
    send_key(FcitxKey_KP_7, true);
    EXPECT_EQ(field->get_displayed_text(), "7");
}

TEST_F(Addon, UnflaggedAutoRepeatTypesTheDigitOnce) {
    for (const int repeat_delay_ms : {200, 660}) {
        open_field();
        send_timed_key(FcitxKey_KP_7, false, 1000);
        for (int time_ms = 1000 + repeat_delay_ms; time_ms < 2000; time_ms += 40) {
            send_timed_key(FcitxKey_KP_7, true, time_ms);
            send_timed_key(FcitxKey_KP_7, false, time_ms);
        }
        send_timed_key(FcitxKey_KP_7, true, 2000);
        EXPECT_EQ(field->get_displayed_text(), "7") << repeat_delay_ms;
    }
}

TEST_F(Addon, SlowTapsTypeLetters) {
    for (const int time_ms : {1000, 1400}) {
        send_timed_key(FcitxKey_KP_6, false, time_ms);
        send_timed_key(FcitxKey_KP_6, true, time_ms + 300);
    }
    wait_until([this] { return field->preedit.size() == 2; });
    EXPECT_EQ(field->text, "");
}

TEST_F(Addon, AClientWithoutReleasesTypesLetters) {
    send_key(FcitxKey_KP_7, false);
    wait_until([this] { return !field->get_displayed_text().empty(); });
    for (int count = 0; count < 2; ++count) send_key(FcitxKey_KP_3, false, fcitx::KeyState::Repeat);
    EXPECT_EQ(field->get_displayed_text(), "See");
}

TEST_F(Addon, TypesOnPressIfHoldIsDisabled) {
    set_option("Hold", "False");
    for (const auto key : {FcitxKey_KP_7, FcitxKey_KP_3, FcitxKey_KP_3}) send_key(key, false);
    EXPECT_EQ(field->get_displayed_text(), "See");
}

TEST_F(Addon, ATimeoutEndsAMultiTapLetter) {
    type_keys("###22");
    EXPECT_EQ(instance->inputMethodLabel(field.get()), "a·b");
    run_event_loop(1100ms);
    type_keys("2");
    EXPECT_EQ(field->get_displayed_text(), "Ba");
}

TEST_F(Addon, FocusOutCommitsThePreeditOnce) {
    for (const fcitx::CapabilityFlags flags :
         {kDefaultFlags, fcitx::CapabilityFlags(),
          kDefaultFlags | CapabilityFlag::ClientUnfocusCommit}) {
        open_field(flags);
        type_keys("43556");
        if (flags.test(CapabilityFlag::ClientUnfocusCommit))
            field->text += std::exchange(field->preedit, "");
        field->focusOut();
        field->focusIn();
        EXPECT_EQ(field->get_displayed_text(),
                  flags.test(CapabilityFlag::Preedit) ? "Hello" : "hello");
    }
}

TEST_F(Addon, DeactivationCommitsThePreeditOnce) {
    type_keys("43556");
    instance->deactivate();
    EXPECT_EQ(field->text, "Hello");
    EXPECT_EQ(field->preedit, "");
}

TEST_F(Addon, DiscardsAPressedKeyWhenItsFieldIsDestroyed) {
    send_key(FcitxKey_KP_4, false);
    field.reset();
    open_field();
    run_event_loop(600ms);
    EXPECT_EQ(field->get_displayed_text(), "");
}

TEST_F(Addon, LateReportsChangeNothing) {
    delays_reports = true;
    type_keys("733096808666776910<<");
    EXPECT_EQ(field->get_displayed_text(), "See you tomorrow");
}

TEST_F(Addon, UsesTextThatTheApplicationChangedAsContext) {
    type_keys("435560");
    field->text = "I want to go ";
    field->report_text();
    type_keys("4663");
    EXPECT_EQ(field->get_displayed_text(), "I want to go home");
}

TEST_F(Addon, FindsTheCursorInALongText) {
    for (const int repeat_count : {30, 77, 78, 79, 80, 1000}) {
        open_field();
        delays_reports = true;
        std::string text;
        for (int index = 0; index < repeat_count; ++index) text += "é漢😀";
        const auto cursor = static_cast<unsigned>(3 * repeat_count + 2);
        field->surroundingText().setText(text + ". " + std::string(300, 'x'), cursor, cursor);
        field->updateSurroundingText();
        type_keys("43556");
        EXPECT_EQ(field->preedit, "Hello") << repeat_count;
    }
}

TEST_F(Addon, BackspaceReopensOnlyTextThatWasJustCommitted) {
    type_keys("46630<");
    EXPECT_EQ(field->preedit, "Good");
    type_keys("0");
    tap_key(FcitxKey_End);
    tap_key(FcitxKey_BackSpace);
    EXPECT_EQ(field->text, "Good");
    EXPECT_EQ(field->preedit, "");
}

TEST_F(Addon, ResetCommitsThePreeditOnce) {
    for (const bool client_commits : {false, true}) {
        open_field();
        type_keys("43556");
        if (client_commits) field->text = std::exchange(field->preedit, "");
        field->reset();
        field->report_text();
        type_keys("0");
        EXPECT_EQ(field->get_displayed_text(), "Hello ") << client_commits;
    }
}

TEST_F(Addon, PasswordFieldsGetMultiTapLetters) {
    open_field(kDefaultFlags | CapabilityFlag::Password);
    type_keys("4663");
    EXPECT_EQ(field->get_displayed_text(), "gnd");
    EXPECT_TRUE(field->get_candidates().empty());
}

TEST_F(Addon, DoesNotReopenARejectedWord) {
    type_keys("43556096753");
    delays_reports = true;
    type_keys("0");
    field->text = "Hello ";
    field->report_text();
    tap_key(FcitxKey_BackSpace);
    EXPECT_EQ(field->get_displayed_text(), "Hello");
}

TEST_F(Addon, ForwardsBackspaceWithoutSurroundingText) {
    open_field(CapabilityFlag::Preedit);
    type_keys("4355610<<096753");
    EXPECT_EQ(field->get_displayed_text(), "hello world");
    EXPECT_EQ(field->received_keys, std::vector(2, FcitxKey_BackSpace));
}

TEST_F(Addon, NumberFieldsGetDigits) {
    open_field(kDefaultFlags | CapabilityFlag::Number);
    type_keys("4663");
    tap_key(static_cast<fcitx::KeySym>(kRemoteZero + 5));
    EXPECT_EQ(field->text, "46635");
}

TEST_F(Addon, ReportsAMissingLanguage) {
    set_option("Languages", "xx");
    type_keys("4");
    EXPECT_EQ(field->text, "4");
    EXPECT_TRUE(field->inputPanel().auxUp().toString().contains("xx"));
}

}  // namespace
}  // namespace ninekey
