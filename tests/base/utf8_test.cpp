#include "base/utf8.hpp"

#include <gtest/gtest.h>
#include <utf8proc.h>

#include <array>
#include <string>

namespace ninekey {
namespace {

bool matches_utf8proc(std::string_view text) {
    utf8proc_int32_t expected = 0;
    const utf8proc_ssize_t size = utf8proc_iterate(
        reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &expected);
    std::string_view remaining = text;
    const std::optional<char32_t> actual = utf8::try_consume(remaining);
    if (size < 0) return !actual && remaining.size() == text.size();
    return actual == static_cast<char32_t>(expected) && remaining.data() == text.data() + size;
}

TEST(Utf8, DecodesEveryScalarValue) {
    for (char32_t character = 0; character <= 0x10FFFF; ++character) {
        if (character == 0xD800) character = 0xE000;
        std::array<char, 4> bytes{};
        const utf8proc_ssize_t size =
            utf8proc_encode_char(static_cast<utf8proc_int32_t>(character),
                                 reinterpret_cast<utf8proc_uint8_t*>(bytes.data()));
        std::string_view text(bytes.data(), static_cast<std::size_t>(size));
        ASSERT_TRUE(matches_utf8proc(text)) << std::uint32_t{character};
        ASSERT_TRUE(utf8::consume(text) == character && text.empty()) << std::uint32_t{character};
    }
}

TEST(Utf8, ValidatesLikeUtf8proc) {
    // The first two bytes determine the range; the others only have to be continuation bytes.
    for (int pair = 0; pair <= 0xFFFF; ++pair) {
        const std::string prefix = {static_cast<char>(pair >> 8), static_cast<char>(pair)};
        for (const char* suffix :
             {"", "a", "\x80", "\xBF", "\xBFz", "\xC0\x80", "\x80\x80", "\xBF\xBF\xBF"}) {
            ASSERT_TRUE(matches_utf8proc(prefix + suffix))
                << testing::PrintToString(prefix + suffix);
        }
    }
}

TEST(Utf8, NeverDecodesMalformedBytesToAscii) {
    for (std::string_view text : {"\xC0\xAF", "\xE0\x80\x80", "\x80", "\xC3", "\xFF"}) {
        EXPECT_GE(std::uint32_t{utf8::consume(text)}, 0x80U);
        EXPECT_TRUE(text.empty());
    }
}

TEST(Utf8, EncodesOneToThreeBytes) {
    std::array<char, 16> bytes{};
    char* end = bytes.data();
    for (const char16_t character : std::u16string_view(u"\u007F\u0080\u07FF\u0800\uFFFF"))
        end = utf8::encode(character, end);
    EXPECT_EQ(std::string_view(bytes.data(), end), "\u007F\u0080\u07FF\u0800\uFFFF");
}

TEST(Utf8, DropsWholeCodePoints) {
    EXPECT_EQ(utf8::drop_last("aé😀", 2), "a");
    EXPECT_EQ(utf8::drop_last("aé😀", 4), "");
}

}  // namespace
}  // namespace ninekey
