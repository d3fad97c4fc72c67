#include "builder/conversion/japanese_source.hpp"

#include <gmock/gmock.h>

#include "ninekey/text_error.hpp"

namespace ninekey {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::string_view kDictionary =
    "機関,1285,1285,1000,名詞,一般,*,*,*,*,機関,キカン,キカン\n"
    "汽缶,1285,1285,5000,名詞,一般,*,*,*,*,汽缶,キカン,キカン\n"
    "気管,1285,1285,5000,名詞,一般,*,*,*,*,気管,キカン,キカン\n"
    "明日,1314,1314,3000,名詞,副詞可能,*,*,*,*,明日,アシタ,アシタ\n"
    "明日,1314,1314,9000,名詞,副詞可能,*,*,*,*,明日,アス,アス\n"
    "書く,679,679,7000,動詞,自立,*,*,五段・カ行イ音便,基本形,書く,カク,カク\n"
    "書き,689,689,7000,動詞,自立,*,*,五段・カ行イ音便,連用形,書く,カキ,カキ\n"
    "描き,689,689,7000,動詞,自立,*,*,五段・カ行イ音便,連用形,描く,カキ,カキ\n"
    "を,156,156,4000,助詞,格助詞,一般,*,*,*,を,ヲ,ヲ\n"
    "、,10,10,0,記号,読点,*,*,*,*,、,、,、\n";
constexpr std::string_view kWordCounts =
    "気管 1285 200\n明日 1314 900\n書く 679 500\nを 156 2000\nスマホ 1285 30\n";
constexpr std::string_view kClassCounts = "0 1285 230\n1285 156 230\n156 679 500\n679 0 500\n";
constexpr std::string_view kWordModel = "ninekey model 1\nを/156 10\n/689 20\n";

std::vector<IpadicEntry> parse_dictionary(std::string_view csv) {
    std::vector<IpadicEntry> entries;
    parse_ipadic(csv, entries);
    return entries;
}

class JapaneseSource : public testing::Test {
protected:
    static ConversionSource build_source(std::string_view supplement) {
        const std::vector<CharacterReading> kanji = {{"機", "き"}};
        JapaneseSourceBuilder builder(parse_dictionary(kDictionary));
        builder.add_word_counts(kWordCounts);
        builder.add_class_counts(kClassCounts);
        builder.add_supplement(supplement);
        builder.add_kanji(kanji);
        builder.add_word_model(kWordModel);
        return builder.finish();
    }

    [[nodiscard]] int get_cost(std::string_view text, std::string_view reading) const {
        std::vector<int> costs;
        for (const ConversionSource::Entry& entry : source_.entries) {
            if (source_.words[entry.word].text == text && entry.reading == reading)
                costs.push_back(entry.cost);
        }
        EXPECT_EQ(costs.size(), 1U) << text << ' ' << reading;
        return costs.at(0);
    }

    [[nodiscard]] const ConversionSource::Word& get_word(std::string_view text) const {
        const auto word = std::ranges::find(source_.words, text, &ConversionSource::Word::text);
        return source_.words.at(static_cast<std::size_t>(word - source_.words.begin()));
    }

