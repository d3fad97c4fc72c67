// Edge cases and error messages of the batch commands.
#include <gmock/gmock.h>

#include <algorithm>

#include "ninekey/classic_typing.hpp"
#include "support/answers.hpp"

namespace ninekey {
namespace {

void expect_error(const LineFormat& format, const std::string& input, int line, const char* cause) {
    for (const std::size_t read_size : {0UZ, 1 + input.size() / 20, input.size()}) {
        try {
            run_format(format, input, read_size);
            ADD_FAILURE() << "accepted: " << input;
        } catch (const TextError& error) {
            EXPECT_EQ(1 + std::count(input.data(), error.where(), '\n'), line) << input;
            EXPECT_THAT(error.what(), testing::HasSubstr(cause)) << input;
        }
    }
}

TEST(Dialer, NeverMatchesAcrossFields) {
    EXPECT_EQ(run_format(kDialerFormat, "1\na:d:4\n23\n"), "NOT FOUND\n");
    EXPECT_EQ(run_format(kDialerFormat, "1\na:d:4\n213\n"), "NOT FOUND\n");
}

TEST(Dialer, CountsPositionsInCharacters) {
    EXPECT_EQ(run_format(kDialerFormat, "2\naaaw::1\nééw::1\n9\n"), "ééw::1\naaaw::1\n");
}

TEST(Dialer, SkipsBlankLinesAndSpacesAroundNumbers) {
    EXPECT_EQ(run_format(kDialerFormat, "\n 2 \n\nw::1\n \n\nx::1\n\n 9 \n\n"), "w::1\nx::1\n");
}

TEST(Dialer, ReportsTheLineAndCauseOfErrors) {
    expect_error(kDialerFormat, "", 1, "ends before the number of contacts");
    expect_error(kDialerFormat, "two\n", 1, "expected the number of contacts");
    expect_error(kDialerFormat, "-1\n2\n", 1, "expected the number of contacts");
    expect_error(kDialerFormat, "99999999999999999999\n2\n", 1,
                 "99999999999999999999, above the limit of 1073741824");
    expect_error(kDialerFormat, "2\na::1\n2\n", 1, "declared as 2, but the input has 1");
    expect_error(kDialerFormat, "1\na::1\nb::1\n2\n", 1, "declared as 1, but the input has 2");
    expect_error(kDialerFormat, "1\na::1\n", 2, "truncated");
    expect_error(kDialerFormat, "1\na:1\n2\n", 2, "a field is missing");
    expect_error(kDialerFormat, "1\na:b:1:2\n2\n", 2, "too many fields");
    expect_error(kDialerFormat, "1\n:b:1\n2\n", 2, "first name is missing");
    expect_error(kDialerFormat, "1\na:b:\r\n2\n", 2, "number is missing");
    expect_error(kDialerFormat, "1\na::1\n2x\n", 3, "digits only");
    expect_error(kDialerFormat, "1\nRen\xE9::1\n2\n", 2, "not UTF-8");
    expect_error(kDialerFormat, "1\na\x1B[2J::1\n2\n", 2, "control character");
    expect_error(kDialerFormat, "1\n" + std::string(2 << 20, 'a') + "::1\n2\n", 2, "longer than");
}

TEST(Lookup, AcceptsNumericWords) {
    EXPECT_EQ(run_format(kLookupFormat, "3\nb\n2\n2\n1\n2\n"), "2 2 b\n");
    EXPECT_EQ(run_format(kLookupFormat, "2\nb\n2\n1\n2\n"), "2 b\n");
}

TEST(Lookup, AcceptsEmptySections) {
    EXPECT_EQ(run_format(kLookupFormat, "0\n1\n2\n"), "NO MATCHES\n");
    EXPECT_EQ(run_format(kLookupFormat, "1\na\n0"), "");
}

TEST(Lookup, SortsMoreHitsThanItStores) {
    std::vector<std::string> words(300'000, "b");
    words.resize(600'000, "a");
    const std::string input = make_section(words) + "1\n2\n";
    std::ranges::reverse(words);
    std::string expected = join_lines(words, " ");
    expected.back() = '\n';
    EXPECT_TRUE(run_format(kLookupFormat, input) == expected);
}

TEST(Lookup, ReportsTheLineAndCauseOfErrors) {
    expect_error(kLookupFormat, "1\na\nb\n1\n2\n", 3, "is the number of words, 1, right?");
    expect_error(kLookupFormat, "2\na\n1\n23\n", 4, "is the number of words, 2, right?");
    expect_error(kLookupFormat, "9\na\n1\n2\n", 1, "declared as 9");
    expect_error(kLookupFormat, "1\na\n", 3, "ends before the number of queries");
    expect_error(kLookupFormat, "1\na\n2\n2\n", 3, "declared as 2, but the input has 1");
    expect_error(kLookupFormat, "1\na\n1\n2\n3\n", 5, "unexpected line");
    expect_error(kLookupFormat, "1\na\n2\n2\n2b\n", 5, "digits only");
    expect_error(kLookupFormat, "2\na\n\xFF\n1\n2\n", 3, "not UTF-8");
}

TEST(Sms, AcceptsAMissingOrBlankKeyLine) {
    EXPECT_EQ(run_format(kSmsFormat, "1\na 1"), "\n");
    EXPECT_EQ(run_format(kSmsFormat, "1\na 1\n\n"), "\n");
    EXPECT_EQ(run_format(kSmsFormat, "1\na 1\n\n  \n"), "  \n");
    EXPECT_EQ(run_format(kSmsFormat, "1\na 1\n\n 2 \n"), " a \n");
}

TEST(Sms, ResetsTheSelectionWhenTheSequenceGrows) {
    EXPECT_EQ(run_format(kSmsFormat, "2\naa 2\nab 1\n2*2"), "aa\n");
}

TEST(Sms, StreamsALongMessageOnlyAfterValidation) {
    std::string keys;
    std::string expected;
    for (int i = 0; i < 1'100'000; ++i) {
        keys += "2 ";
        expected += "ạ ";
    }
    EXPECT_TRUE(run_format(kSmsFormat, "1\nạ 1\n" + keys) == expected + '\n');
    Output output([](std::string_view) { FAIL() << "wrote before the error"; });
    EXPECT_THROW(write_answer(kSmsFormat, "1\nạ 1\n" + keys + "3", 0, output), TextError);
}

TEST(Sms, ReportsTheLineAndCauseOfErrors) {
    expect_error(kSmsFormat, "1\na 1\n2 3 2\n", 3, "no word");
    expect_error(kSmsFormat, "1\na 1\n2 22\n", 3, "no word");
    expect_error(kSmsFormat, "1\na 1\n20\n", 3, "invalid key");
    expect_error(kSmsFormat, "1\na\n2\n", 2, "frequency is missing");
    expect_error(kSmsFormat, "1\na x\n2\n", 2, "non-negative integer");
    expect_error(kSmsFormat, "1\na 1 2\n2\n", 2, "too many fields");
    expect_error(kSmsFormat, "1\na 1234567890123456789\n2\n", 2, "18 digits");
    expect_error(kSmsFormat, "2\na 1\n2 20\n", 3, "is the number of words right?");
    expect_error(kSmsFormat, "1\na 1\nb 1\n2\n", 4, "is the number of words, 1, right?");
}

TEST(PrefixEncoder, EncodesTheCompleteLinesOfTheDeclaredWords) {
    PrefixEncoder encoder(*kSmsFormat.word_syntax);
    encoder.update("2\nan 1\nb");
    encoder.update("2\nan 1\nbe 22\n26 23\n");
    const EncodedPrefix prefix = std::move(encoder).release_prefix();
    EXPECT_EQ(prefix.byte_count, 11);
    ASSERT_EQ(prefix.words.size(), 2);
    EXPECT_EQ(prefix.words[1].offset, 5);
    EXPECT_EQ(prefix.words[1].size, 2);
}

TEST(ClassicTyping, ARejectedKeyChangesNothing) {
    ClassicTyping typing("an 1\n");
    std::string message;
    EXPECT_EQ(typing.press('2', message), ClassicTyping::Outcome::kDone);
    EXPECT_EQ(typing.shown(), std::nullopt);
    EXPECT_EQ(typing.press(' ', message), ClassicTyping::Outcome::kNoSuchWord);
    EXPECT_EQ(typing.press('#', message), ClassicTyping::Outcome::kNoSuchKey);
    EXPECT_EQ(typing.press('6', message), ClassicTyping::Outcome::kDone);
    EXPECT_EQ(typing.shown(), "an");
    EXPECT_EQ(message, "");
}

}  // namespace
}  // namespace ninekey
