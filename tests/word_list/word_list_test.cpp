#include "word_list/word_list.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "formatting/format_text.hpp"
#include "ninekey/text_error.hpp"

namespace ninekey {
namespace {

/// Returns the entries as `word=count`, or the text from the error's position and its message.
std::string parse_list(std::string_view text) {
    std::string entries;
    try {
        read_word_list(text, [&](std::string_view word, std::optional<double> count) {
            entries += count ? format_text("{}={} ", word, *count) : format_text("{} ", word);
        });
    } catch (const TextError& error) {
        return format_text("{}: {}", std::string_view(error.where(), text.end()), error.what());
    }
    return entries;
}

TEST(WordList, ThousandsMayBeGrouped) {
    for (const char* text :
         {"a 1.200\nb 9", "a 1,200\nb 9", "a\t1,200\nb\t9", "a;1.200\nb;9", "a;1,200\nb;9",
          "a,\"1,200\"\nb,9", "a,1.200\nb,9", "a;1 200\nb;9", "a 1'200\nb 9", "a 1\u202F200\nb 9",
          "  1,200 a\n  9 b", "1,200;a\n9;b", "\"1,200\",a\n9,b", "a\t1,200.0\nb\t9",
          "a;1.200,00\nb;9,00", "word,count,kind\na,\"1,200\",x\nb,9,y",
          "word;count;kind\na;1,200;x\nb;9;y"})
        EXPECT_EQ(parse_list(text), "a=1200 b=9 ") << text;
    EXPECT_EQ(parse_list("a 1.234.567\nb 1,234,567"), "a=1234567 b=1234567 ");
}

TEST(WordList, AnyCountDeterminesTheDecimalSeparator) {
    EXPECT_EQ(parse_list("a 1.200\nb 3.5"), "a=1.2 b=3.5 ");
    EXPECT_EQ(parse_list("a 1.200\nb 0.125"), "a=1.2 b=0.125 ");
    EXPECT_EQ(parse_list("a 1.200\nb 1234.567"), "a=1.2 b=1234.567 ");
    EXPECT_EQ(parse_list("a;1,200\nb;3,5"), "a=1.2 b=3.5 ");
    EXPECT_EQ(parse_list("a;1.200\nb;3,5"), "a=1200 b=3.5 ");
    EXPECT_EQ(parse_list("a 1.200\nb 2.5e3"), "a=1.2 b=2500 ");
}

TEST(WordList, SplitsFieldsAtCommas) {
    EXPECT_EQ(parse_list("mp3,200\nroute 66,200\n\"a,b\",3"), "mp3=200 route 66=200 a,b=3 ");
}

TEST(WordList, APhraseIsAHeaderOnlyAboveCounts) {
    EXPECT_EQ(parse_list("a\nblood count\nb"), "a blood count b ");
    EXPECT_EQ(parse_list("word games\nb\nc 2"), "word games b c=2 ");
    EXPECT_EQ(parse_list("Title\nword count\n\nb 2"), "b=2 ");
}

TEST(WordList, TheCountsMayComeFirst) {
    EXPECT_EQ(parse_list("Count,Word\n5,a\n2,b"), "a=5 b=2 ");
}

TEST(WordList, AmbiguousCountsAreRejected) {
    EXPECT_TRUE(parse_list("a,1,200").starts_with("1,200: the row has over two fields"));
    EXPECT_TRUE(parse_list("a;3.5\nb;2,5").starts_with("2,5: another count has '.'"));
    EXPECT_TRUE(parse_list("a;3,5\nb;2.5").starts_with("2.5: another count has ','"));
    EXPECT_TRUE(parse_list("a\t1.200.000\nb\tx").starts_with("x: the count must be a number"));
    EXPECT_TRUE(parse_list("a 1.20.0").starts_with("1.20.0: the count must be a number"));
}

TEST(WordList, ColumnsAreChosenByName) {
    for (const char* text :
         {"rank,word,count\n1,a,7\n2,b,9", "word,length,count\na,1,7\nb,1,9",
          "Count;Rank;Word\n7;2;a\n9;1;b", ",word,count\n0,a,7\n1,b,9",
          "#,Word,Freq.\n1,a,7\n2,b,9", "rank  word  count\n   1  a        7\n   2  b        9",
          "lemma\tword\tfreq\nx\ta\t7\nx\tb\t9", "Rang;Wort;Häufigkeit\n1.;a;7\n2.;b;9",
          "ранг,слово,частота\n1,a,7\n2,b,9", "word,per million,count\na,0.5,7\nb,0.6,9",
          "id,name,occurrences\n5,a,7\n6,b,9", "word,note,count\na,\"x, \"\"y\"\", z\",7\nb,,9",
          "word,country,hits\na,de,7\nb,fr,9", "| word | count |\n|---|--:|\n| a | 7 |\n| b | 9 |",
          "# word count\na 7\nb 9",
          "Top 5000 words\nWord list, sorted\nrank,word,count\n1,a,7\n2,b,9",
          "word,count\na,7\nword,count\nb,9"})
        EXPECT_EQ(parse_list(text), "a=7 b=9 ") << text;
}

TEST(WordList, OtherColumnsAreNotCounts) {
    EXPECT_EQ(parse_list("word,length\nab,2\nb,1"), "ab b ");
    EXPECT_EQ(parse_list("id,word\n7,a\n9,b"), "a b ");
    EXPECT_EQ(parse_list("word,meaning\na,first letter\nb,second letter"), "a b ");
}

TEST(WordList, RanksBecomeDescendingCounts) {
    for (const char* text :
         {"word,rank\na,1\nb,3", "rank\tword\n1\ta\n3\tb", "rank,word,length\n#1,a,5\n#3,b,6",
          "1. a\n3. b", "1) a\n3) b", "1.\ta\n3.\tb", "word,length,frequency rank\na,5,1\nb,6,3"})
        EXPECT_EQ(parse_list(text), "a=8 b=4 ") << text;
    EXPECT_EQ(parse_list("1. a 70\n2. b 5"), "a=70 b=5 ");
}

TEST(WordList, ATotalRowIsNotAWord) {
    for (const char* text :
         {"a 7\nb 9\nTotal 16", "total 16\na 7\nb 9", "a,7\nb,9\nTOTAL:,500", "a;7\nb;9\nSumme;16",
          "rank,word,count\n1,a,7\n2,b,9\nTotal,,16", "rank,word,count\n1,a,7\n2,b,9\n,Total,16"})
        EXPECT_EQ(parse_list(text), "a=7 b=9 ") << text;
    EXPECT_EQ(parse_list("a 7\nb 9\ntotal 30"), "a=7 b=9 total=30 ");
    EXPECT_EQ(parse_list("a 7\ntotal 2\nTotal 9"), "a=7 total=2 ");
    EXPECT_EQ(parse_list("word,rank\na,1\nb,3\nTotal,4"), "a=12.5 b=6.25 ");
    EXPECT_EQ(parse_list("a\nTotal"), "a Total ");
}

TEST(WordList, CommentsAreSkipped) {
    EXPECT_EQ(parse_list("#comment\n# words, by count\na 7 # seen twice\n  # b 8\nc 9"),
              "a=7 c=9 ");
    EXPECT_EQ(parse_list("# made in 2024\nword,count\n#x,1\na,7"), "a=7 ");
}

TEST(WordList, HunspellFlagsAndEntryCountAreRemoved) {
    EXPECT_EQ(parse_list("4\n\tA licence\ngood/S\nHaus/Tpm po:noun\nNASA/12,7\nhome\tst:home"),
              "good Haus NASA home ");
    EXPECT_EQ(parse_list("good/SM\nand/or\nAC/DC"), "good and/or AC/DC ");
}

TEST(WordList, AmbiguousColumnsAreRejected) {
    for (const auto& [text, cause] : std::initializer_list<std::pair<const char*, const char*>>{
             {"word,foo\na,1", "the numeric column 'foo'"},
             {"word,spoken freq,written freq\na,1,2", "both 'spoken freq' and 'written freq'"},
             {"rank,count\n1,2", "no word column"},
             {"rank,word,count\n1,a,1,200", "the row has 4 fields, but the header has 3"},
             {"word,count,note\na,1,\"x\ny\"", "does not end on its line"},
             {"word,rank\na,first", "the rank must be a number"},
             {"1 a\n2 b\n3 c", "could be ranks or counts"},
             {"1 a 500", "add a header"},
             {"1\ta\t500", "add a header"}})
        EXPECT_THAT(parse_list(text), testing::HasSubstr(cause)) << text;
}

}  // namespace
}  // namespace ninekey
