#include "ninekey/keypad.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace ninekey {
namespace {

TEST(Keypad, MapsAscii) {
    EXPECT_EQ(keys_of("abcdefghijklmnopqrstuvwxyz"), "22233344455566677778889999");
    EXPECT_EQ(keys_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), "22233344455566677778889999");
    EXPECT_EQ(keys_of("0123456789 _-,.();@[`{"), "0123456789011111111111");
}

TEST(Keypad, MapsAccentedLettersToTheirBaseKey) {
    EXPECT_EQ(keys_of("Éñüễ"), "3683");
    EXPECT_EQ(keys_of("E\u0301n\u0303"), "36");
    EXPECT_EQ(keys_of("æðıŁøßþ"), "2345679");
}

TEST(Keypad, MapsOtherScripts) {
    EXPECT_EQ(keys_of("Петя ёй"), "5369034");
    EXPECT_EQ(keys_of("Νίκος"), "64567");
    EXPECT_EQ(keys_of("שלום"), "7524");
    EXPECT_EQ(keys_of("سلام"), "4838");
    EXPECT_EQ(keys_of("李😀"), "11");
}

TEST(Keypad, ComposesBeforeLookingUp) {
    EXPECT_EQ(keys_of("г\u0301"), keys_of("ѓ"));
    EXPECT_NE(keys_of("г"), keys_of("ѓ"));
}

TEST(Keypad, RejectsInvalidUtf8) {
    for (const char* bytes : {"caf\xE9", "\xC0\x80", "\xED\xA0\x80", "\x80"}) {
        EXPECT_THROW((void)keys_of(bytes), TextError);
    }
}

TEST(Alphabetical, UsesAccentsAndCaseOnlyForTies) {
    const std::vector<std::string> order = {"a",   "Act", "act", "ácta",  "BAT",
                                            "cat", "cät", "cau", "éclat", "egg",
                                            "Zed", "ΛΑΣ", "λας", "λάς",   "жук"};
    for (std::size_t left = 0; left < order.size(); ++left) {
        for (std::size_t right = 0; right < order.size(); ++right) {
            EXPECT_EQ(alphabetical(order[left], order[right]), left < right)
                << left << ' ' << right;
        }
    }
}

}  // namespace
}  // namespace ninekey
