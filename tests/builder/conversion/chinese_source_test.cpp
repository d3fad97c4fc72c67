#include "builder/conversion/chinese_source.hpp"

#include <gmock/gmock.h>

#include "builder/conversion/character_model.hpp"
#include "builder/conversion/chinese_traditional.hpp"
#include "builder/system_data.hpp"
#include "formatting/format_text.hpp"
#include "ninekey/text_error.hpp"

namespace ninekey {
namespace {

using testing::ElementsAre;

ConversionSource build_source(std::string_view lexicon) {
    return build_chinese_source(
        lexicon,
        {{"<unk>", "发", "头发"}, {{{0}, 1, 160}, {{1}, 1, 80}, {{2}, 1, 90}, {{1, 2}, 2, 9}}});
}

/// Returns `TEXT READING TOKEN COST` for each entry.
std::vector<std::string> format_entries(const ConversionSource& source) {
    std::vector<std::string> lines;
    for (const ConversionSource::Entry& entry : source.entries) {
        const ConversionSource::Word& word = source.words.at(entry.word);
        lines.push_back(
            format_text("{} {} {} {}", word.text, entry.reading, word.token, entry.cost));
    }
    return lines;
}

TEST(ChineseSource, JoinsLexiconAndWordModelByText) {
    const ConversionSource source =
        build_source("头发 tou'fa 0\n行 xing 0\n发 fa -2e-06\n行 hang -0.30103\n");
    EXPECT_THAT(format_entries(source),
                ElementsAre("头发 tou'fa 4 0", "行 xing 2 32", "发 fa 3 0", "行 hang 2 48"));
    EXPECT_EQ(source.words.size(), 3U);
    const auto bigram = std::ranges::find(source.word_ngrams, 2, &Ngram::order);
    ASSERT_NE(bigram, source.word_ngrams.end());
    EXPECT_THAT(bigram->tokens, ElementsAre(3, 4, 0, 0, 0));
}

TEST(ChineseSource, RejectsMalformedLexicons) {
    for (const char* lexicon : {"发\n", "发 fa\n", "发 fa nan\n", "发 fa 0 0\n", "\xFF fa 0\n"})
        EXPECT_THROW((void)build_source(lexicon), TextError) << lexicon;
}

TEST(ChineseSource, TraditionalFormsShareTheTokensOfSimplifiedForms) {
    std::string opencc_path;
    try {
        opencc_path = find_system_files("This test", {{"opencc", "opencc"}})[0];
    } catch (const std::runtime_error& error) {
        GTEST_SKIP() << error.what();
    }
    ConversionSource source = build_source("头发 tou'fa 0\n发 fa 0\n面 mian 0\n");
    read_character_model("ninekey model 1\n發 99\n发 9\n\t發 99\n\t发 9\n", source);
    const Token token = source.character_tokens.at(U'发');
    convert_to_traditional(source, "发\t發 髮\n面\t面 麪\n", opencc_path);
    EXPECT_THAT(format_entries(source), ElementsAre("頭髮 tou'fa 4 0", "發 fa 3 0", "面 mian 2 32",
                                                    "髮 fa 3 24", "麵 mian 2 56"));
    EXPECT_EQ(source.character_tokens.at(U'發'), token);
    EXPECT_EQ(source.character_tokens.at(U'髮'), token);
}

}  // namespace
}  // namespace ninekey
