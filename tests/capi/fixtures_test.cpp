// User data that earlier releases saved through the C interface loads completely.
#include <gtest/gtest.h>

#include <filesystem>

#include "capi/handles.hpp"
#include "hosted/user_export.hpp"
#include "ninekey/ninekey.h"
#include "platform/input.hpp"

namespace ninekey {
namespace {

TEST(Fixtures, UserBytes) {
    ninekey_pack* pack = nullptr;
    ninekey_user* user = nullptr;
    ASSERT_EQ(ninekey_pack_open_file(NINEKEY_FIXTURES "/pack-1.pack", &pack), NINEKEY_OK);
    ASSERT_EQ(ninekey_user_new(&pack, 1, nullptr, &user), NINEKEY_OK);
    for (const char* name : {"/user-1.bytes", "/user-2.bytes"}) {
        const Input saved(std::string(NINEKEY_FIXTURES) + name);
        EXPECT_EQ(ninekey_user_load(user, saved.bytes().data(), saved.bytes().size()), NINEKEY_OK);
        const std::string text = export_user(user->model);
        EXPECT_EQ(
            text.substr(text.find('\n') + 1),
            "blocked gone\nadded Quibbet\nadded жуклик\ntyped we go at <other> , snorfé !\nend\n");
    }

    const Input entries(NINEKEY_FIXTURES "/user-3.bytes");
    EXPECT_EQ(ninekey_user_load(user, entries.bytes().data(), entries.bytes().size()), NINEKEY_OK);
    const std::string expected =
        "ninekey user data 2\nadded Dvořák\nshortcut omw on my way\nadded see you soon\n"
        "blocked no way\nend\n";
    EXPECT_EQ(export_user(user->model), expected);
    EXPECT_EQ(ninekey_user_forget(user, "omw"), NINEKEY_OK);
    EXPECT_EQ(ninekey_user_add_shortcut(user, "on my way", "omw"), NINEKEY_OK);
    EXPECT_EQ(export_user(user->model), expected);

    // The current version, which is the fourth byte, has a fixture too.
    std::array<unsigned char, 1024> bytes{};
    std::size_t size = 0;
    EXPECT_EQ(ninekey_user_save(user, bytes.data(), bytes.size(), &size), NINEKEY_OK);
    EXPECT_TRUE(
        std::filesystem::exists(NINEKEY_FIXTURES "/user-" + std::to_string(bytes[3]) + ".bytes"));
    ninekey_user_free(user);
    ninekey_pack_free(pack);
}

}  // namespace
}  // namespace ninekey
