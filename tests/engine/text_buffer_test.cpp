#include "engine/text_buffer.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "hosted/user_export.hpp"
#include "support/packs.hpp"

namespace ninekey {
namespace {

TEST(TextBuffer, BackspacesThroughAMessageLongerThanTextBytes) {
    const std::string bytes = build_small_pack();
    const OwnedUserModel user(view_pack(bytes));
    TextBuffer buffer(view_pack(bytes), user.model(), {.sentence = true, .text_bytes = 256});
    for (int word = 0; word < 300; ++word) press_keys(buffer, "38304630");
    buffer.insert(std::string(1000, 'z'));
    for (std::size_t remaining = 3400; remaining > 0; --remaining) {
        const std::string_view text = buffer.text();
        ASSERT_EQ(std::count_if(text.begin(), text.end(),
                                [](char byte) { return (byte & 0xC0) != 0x80; }),
                  remaining);
        buffer.press('<');
    }
    EXPECT_EQ(buffer.text(), "");
    EXPECT_THAT(export_user(user.model()), testing::Not(testing::HasSubstr("été")));
}

}  // namespace
}  // namespace ninekey
