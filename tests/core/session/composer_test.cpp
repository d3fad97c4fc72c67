#include "core/session/composer.hpp"

#include <gtest/gtest.h>

#include <set>
#include <string>
#include <vector>

#include "core/text/hangul.hpp"

namespace ninekey {
namespace {

/// '>' ends a cycle, and '*' changes a kana's form.
Composer compose_keys(InputMethod method, std::string_view keys) {
    Composer composer;
    bool is_tapping = false;
    for (const char key : keys) {
        if (key == '*') composer.cycle_kana_form();
        const KeyId id = key == '0' ? kZeroKey : static_cast<KeyId>(key - '0');
        is_tapping = key != '>' && key != '*' && composer.press_key(method, id, is_tapping);
    }
    return composer;
}

std::u16string type_hangul(std::string_view keys) {
    const Composer composer = compose_keys(InputMethod::kHangul, keys);
    std::u16string text;
    for (std::u16string_view units = composer.units(); !units.empty();)
        text += hangul::consume_character(units);
    return text;
}

TEST(Composer, TypesEverySyllableFromItsJamosKeys) {
    // In Unicode's order, and independent of the tables under test.
    const std::vector<std::string> initials = {"4",  "444", "5",  "6",   "666", "55", "00",
                                               "7",  "777", "8",  "888", "0",   "9",  "999",
                                               "99", "44",  "66", "77",  "88"};
    const std::vector<std::string> vowels = {"12",   "121",   "122",  "1221",  "21",  "211", "221",
                                             "2211", "23",    "2312", "23121", "231", "223", "32",
                                             "3221", "32211", "321",  "322",   "3",   "31",  "1"};
    const std::vector<std::string> finals = {"",     "4",    "444", "48",   "5",   "59",  "588",
                                             "6",    "55",   "554", "5500", "557", "558", "5566",
                                             "5577", "5588", "00",  "7",    "78",  "8",   "888",
                                             "0",    "9",    "99",  "44",   "66",  "77",  "88"};
    char16_t expected = u'가';
    for (const std::string& initial : initials) {
        for (const std::string& vowel : vowels) {
            for (const std::string& final : finals) {
                std::string keys = initial;
                keys.append(vowel).append(final);
                ASSERT_EQ(type_hangul(keys), std::u16string(1, expected)) << keys;
                std::u16string units;
                hangul::for_each_unit(expected++, [&](char16_t unit) { units += unit; });
                ASSERT_EQ(compose_keys(InputMethod::kHangul, keys).units(), units) << keys;
            }
        }
    }
    EXPECT_EQ(expected, u'힣' + 1);
}

TEST(Composer, MovesAFinalConsonantToTheNextSyllable) {
    EXPECT_EQ(type_hangul("4125"), u"간");
    EXPECT_EQ(type_hangul("412512"), u"가나");
    EXPECT_EQ(type_hangul("61255412"), u"달가");
    EXPECT_EQ(type_hangul("0125>52210"), u"안녕");
    EXPECT_EQ(type_hangul("42221"), u"거");
    EXPECT_EQ(type_hangul("42"), u"ㄱㆍ");
    EXPECT_EQ(type_hangul("322322"), u"ㅠㅠ");
}

TEST(Composer, ReachesEveryModernHiragana) {
    std::set<char16_t> reached;
    for (const char key : std::string_view("0123456789")) {
        for (std::size_t tap_count = 1; tap_count <= 10; ++tap_count) {
            for (const char* const forms : {"", "*", "**"}) {
                reached.insert(compose_keys(InputMethod::kKana, std::string(tap_count, key) + forms)
                                   .units()[0]);
            }
        }
    }
    for (char16_t kana = u'ぁ'; kana <= u'ゔ'; ++kana)
        EXPECT_EQ(reached.contains(kana), kana != u'ゐ' && kana != u'ゑ') << int{kana};
    EXPECT_EQ(compose_keys(InputMethod::kKana, "6*6**6***1>11").units(), u"ばぱはあい");
}

TEST(Composer, UnfixesASyllableThatLosesItsSeparator) {
    Composer composer = compose_keys(InputMethod::kPinyin, "641426");
    composer.fix_syllable("ni");
    composer.fix_syllable("ha");
    EXPECT_EQ(composer.units(), u"ni'ha'6");
    composer.erase_last();
    composer.erase_last();
    EXPECT_EQ(composer.units(), u"ni'42");
}

}  // namespace
}  // namespace ninekey
