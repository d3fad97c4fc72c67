#include "hosted/pack_file.hpp"

#include <gtest/gtest.h>

#include "core/pack/pack_view.hpp"
#include "ninekey/session.hpp"
#include "platform/input.hpp"

namespace ninekey {
namespace {

LoadedPack load_english(Pack::Parts parts) {
    return load_pack(InputFile(NINEKEY_PACKS "/en.pack").descriptor(), parts).value();
}

TEST(PackFile, LoadsOnlyThePrefixForWords) {
    const LoadedPack complete = load_english(Pack::Parts::kAll);
    const LoadedPack prefix = load_english(Pack::Parts::kWords);
    EXPECT_EQ(complete.pack.verify(), Pack::Status::kOk);
    EXPECT_EQ(prefix.pack.verify(Pack::Parts::kWords), Pack::Status::kOk);
    EXPECT_EQ(prefix.pack.verify(Pack::Parts::kAll), Pack::Status::kCut);
    EXPECT_LT(prefix.pack.bytes().size(), complete.pack.bytes().size() / 2);
    EXPECT_EQ(PackView(prefix.pack).words.size(), PackView(complete.pack).words.size());
    EXPECT_NE(Session::memory_needed(complete.pack, {}), 0U);
    EXPECT_EQ(Session::memory_needed(prefix.pack, {}), 0U);
}

TEST(PackFile, ViewsTheSamePartsAsItLoads) {
    const LoadedPack complete = load_english(Pack::Parts::kAll);
    for (const Pack::Parts parts : {Pack::Parts::kWords, Pack::Parts::kAll}) {
        const Pack view = view_pack_parts(complete.pack.bytes(), parts);
        EXPECT_EQ(view.verify(parts), Pack::Status::kOk);
        EXPECT_EQ(view.bytes().size(), load_english(parts).pack.bytes().size());
    }
}

TEST(PackFile, RejectsAPrefixThatEndsInsideTheWords) {
    const LoadedPack prefix = load_english(Pack::Parts::kWords);
    const auto bytes = prefix.pack.bytes();
    EXPECT_NE(Pack(bytes.first(bytes.size() - 1), Pack::Parts::kWords).status(), Pack::Status::kOk);
}

}  // namespace
}  // namespace ninekey
