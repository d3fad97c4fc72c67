#include <gmock/gmock.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <filesystem>
#include <set>
#include <span>
#include <vector>

#include "formatting/format_text.hpp"
#include "ninekey/ninekey.h"
#include "support/packs.hpp"

namespace ninekey {
namespace {

class CInterface : public testing::Test {
protected:
    void SetUp() override {
        ninekey_pack* pack = nullptr;
        ASSERT_EQ(ninekey_pack_open_file(NINEKEY_PACKS "/en.pack", &pack), NINEKEY_OK);
        ASSERT_EQ(ninekey_user_new(&pack, 1, nullptr, &user), NINEKEY_OK);
        ninekey_pack_free(pack);
        ASSERT_EQ(ninekey_session_new(user, nullptr, &session), NINEKEY_OK);
        result.size = sizeof result;
    }

    void TearDown() override {
        ninekey_user_free(user);
        ninekey_session_free(session);
    }

    std::string type_keys(std::string_view keys) {
        ninekey_session_reset(session, "a ", &result);
        for (const char key : keys) ninekey_session_press(session, key, &result);
        return result.preedit;
    }

    ninekey_user* user = nullptr;
    ninekey_session* session = nullptr;
    ninekey_result result{};
};

TEST_F(CInterface, HandlesCanBeFreedInAnyOrder) {
    ninekey_user_free(std::exchange(user, nullptr));
    EXPECT_EQ(type_keys("86667769"), "tomorrow");
}

TEST_F(CInterface, RejectsInvalidArguments) {
    ninekey_result unsized{};
    ninekey_pack* null_pack = nullptr;
    std::size_t size = 0;
    for (const ninekey_status status :
         {ninekey_pack_open(nullptr, 9, &null_pack), ninekey_pack_open_file(nullptr, &null_pack),
          ninekey_user_new(&null_pack, 1, nullptr, &user),
          ninekey_user_new(&null_pack, 0, nullptr, &user), ninekey_user_add(user, nullptr),
          ninekey_user_save(user, nullptr, 9, &size),
          ninekey_session_new(nullptr, nullptr, &session),
          ninekey_session_press(nullptr, '2', &result),
          ninekey_session_press(session, '2', &unsized),
          ninekey_session_hold(session, '~', &result), ninekey_session_pick(session, 999, &result),
          ninekey_session_candidate(session, 0, nullptr),
          ninekey_contacts_put(nullptr, 1, nullptr)}) {
        EXPECT_EQ(status, NINEKEY_BAD_ARGUMENT);
    }
    EXPECT_EQ(ninekey_session_insert(session, "\xFF", &result), NINEKEY_BAD_TEXT);
    EXPECT_EQ(ninekey_user_add(user, "two\nlines"), NINEKEY_WORD_REFUSED);
    EXPECT_EQ(ninekey_user_add(user, "text\tshortcut"), NINEKEY_WORD_REFUSED);
    EXPECT_EQ(ninekey_user_add_shortcut(user, "text", "two words"), NINEKEY_WORD_REFUSED);
    EXPECT_EQ(ninekey_user_add_shortcut(user, "text", nullptr), NINEKEY_BAD_ARGUMENT);
    EXPECT_EQ(ninekey_pack_open_file(NINEKEY_PACKS "/none.pack", &null_pack), NINEKEY_CANNOT_READ);
    EXPECT_EQ(ninekey_pack_open_file(NINEKEY_PACKS "/languages.txt", &null_pack),
              NINEKEY_NOT_A_PACK);
    const std::string bytes = build_small_pack();
    EXPECT_EQ(ninekey_pack_open(bytes.data(), bytes.size() - 8, &null_pack), NINEKEY_CUT_PACK);
}

TEST_F(CInterface, TheMessageNamesTheInvalidParameter) {
    EXPECT_STREQ(ninekey_status_message(ninekey_session_pick(session, 999, &result)),
                 "index must be less than candidate_count");
    const char* const message = ninekey_status_message(ninekey_user_add(user, nullptr));
    ninekey_user_add(nullptr, "word");
    EXPECT_STREQ(message, "word is null");  // The string is static.
}

TEST_F(CInterface, TheErrorMessageHasTheValues) {
    const auto expect_suffix = [](ninekey_status status, const std::string& suffix) {
        EXPECT_EQ(ninekey_get_error_message(), ninekey_status_message(status) + (": " + suffix));
    };
    type_keys("4663");
    expect_suffix(ninekey_session_pick(session, 999, &result),
                  "index is 999, candidate_count is " + std::to_string(result.candidate_count));
    expect_suffix(ninekey_session_hold(session, '\n', &result), R"(key is "\x0A")");
    expect_suffix(ninekey_session_insert(session, "secret\xFF", &result),
                  R"(the argument is "text", the byte is "\xFF", its offset is 6)");
    expect_suffix(ninekey_user_add(user, "é\n"), R"(word is "é\x0A")");
    expect_suffix(ninekey_user_add(user, std::string(5000, 'a').c_str()),
                  "word is \"" + std::string(200, 'a') + "\"...");
    expect_suffix(ninekey_session_time_out(session, nullptr), "the pointer is null");
    result.size = 8;
    expect_suffix(
        ninekey_session_time_out(session, &result),
        "size is 8, the minimum size is " + std::to_string(offsetof(ninekey_result, changed_word)));
    ninekey_pack* pack = nullptr;
    expect_suffix(ninekey_pack_open_file("none.pack", &pack), R"(path is "none.pack", errno is 2)");
    ninekey_contacts* contacts = nullptr;
    ASSERT_EQ(ninekey_contacts_new(&contacts), NINEKEY_OK);
    expect_suffix(ninekey_contacts_remove(contacts, 7), "id is 7");
    expect_suffix(ninekey_contacts_called(contacts, 7, -0.5), "unix_seconds is -1");
    expect_suffix(ninekey_contacts_called(contacts, 7, NAN), R"(unix_seconds is "NaN")");
    ninekey_contacts_free(contacts);
}

TEST_F(CInterface, ALargerStructKeepsItsUnknownMembers) {
    struct {
        ninekey_candidate candidate;
        std::size_t unknown_member;
    } larger{};
    larger.candidate.size = sizeof larger;
    larger.unknown_member = 7;
    type_keys("4663");
    ASSERT_EQ(ninekey_session_candidate(session, 0, &larger.candidate), NINEKEY_OK);
    EXPECT_STREQ(larger.candidate.text, "good");
    EXPECT_EQ(larger.candidate.keys_consumed, 4U);
    EXPECT_EQ(larger.candidate.size, sizeof larger);
    EXPECT_EQ(larger.unknown_member, 7U);
}

TEST_F(CInterface, ListsAndClearsTheUsersWords) {
    const auto list_words = [&] {
        std::set<std::string> lines;
        const auto add_line = [](const ninekey_word* word, void* context) {
            static_cast<std::set<std::string>*>(context)->insert(std::to_string(word->kind) +
                                                                 word->text + '/' + word->shortcut);
        };
        EXPECT_EQ(ninekey_user_visit_words(user, add_line, &lines), NINEKEY_OK);
        return lines;
    };
    ninekey_user_add_shortcut(user, "on my way", "omw");
    ninekey_user_block(user, "gone");
    ninekey_session_insert(session, "zibby qwopl vruxa ", &result);
    ASSERT_EQ(ninekey_session_erase(session, 6, &result), NINEKEY_OK);
    ASSERT_EQ(ninekey_session_unlearn(session, "zibby", &result), NINEKEY_OK);
    EXPECT_EQ(list_words(), (std::set<std::string>{"0on my way/omw", "1qwopl/", "2gone/"}));
    ASSERT_EQ(ninekey_user_clear(user), NINEKEY_OK);
    EXPECT_TRUE(list_words().empty());
}

TEST_F(CInterface, ContactNamesAreOfferedUntilTheyAreReplaced) {
    ASSERT_EQ(ninekey_user_set_contact_names(user, "Ann Zibby\nQwopl"), NINEKEY_OK);
    EXPECT_EQ(type_keys("94229"), "Zibby");
    ASSERT_EQ(ninekey_user_set_contact_names(user, ""), NINEKEY_OK);
    ninekey_candidate candidate{};
    candidate.size = sizeof candidate;
    ASSERT_EQ(ninekey_session_candidate(session, 0, &candidate), NINEKEY_OK);
    EXPECT_STREQ(candidate.text, "Zibby");  // The change applies from the next event.
    EXPECT_NE(type_keys("94229"), "Zibby");
    ASSERT_EQ(ninekey_user_set_contact_names(user, "Qwopl"), NINEKEY_OK);
    ninekey_user_free(std::exchange(user, nullptr));
    EXPECT_EQ(type_keys("79675"), "Qwopl");
}

TEST_F(CInterface, BackspaceContinuesIntoExtendedText) {
    ninekey_session_reset(session, "b ", &result);
    EXPECT_EQ(ninekey_session_extend(session, "a c ", &result), NINEKEY_BAD_ARGUMENT);
    ASSERT_EQ(ninekey_session_extend(session, "good b ", &result), NINEKEY_OK);
    for (int count = 0; count < 3; ++count) ninekey_session_press(session, '<', &result);
    EXPECT_STREQ(result.preedit, "good");
}

TEST_F(CInterface, CorruptUserDataLeavesTheModelUnchanged) {
    ASSERT_EQ(ninekey_user_add(user, "Zibby"), NINEKEY_OK);
    std::size_t size = 0;
    ASSERT_EQ(ninekey_user_save(user, nullptr, 0, &size), NINEKEY_BUFFER_TOO_SMALL);
    std::vector<char> bytes(size);
    ASSERT_EQ(ninekey_user_save(user, bytes.data(), size, &size), NINEKEY_OK);
    EXPECT_EQ(ninekey_user_load(user, bytes.data(), size - 1), NINEKEY_BAD_USER_DATA);
    for (char& byte : bytes) {
        byte ^= 4;
        EXPECT_EQ(ninekey_user_load(user, bytes.data(), size), NINEKEY_BAD_USER_DATA);
        byte ^= 4;
    }
    EXPECT_EQ(type_keys("94229"), "Zibby");
}

TEST_F(CInterface, AMalformedExportChangesNothingAndItsTextStaysPrivate) {
    const std::string valid = "ninekey user data 1\nadded Zibby\nend\n";
    ASSERT_EQ(ninekey_user_import(user, ("\xEF\xBB\xBF" + valid).c_str()), NINEKEY_OK);
    for (const char* line : {"secret a", "known secret b", "added secret\tb", "shortcut secret",
                             "typed secret\x01z"}) {
        const std::string text = format_text("ninekey user data 2\nadded a\n{}\nend", line);
        EXPECT_EQ(ninekey_user_import(user, text.c_str()), NINEKEY_BAD_USER_DATA) << line;
        EXPECT_THAT(ninekey_get_error_message(), testing::HasSubstr("the line is 3,"));
        EXPECT_THAT(ninekey_get_error_message(), testing::Not(testing::HasSubstr("secret")));
    }
    EXPECT_EQ(ninekey_user_import(user, ""), NINEKEY_BAD_USER_DATA);
    const char* exported = nullptr;
    ASSERT_EQ(ninekey_user_export(user, &exported), NINEKEY_OK);
    EXPECT_EQ(exported, valid);
}

TEST_F(CInterface, ALanguageSwitchKeepsTheContactNamesAndTheTextAfterTheCursor) {
    ninekey_session* other = nullptr;
    ASSERT_EQ(ninekey_session_new(user, nullptr, &other), NINEKEY_OK);
    ninekey_session_free(other);
    ninekey_user_set_contact_names(user, "Qwopl");
    ninekey_session_insert(session, "a zqxwv ", &result);
    ASSERT_EQ(ninekey_session_move_cursor(session, "a zqxwv ", 8, 0, &result), NINEKEY_OK);
    ninekey_pack* pack = nullptr;
    EXPECT_EQ(ninekey_user_set_packs(user, &pack, 1), NINEKEY_BAD_ARGUMENT);
    ASSERT_EQ(ninekey_pack_open_file(NINEKEY_PACKS "/es.pack", &pack), NINEKEY_OK);
    ASSERT_EQ(ninekey_user_set_packs(user, &pack, 1), NINEKEY_OK);
    ninekey_pack_free(pack);
    ninekey_user_free(std::exchange(user, nullptr));
    EXPECT_EQ(type_keys("4722427"), "gracias");
    EXPECT_EQ(type_keys("97998"), "zqxwv");
    EXPECT_EQ(type_keys("79675"), "Qwopl");
}

TEST_F(CInterface, TruncatingThePackFileHasNoEffect) {
    const std::string path = testing::TempDir() + "ninekey-" + std::to_string(getpid()) + ".pack";
    std::filesystem::copy_file(NINEKEY_PACKS "/en.pack", path,
                               std::filesystem::copy_options::overwrite_existing);
    ninekey_pack* pack = nullptr;
    ASSERT_EQ(ninekey_pack_open_file(path.c_str(), &pack), NINEKEY_OK);
    std::filesystem::resize_file(path, 0);
    std::filesystem::remove(path);
    TearDown();
    ASSERT_EQ(ninekey_user_new(&pack, 1, nullptr, &user), NINEKEY_OK);
    ninekey_pack_free(pack);
    ASSERT_EQ(ninekey_session_new(user, nullptr, &session), NINEKEY_OK);
    EXPECT_EQ(type_keys("86667769"), "tomorrow");
}

TEST(CContacts, PutKeepsTheCallScore) {
    ninekey_contacts* contacts = nullptr;
    ASSERT_EQ(ninekey_contacts_new(&contacts), NINEKEY_OK);
    const char* name = "Zoë";
    const ninekey_contact contact = {sizeof contact, &name, 1, nullptr, 0, false, 0, 0};
    for (const std::uint32_t id : {1U, 2U, 3U}) ninekey_contacts_put(contacts, id, &contact);
    EXPECT_EQ(ninekey_contacts_called(contacts, 3, 1.8e9), NINEKEY_OK);
    EXPECT_EQ(ninekey_contacts_put(contacts, 3, &contact), NINEKEY_OK);
    EXPECT_EQ(ninekey_contacts_remove(contacts, 1), NINEKEY_OK);
    name = "\xC3";
    EXPECT_EQ(ninekey_contacts_put(contacts, 2, &contact), NINEKEY_BAD_TEXT);
    std::array<std::uint32_t, 3> ids{};
    std::size_t count = 0;
    EXPECT_EQ(ninekey_contacts_find(contacts, "9a", 0, ids.data(), 3, &count),
              NINEKEY_BAD_ARGUMENT);
    EXPECT_EQ(ninekey_contacts_find(contacts, "963", 0, ids.data(), 3, &count), NINEKEY_OK);
    EXPECT_EQ(ids, (std::array<std::uint32_t, 3>{3, 2, 0}));

    ninekey_contact restored = contact;
    name = "Zoë";
    ASSERT_EQ(ninekey_contacts_get_call_score(contacts, 3, &restored.call_score), NINEKEY_OK);
    ninekey_contacts_remove(contacts, 3);
    EXPECT_EQ(ninekey_contacts_put(contacts, 4, &restored), NINEKEY_OK);
    EXPECT_EQ(ninekey_contacts_find(contacts, "963", 0, ids.data(), 3, &count), NINEKEY_OK);
    EXPECT_EQ(ids[0], 4U);
    ninekey_contacts_free(contacts);
}

TEST(CContacts, MatchingByPositionFollowsChanges) {
    ninekey_contacts* contacts = nullptr;
    ASSERT_EQ(ninekey_contacts_new(&contacts), NINEKEY_OK);
    ASSERT_EQ(ninekey_contacts_set_matching(contacts, NINEKEY_MATCHING_POSITION), NINEKEY_OK);
    const auto put_name = [&](std::uint32_t id, const char* name) {
        const ninekey_contact contact = {sizeof contact, &name, 1, nullptr, 0, false, 0, 0};
        ninekey_contacts_put(contacts, id, &contact);
    };
    const auto find_ids = [&](std::size_t offset) {
        std::vector<std::uint32_t> ids(5);
        std::size_t count = 0;
        EXPECT_EQ(ninekey_contacts_find(contacts, "5646", offset, ids.data(), 5, &count),
                  NINEKEY_OK);
        ids.resize(count);
        return ids;
    };
    EXPECT_THAT(find_ids(0), testing::IsEmpty());
    put_name(7, "E\u0301ljohn");
    put_name(9, "John");
    put_name(8, "Johnson");
    EXPECT_THAT(find_ids(0), testing::ElementsAre(8, 9, 7));
    ninekey_contacts_remove(contacts, 8);
    EXPECT_THAT(find_ids(1), testing::ElementsAre(7));
    EXPECT_THAT(find_ids(SIZE_MAX), testing::IsEmpty());
    ninekey_match match{};
    match.size = sizeof match;
    ASSERT_EQ(ninekey_contacts_highlight(contacts, 7, "5646", &match), NINEKEY_OK);
    EXPECT_THAT(std::span(match.ranges, 2), testing::ElementsAre(3, 7));
    ninekey_contacts_free(contacts);
}

}  // namespace
}  // namespace ninekey
