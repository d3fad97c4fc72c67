#include "base/ascii.hpp"

#include <gtest/gtest.h>

#include <cctype>

namespace ninekey {
namespace {

TEST(Ascii, MatchesTheCLocaleForEveryByte) {
    for (int value = 0; value < 256; ++value) {
        SCOPED_TRACE(value);
        const auto byte = static_cast<char>(value);
        EXPECT_EQ(is_ascii_upper(byte), std::isupper(value) != 0);
        EXPECT_EQ(is_ascii_lower(byte), std::islower(value) != 0);
        EXPECT_EQ(is_ascii_letter(byte), std::isalpha(value) != 0);
        EXPECT_EQ(to_ascii_lower(byte), static_cast<char>(std::tolower(value)));
        EXPECT_EQ(to_ascii_upper(byte), static_cast<char>(std::toupper(value)));
        EXPECT_EQ(is_ascii({&byte, 1}), value < 128);
    }
}

TEST(Ascii, DoesNotTruncateCodePointsToBytes) {
    EXPECT_FALSE(is_ascii_letter(U'\u0141'));
    EXPECT_TRUE(to_ascii_lower(U'\u0141') == U'\u0141');
    EXPECT_TRUE(to_ascii_upper(U'\u0161') == U'\u0161');
}

TEST(Ascii, ConvertsOnlyTheAsciiLettersOfAString) {
    EXPECT_EQ(to_ascii_lower("CAFÉ @[Z"), "cafÉ @[z");
    EXPECT_EQ(to_ascii_upper("café `{z"), "CAFé `{Z");
}

TEST(Ascii, ComparesWholeStringsIgnoringCase) {
    EXPECT_TRUE(is_equal_ignoring_ascii_case("vCard", "VCARD"));
    EXPECT_FALSE(is_equal_ignoring_ascii_case("vcard", "vcards"));
    EXPECT_FALSE(is_equal_ignoring_ascii_case("@", "`"));
    EXPECT_FALSE(is_equal_ignoring_ascii_case("é", "É"));
}

}  // namespace
}  // namespace ninekey
