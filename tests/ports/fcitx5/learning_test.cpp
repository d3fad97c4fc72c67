// What the addon stores, and how it behaves when the store is locked or corrupt.
#include <fstream>
#include <sstream>

#include "addon_fixture.hpp"
#include "base/ascii.hpp"
#include "engine/engine.hpp"
#include "hosted/user_export.hpp"
#include "storage/store_file.hpp"

namespace ninekey {
namespace {

using fcitx::CapabilityFlag;

constexpr std::string_view kSeeYouTomorrow = "73309680866677690";

/// The words of the stored history and dictionary, in lower case, each followed by a space.
std::string read_stored_words() {
    Engine engine(InstalledLanguages(NINEKEY_PACKS).resolve_paths("en"), Pack::Parts::kWords);
    engine.load();
    std::istringstream lines(export_user(engine.user()));
    std::string line;
    std::string words;
    std::getline(lines, line);
    while (std::getline(lines, line)) {
        std::istringstream tokens(line);
        std::string token;
        for (tokens >> token; tokens >> token;) {
            if (token != "<other>") words += token + ' ';
        }
    }
    return to_ascii_lower(words);
}

class Learning : public Addon {
protected:
    /// A change of the settings closes the engine, which flushes it.
    [[nodiscard]] std::string flush_and_read_words() const {
        set_option("Languages", "en");
        return read_stored_words();
    }

