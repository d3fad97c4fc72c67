#include <gmock/gmock.h>

#include "converter_fixture.hpp"
#include "core/text/hangul.hpp"

namespace ninekey {
namespace {

using Kind = Candidate::Kind;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;

std::u16string to_units(std::u16string_view text) {
    std::u16string units;
    for (const char16_t character : text)
        hangul::for_each_unit(character, [&](char16_t unit) { units += unit; });
    return units;
}

std::vector<std::string> list_syllables(const Converter& converter, std::size_t offset) {
    std::vector<std::string> syllables;
    converter.for_each_syllable(offset,
                                [&](std::string_view letters) { syllables.emplace_back(letters); });
    return syllables;
}

// NOLINTBEGIN(misc-multiple-inheritance): the property tests use the fixture as a plain object.
class Pinyin : public testing::Test, protected ConverterFixture {
protected:
    Pinyin() : ConverterFixture(make_chinese_source()) {}
};

class Kana : public testing::Test, protected ConverterFixture {
protected:
    Kana() : ConverterFixture(make_japanese_source()) {}
};

class HangulCompletion : public testing::Test, protected ConverterFixture {
protected:
    HangulCompletion() : ConverterFixture(make_korean_source()) {}
};
// NOLINTEND(misc-multiple-inheritance)

TEST_F(Pinyin, ConvertsAClauseIntoSegments) {
    EXPECT_EQ(convert_best(u"9663678244326"), "我们去吃饭");
    EXPECT_EQ(converter[0].kind, Kind::kMatch);
    std::vector<std::pair<std::u16string, std::size_t>> segments;
    converter.for_each_segment(0, [&](const Converter::Segment& segment) {
        segments.emplace_back(segment.reading, segment.unit_count);
    });
    EXPECT_THAT(segments, ElementsAre(std::pair(u"wo'men", 5), std::pair(u"qu", 2),
                                      std::pair(u"chi'fan", 6)));
}

TEST_F(Pinyin, OffersTheFirstWordAfterTheWholeConversion) {
    const auto texts = convert(u"9663678244326");
    const auto index = static_cast<std::size_t>(std::ranges::find(texts, "我们") - texts.begin());
    ASSERT_LE(index, 3);
    EXPECT_EQ(converter[index].unit_count, 5);
    EXPECT_THAT(texts, Contains("我"));
}

TEST_F(Pinyin, SeparatorDividesSyllables) {
    EXPECT_EQ(convert_best(u"9426", "你"), "先");
    EXPECT_EQ(convert_best(u"94'26", "你"), "西安");

    const auto texts = convert(u"94'26");
    EXPECT_EQ(converter[static_cast<std::size_t>(std::ranges::find(texts, "西") - texts.begin())]
                  .unit_count,
              3);
}

TEST_F(Pinyin, FixedSyllablesFilterTheReadings) {
    EXPECT_THAT(convert(u"mi'"), testing::UnorderedElementsAre("米", "迷", "密", "蜜", "秘"));
    EXPECT_THAT(convert_best(u"mi'426"), testing::StartsWith("米"));
    EXPECT_EQ(convert_best(u"zh'g'"), "中国");
    EXPECT_THAT(convert(u"zh'"), testing::UnorderedElementsAre("中", "站", "长"));
}

TEST_F(Pinyin, CompletesTheLastSyllable) {
    EXPECT_EQ(convert_best(u"9466448"), "中国");
    EXPECT_EQ(converter[0].kind, Kind::kCompletion);
}

TEST_F(Pinyin, ReadsOneKeyASyllable) {
    EXPECT_THAT(convert(u"947", "", 10), Contains("中国人"));
    EXPECT_THAT(convert(u"64", "", 10), Contains("你好"));
    EXPECT_EQ(convert_best(u"9486"), "中国");
}

TEST_F(Pinyin, ListsTheSyllableOfTheBestConversionFirst) {
    convert(u"64426");
    EXPECT_THAT(list_syllables(converter, 0), ElementsAre("ni", "mi", "m", "n"));
    convert(u"ni'426");
    EXPECT_THAT(list_syllables(converter, 3), ElementsAre("hao", "gan", "gao", "han", "g", "h"));
}

TEST_F(Pinyin, PredictsOnlyInsideAClause) {
    EXPECT_EQ(convert_best(u"", "我们"), "去");
    EXPECT_EQ(converter[0].kind, Kind::kPrediction);
    EXPECT_THAT(convert(u""), IsEmpty());
    EXPECT_THAT(convert(u"", "我们。"), IsEmpty());
}

TEST_F(Pinyin, PredictsCharactersAfterAWordWithoutSuccessors) {
    // The text has 国 only inside words, and 人 after it.
    const auto find_rank = [&](std::string_view context) {
        const auto texts = convert(u"", context);
        EXPECT_FALSE(texts.empty());
        return std::ranges::find(texts, "人") - texts.begin();
    };
    EXPECT_LT(find_rank("国"), find_rank("火"));
}

TEST_F(Pinyin, OffersOffensiveWordsOnlyForExactInput) {
    EXPECT_EQ(convert_best(u"486326"), "混蛋");
    for (const auto* input : {u"", u"43", u"4863", u"48632"})
        EXPECT_THAT(convert(input, "他是"), Not(Contains(HasSubstr("混蛋"))));
}

TEST_F(Pinyin, VisitsPrefixWordsLongestFirst) {
    std::vector<std::pair<std::string, std::u16string>> words;
    const auto append = [&](const Converter::Segment& word) {
        words.emplace_back(word.text, word.reading);
    };
    converter.for_each_prefix_word("中国的", append);
    converter.for_each_prefix_word("行了", append);
    converter.for_each_prefix_word("x", append);
    EXPECT_THAT(words, ElementsAre(std::pair("中国", u"zhong'guo"), std::pair("中", u"zhong"),
                                   std::pair("行", u"xing"), std::pair("行", u"hang")));
}

TEST_F(Pinyin, OffersALearnedPhraseFirstUntilItIsForgotten) {
    const auto original = convert(u"644264");
    learn("倪行");
    EXPECT_EQ(convert_best(u"644264"), "倪行");
    EXPECT_EQ(convert_best(u"649464"), "倪行");
    EXPECT_THAT(convert(u"6442"), Contains("倪行"));
    apply(Change::Kind::kForget, "倪行");
    EXPECT_EQ(convert(u"644264"), original);
}

TEST_F(Pinyin, UnlearnsARetractedToken) {
    const auto original = convert(u"6464");
    learn("蜜腻");
    EXPECT_EQ(convert_best(u"6464"), "蜜腻");
    apply(Change::Kind::kRetract);
    apply(Change::Kind::kLearn);
    EXPECT_EQ(convert(u"6464"), original);
}

TEST_F(Pinyin, PredictsFromTheHistory) {
    learn("绿 火");
    EXPECT_EQ(convert_best(u"", "绿"), "火");
}

TEST_F(Pinyin, ReadsAShortcutAsSyllablesOrInitials) {
    apply(Change::Kind::kAddShortcut, "me@example.com\tyinhang");
    apply(Change::Kind::kAddShortcut, "北京市海淀区\tdz");
    EXPECT_THAT(convert(u"9464264", "", 10), Contains("me@example.com"));
    EXPECT_THAT(convert(u"39", "", 10), Contains("北京市海淀区"));
}

TEST_F(Pinyin, OmitsAbbreviatedDuplicatesOfALongerCandidate) {
    EXPECT_THAT(convert(u"96636"), Contains("我们").Times(1));
    learn("倪行");
    EXPECT_THAT(convert(u"649464"), Contains("倪行").Times(1));
    apply(Change::Kind::kAddShortcut, "me@example.com\tyinhang");
    EXPECT_THAT(convert(u"9464264"), Contains("me@example.com").Times(1));
}

TEST_F(Pinyin, NeverAssemblesABlockedWord) {
    apply(Change::Kind::kBlock, "你好");
    for (const auto* input : {u"64426", u"6442662", u"644", u"9664426"})
        EXPECT_THAT(convert(input), Not(Contains(HasSubstr("你好"))));
    apply(Change::Kind::kUnblock, "你好");
    EXPECT_EQ(convert_best(u"64426"), "你好");
}

TEST_F(Pinyin, BlockedWordDoesNotPruneOtherConversions) {
    apply(Change::Kind::kBlock, "中国");
    // If every edge of a column is pruned, its key appears as a digit.
    EXPECT_EQ(convert_best(u"9466448664"), "熊国你");
}

TEST_F(Pinyin, BlockedPhraseDoesNotPromoteItsCharacters) {
    const auto expected = convert(u"586458");
    learn("绿蜜绿");
    ASSERT_EQ(convert_best(u"586458"), "绿蜜绿");
    apply(Change::Kind::kBlock, "绿蜜绿");
    EXPECT_EQ(convert(u"586458"), expected);
}

TEST_F(Pinyin, KeepsALongerWordThatContainsABlockedOne) {
    apply(Change::Kind::kBlock, "中国");
    EXPECT_EQ(convert_best(u"94664486736"), "中国人");
}

TEST_F(Pinyin, KeepsItsCandidatesWhenTheHistoryIsCleared) {
    learn("蜜腻");
    convert(u"6464");
    apply(Change::Kind::kClear);
    learn("other words");
    EXPECT_EQ(owned.get_text(0), "蜜腻");
}

TEST_F(Kana, OffersTheFirstSegmentWithItsParticle) {
    const auto page = convert(u"はしをわたります", "", 10);
    EXPECT_EQ(page.at(0), "橋を渡ります");
    EXPECT_THAT(page,
                IsSupersetOf({"橋を", "箸を", "端を", "はしをわたります", "ハシヲワタリマス"}));
    EXPECT_THAT(convert(u"はしをわたります"), IsSupersetOf({"歯", "葉", "橋"}));
}

TEST_F(Kana, WritesAnUnknownWordInKana) {
    EXPECT_THAT(convert_best(u"わたしはぽぷらです"),
                testing::AnyOf("私はポプラです", "私はぽぷらです"));
}

TEST_F(Kana, CompletesAWord) {
    EXPECT_THAT(convert(u"あり", "", 10), Contains("ありがとう"));
    EXPECT_THAT(convert(u"ば", "私は"), Not(Contains("馬鹿")));
}

TEST_F(Kana, LearnsPhrasesAndReadings) {
    learn("綿ポプラ");
    apply(Change::Kind::kAddShortcut, "小鳥遊\tたかなし");
    EXPECT_EQ(convert_best(u"わたぽぷら"), "綿ポプラ");
    EXPECT_EQ(convert_best(u"たかなしです"), "小鳥遊です");
    EXPECT_THAT(convert(u"たか", "", 10), Contains("小鳥遊"));
}

TEST_F(HangulCompletion, RanksCompletionsInContext) {
    EXPECT_EQ(convert_best(to_units(u"안")), "안녕하세요");
    EXPECT_EQ(convert_best(to_units(u"ㅇ"), "좋은 "), "아침");
    EXPECT_THAT(convert(to_units(u"안녕")), ElementsAre("안녕하세요"));
    // The final consonant may start the next syllable.
    EXPECT_THAT(convert(to_units(u"안")), Contains("아니요"));
}

TEST_F(HangulCompletion, ListsHanjaAfterTheCompletions) {
    EXPECT_THAT(convert(to_units(u"한국")), ElementsAre("한국어", "韓國"));
}

TEST_F(HangulCompletion, PredictsAfterASpace) {
    EXPECT_THAT(convert(u"", "나는 "), ElementsAre("학교에", "학생입니다"));
}

TEST_F(HangulCompletion, CompletesLearnedWordsUnlessBlocked) {
    learn("나는 김철수");
    EXPECT_THAT(convert(to_units(u"김")), ElementsAre("김철수"));
    EXPECT_THAT(convert(u"", "나는 "), Contains("김철수"));
    apply(Change::Kind::kBlock, "김철수");
    EXPECT_THAT(convert(to_units(u"김")), IsEmpty());
}

}  // namespace
}  // namespace ninekey
