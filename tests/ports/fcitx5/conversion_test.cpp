// Chinese, Japanese, Korean and Thai: the panel, and the edits that only they cause.
#include <fcitx/inputmethodengine.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "addon_fixture.hpp"

namespace ninekey {
namespace {

using fcitx::CapabilityFlag;

constexpr std::string_view kNiHao = "64426";

class Conversion : public Addon {
protected:
    void open_language(const std::string& code, fcitx::CapabilityFlags flags = kDefaultFlags) {
        install_languages(code);
        set_option("Languages", code);
        open_field(flags);
    }

    /// Presses Down until the preedit starts with `prefix`.
    void select_prefix(std::string_view prefix) {
        for (int step = 0; step < 100 && !field->preedit.starts_with(prefix); ++step)
            tap_key(FcitxKey_Down);
        ASSERT_TRUE(field->preedit.starts_with(prefix)) << field->preedit;
    }

    [[nodiscard]] std::string get_status_label() const {
        return instance->inputMethodEngine(field.get())
            ->subModeLabel(*instance->inputMethodEntry(field.get()), *field);
    }
};

TEST_F(Conversion, AMissingPackIsNamedUntilItIsInstalled) {
    set_option("Languages", "zh");
    open_field();
    type_keys("6");
    EXPECT_EQ(field->text, "6");
    EXPECT_TRUE(field->get_reading().contains("ninekey lang add zh")) << field->get_reading();
    install_languages("zh");
    type_keys(kNiHao);
    EXPECT_EQ(field->preedit, "你好");
}

TEST_F(Conversion, ShowsTheReadingAndItsSyllables) {
    open_language("zh");
    type_keys(kNiHao);
    EXPECT_TRUE(field->get_reading().starts_with("ni'hao    [ni]  ")) << field->get_reading();
    EXPECT_EQ(get_status_label(), "中");
    type_keys("#");
    EXPECT_TRUE(field->get_reading().starts_with("ni'hao    ni  [")) << field->get_reading();
}

TEST_F(Conversion, KeysAndThePanelTurnPages) {
    open_language("zh");
    type_keys("94");
    const std::vector<std::string> first_page = field->get_candidates();
    ASSERT_EQ(first_page.size(), 10U);
    tap_key(FcitxKey_Page_Down);
    const std::vector<std::string> second_page = field->get_candidates();
    EXPECT_NE(second_page, first_page);
    type_keys("_[");
    EXPECT_EQ(field->get_candidates(), first_page);
    field->inputPanel().candidateList()->toPageable()->next();
    EXPECT_EQ(field->get_candidates(), second_page);
    field->inputPanel().candidateList()->candidate(3).select(field.get());
    EXPECT_EQ(field->text, second_page.at(3));
}

TEST_F(Conversion, BackspaceRevertsAPartialConversionInEveryClient) {
    open_language("zh");
    for (const fcitx::CapabilityFlags flags : {kDefaultFlags, {CapabilityFlag::Preedit}}) {
        open_field(flags);
        type_keys(kNiHao);
        select_prefix("米hao");
        type_keys("0");
        EXPECT_TRUE(field->get_displayed_text().starts_with("米"));
        tap_key(FcitxKey_BackSpace);
        EXPECT_EQ(field->get_displayed_text(), "你好");
        type_keys("0");
        EXPECT_EQ(field->text, "你好");
        EXPECT_TRUE(field->received_keys.empty());
    }
}

TEST_F(Conversion, AnotherKeyOrALostFocusKeepsTheReading) {
    open_language("zh");
    type_keys(kNiHao);
    tap_key(FcitxKey_Home);
    type_keys(kNiHao);
    field->focusOut();
    EXPECT_EQ(field->text, "你好你好");
}

TEST_F(Conversion, AHeldMinusErasesOneWordOfAClause) {
    open_language("zh");
    type_keys("644260");
    type_keys("946644860_<");
    wait_until([this] { return field->text == "你好"; });
}

TEST_F(Conversion, EnglishOutlastsAChangeOfTheText) {
    open_language("zh");
    type_keys("#");
    field->text = "你好 ";
    field->report_text();
    type_keys("43556");
    EXPECT_EQ(field->preedit, "hello");
}

TEST_F(Conversion, ATimeoutEndsAKana) {
    open_language("ja");
    type_keys("11");
    run_event_loop(std::chrono::milliseconds(1000));
    type_keys("1");
    EXPECT_TRUE(field->get_reading().starts_with("いあ")) << field->get_reading();
    EXPECT_TRUE(field->get_reading().contains("0 わ"));
}

TEST_F(Conversion, AHangulStrokeKeepsTheAutomaticSpace) {
    open_language("ko", CapabilityFlag::Preedit);
    type_keys("412=412[1");
    EXPECT_TRUE(field->get_displayed_text().ends_with(" ㅣ")) << field->get_displayed_text();
}

TEST_F(Conversion, APasswordIsLatinAndShowsNothing) {
    open_language("ja", kDefaultFlags | CapabilityFlag::Sensitive);
    type_keys("2233");
    EXPECT_EQ(field->get_displayed_text(), "be");
    EXPECT_EQ(field->get_reading() + field->get_hint(), "");
}

TEST_F(Conversion, AThaiSideCandidateHasNoSpace) {
    open_language("th");
    type_keys("968");
    const std::string word = field->get_candidates().at(1);
    EXPECT_TRUE(field->get_reading().contains("8 ◌ิ◌ี"));
    type_keys("[");
    EXPECT_EQ(field->text, word);
}

}  // namespace
}  // namespace ninekey