    ConversionSource source_ = build_source("");
};

TEST_F(JapaneseSource, RanksByCountAndThenByDictionaryCost) {
    EXPECT_LT(get_cost("気管", "きかん"), get_cost("機関", "きかん"));
    EXPECT_LT(get_cost("機関", "きかん"), get_cost("汽缶", "きかん"));
    EXPECT_LT(get_cost("汽缶", "きかん"), get_cost("機", "き"));
}

TEST_F(JapaneseSource, SharesCountsBetweenInflections) {
    EXPECT_LT(get_cost("書き", "かき"), get_cost("描き", "かき"));
}

TEST_F(JapaneseSource, BoundsTheCostOfASecondReading) {
    EXPECT_THAT(get_cost("明日", "あす") - get_cost("明日", "あした"),
                testing::AllOf(testing::Gt(0), testing::Le(quantize_probability(1.0 / 40))));
}

TEST_F(JapaneseSource, AddsKatakanaWordsOfTheCountsAndOmitsPunctuation) {
    EXPECT_LT(get_cost("スマホ", "すまほ"), get_cost("汽缶", "きかん"));
    EXPECT_FALSE(std::ranges::contains(source_.words, "、", &ConversionSource::Word::text));
}

TEST_F(JapaneseSource, AssignsTheTokenOfTheWordOrElseOfItsClass) {
    EXPECT_EQ(get_word("を").token, ConversionSource::kFirstToken);
    EXPECT_EQ(get_word("書き").token, ConversionSource::kFirstToken + 1);
    EXPECT_EQ(get_word("機関").token, ConversionSource::kUnknown);
    EXPECT_TRUE(get_word("を").is_dependent);
    EXPECT_FALSE(get_word("書き").is_dependent);
}

TEST_F(JapaneseSource, FavorsObservedClassPairs) {
    const auto get_connection_cost = [&](std::size_t previous, std::size_t next) {
        return source_.connection_costs.at(previous * source_.class_count + next);
    };
    EXPECT_LT(get_connection_cost(1285, 156), 0);
    EXPECT_GT(get_connection_cost(1285, 679), 0);
    EXPECT_EQ(get_connection_cost(1314, 156), 0);
}

TEST_F(JapaneseSource, AddsTheSupplementsCounts) {
    source_ = build_source("# comment\n1285 100 汽缶/きかん アプリ\n");
    EXPECT_LT(get_cost("汽缶", "きかん"), get_cost("気管", "きかん"));
    EXPECT_LT(get_cost("アプリ", "あぷり"), get_cost("気管", "きかん"));
    EXPECT_THAT([] { build_source("1285 1 汽缶\n"); },
                ThrowsMessage<TextError>(HasSubstr("'汽缶' is not TEXT/KANA")));
    EXPECT_THAT([] { build_source("1316 1 アプリ\n"); },
                ThrowsMessage<TextError>(HasSubstr("class '1316' is not an integer in 0..1315")));
}

TEST(Ipadic, DecodesEucJp) {
    EXPECT_EQ(decode_euc_jp("a,\xC6\xFC\xCB\xDC\x8E\xB1"), "a,日本ｱ");
    EXPECT_THROW((void)decode_euc_jp("\xC6\xFC\xCB"), TextError);
}

TEST(Ipadic, RejectsMalformedRows) {
    EXPECT_THAT([] { parse_dictionary("を,156,156\n"); },
                ThrowsMessage<TextError>("the row has 3 fields; expected 13"));
    EXPECT_THAT([] { parse_dictionary("を,0,0,1,*,*,*,*,*,*,*,ヲ,ヲ\n"); },
                ThrowsMessage<TextError>("context id '0' is not an integer in 1..1315"));
}

TEST(Unihan, ConvertsOnReadingsOrElseKunReadings) {
    EXPECT_THAT(parse_kanji_readings("# comment\n"
                                     "U+4EAC\tkJapaneseKun\tMIYAKO\n"
                                     "U+4EAC\tkJapaneseOn\tKYOU KIN XX\n"
                                     "U+51FA\tkJapaneseOn\tSHUTSU\n"
                                     "U+7551\tkJapaneseKun\tHATAKE\n"
                                     "U+20B9F\tkJapaneseOn\tSHITSU\n"),
                ElementsAre(CharacterReading{"京", "きょう"}, CharacterReading{"京", "きん"},
                            CharacterReading{"出", "しゅつ"}, CharacterReading{"畑", "はたけ"}));
}

TEST(Unihan, ReadsHanjaWithoutCompatibilityIdeographs) {
    EXPECT_THAT(parse_hanja_readings("U+91D1\tkHangul\t금:0E 김:0N\nU+F90A\tkHangul\t금:0\n"),
                ElementsAre(CharacterReading{"金", "금"}, CharacterReading{"金", "김"}));
    EXPECT_THROW((void)parse_hanja_readings("U+41\tkHangul\t금\n"), TextError);
}

}  // namespace
}  // namespace ninekey