    void type_letters(std::string_view text) const {
        for (const char letter : text) tap_key(static_cast<fcitx::KeySym>(letter));
    }
};

TEST_F(Learning, StoresTypedWordsWithoutAFocusChange) {
    type_keys("###99997799>98880");
    wait_until([] { return read_stored_words() == "zqxwv "; });
}

TEST_F(Learning, CancelingAReopenedWordUnlearnsIt) {
    type_keys(kSeeYouTomorrow);
    type_keys("<");
    tap_key(FcitxKey_Escape);
    EXPECT_EQ(flush_and_read_words(), "see you ");
}

TEST_F(Learning, ErasingUnlearnsOnlyTheErasedOccurrence) {
    type_keys("4355609675304355600");
    field->focusOut();
    field->focusIn();
    while (field->text != "Hello world") tap_key(FcitxKey_BackSpace);
    EXPECT_EQ(flush_and_read_words(), "hello world ");
}

TEST_F(Learning, BackspaceUnlearnsAnUnreportedSelection) {
    type_keys(kSeeYouTomorrow);
    field->selected_bytes = std::string_view("you tomorrow ").size();
    tap_key(FcitxKey_BackSpace);
    EXPECT_EQ(field->get_displayed_text(), "See ");
    EXPECT_EQ(flush_and_read_words(), "see ");
}

TEST_F(Learning, ACutWithTheMouseUnlearns) {
    type_keys(kSeeYouTomorrow);
    field->text = "See ";
    field->report_text();
    EXPECT_EQ(flush_and_read_words(), "see ");
}

TEST_F(Learning, MovingToAnotherParagraphUnlearnsNothing) {
    type_keys(kSeeYouTomorrow);
    tap_key(FcitxKey_Up);
    field->text = "Dear Ann,";
    field->report_text();
    EXPECT_EQ(flush_and_read_words(), "see you tomorrow ");
}

TEST_F(Learning, ACorrectionInEarlierTextReplacesTheWord) {
    type_keys("4663063970_[_[*");
    EXPECT_EQ(field->get_displayed_text(), "Home news ");
    type_keys("=");
    EXPECT_EQ(flush_and_read_words(), "home news ");
}

TEST_F(Learning, MovingThroughTextUnlearnsNothing) {
    type_keys("4663063970");
    field->focusOut();
    field->focusIn();
    type_keys("7330_[_[_[_]]");
    EXPECT_EQ(field->text, "Good news ");
    EXPECT_EQ(flush_and_read_words(), "good news see ");
}

TEST_F(Learning, AnOlderWordIsUnlearnedOnlyIfTheCursorChangesIt) {
    type_keys("4663063970");
    field->focusOut();
    field->focusIn();
    type_keys("[*^=_[*=");
    EXPECT_EQ(field->get_displayed_text(), "Home news ");
    EXPECT_EQ(flush_and_read_words(), "news ");
}

TEST_F(Learning, TheCursorDoesNotLearnTextFromOtherKeys) {
    type_keys("440");
    type_letters("zqxwv");
    type_keys("0[>0");
    EXPECT_EQ(field->get_displayed_text(), "Hi zqxwv  ");
    EXPECT_EQ(flush_and_read_words(), "hi ");
}

TEST_F(Learning, TextDeletedAfterTheCursorIsUnlearned) {
    type_keys("4663063970_[_[");
    field->following.clear();
    field->report_text();
    EXPECT_EQ(flush_and_read_words(), "good ");
}

TEST_F(Learning, ErasingAWordUnlearnsIt) {
    type_keys(kSeeYouTomorrow);
    type_keys("_<");
    field->focusOut();
    field->focusIn();
    type_keys("_<");
    EXPECT_EQ(field->text, "See ");
    EXPECT_EQ(flush_and_read_words(), "see ");
}

TEST_F(Learning, ALineBreakKeepsTheEarlierParagraph) {
    type_keys("43556");
    delays_reports = true;
    type_keys("_=");
    EXPECT_EQ(field->text, "Hello\n");
    delays_reports = false;
    field->text.clear();  // as in GtkTextView, only the cursor's paragraph is reported
    field->report_text();
    type_keys("440");
    tap_key(FcitxKey_Delete);
    field->text = "H";
    field->report_text();
    EXPECT_EQ(flush_and_read_words(), "hello ");
}

TEST_F(Learning, LetterKeysAreNeverLearned) {
    type_letters("my zqxwv");
    type_keys("0<0");
    type_letters("plan ");
    type_keys("<05663660");
    EXPECT_EQ(field->text, "my zqxwv plan London ");
    EXPECT_EQ(flush_and_read_words(), "london ");
}

TEST_F(Learning, TextThatTheClientNeverReportsIsUnlearned) {
    type_keys("435560");
    delays_reports = true;
    type_keys("967530");
    run_event_loop(std::chrono::milliseconds(3100));
    EXPECT_EQ(flush_and_read_words(), "hello ");
}

TEST_F(Learning, PrivateFieldsAreNotLearned) {
    for (const CapabilityFlag flag :
         {CapabilityFlag::Terminal, CapabilityFlag::Email, CapabilityFlag::Url,
          CapabilityFlag::Password, CapabilityFlag::Sensitive}) {
        open_field();
        field->setCapabilityFlags(kDefaultFlags | flag);
        type_keys("20");
        EXPECT_EQ(field->text, "a ");
    }
    EXPECT_EQ(flush_and_read_words(), "");
}

TEST_F(Learning, UnflaggedTerminalsAreNotLearned) {
    open_field(CapabilityFlag::Preedit);
    type_keys("435560");
    EXPECT_EQ(field->text, "hello ");
    for (const char* program : {"konsole", "qterminal", "cool-retro-term"}) {
        open_field(kDefaultFlags, program);
        type_keys("435560");
        EXPECT_EQ(field->text, "hello ") << program;
    }
    open_field(kDefaultFlags, "mattermost");
    type_keys("5663660");
    EXPECT_EQ(flush_and_read_words(), "london ");
}

// The lock is held on this thread, so a key that waited for it could not store its words.
TEST_F(Learning, ALockedStoreBlocksNoKeyAndLosesNoWord) {
    const auto other_connection = create_store(get_user_directory());
    other_connection->execute("BEGIN EXCLUSIVE");
    type_keys("43556");
    open_field();
    type_keys("5663660");
    EXPECT_EQ(field->get_displayed_text(), "London ");
    other_connection->execute("COMMIT");
    wait_until([] { return read_stored_words() == "hello london "; });
}

TEST_F(Learning, ACorruptStoreIsReportedInThePanel) {
    set_option("Languages", "en");
    std::filesystem::create_directories(get_user_directory());
    std::ofstream(get_user_directory() / "user.db") << std::string(4096, 'x');
    wait_until([this] {
        open_field();
        type_keys("43556");
        return field->inputPanel().auxDown().toString().contains("user.db");
    });
    EXPECT_EQ(field->get_displayed_text(), "Hello");
}

}  // namespace
}  // namespace ninekey
