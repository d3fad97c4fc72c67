#include "core/user/entries.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/arena.hpp"
#include "base/heap_buffer.hpp"
#include "core/decoder/context.hpp"
#include "core/decoder/suggestions.hpp"
#include "core/decoder/vocabulary.hpp"
#include "core/pack/pack_view.hpp"
#include "core/user/user_history.hpp"
#include "hosted/owned_user_model.hpp"
#include "hosted/user_export.hpp"
#include "hosted/word_listing.hpp"
#include "ninekey/user_model.hpp"
#include "platform/input.hpp"
#include "storage/contact_vocabulary.hpp"
#include "support/packs.hpp"
#include "support/random.hpp"

namespace ninekey {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

class Entries : public testing::Test {
protected:
    using Kind = Change::Kind;

    static Keys parse_keys(std::string_view digits) {
        Keys keys;
        for (const char digit : digits) keys.push_back(static_cast<std::uint8_t>(digit - '0'));
        return keys;
    }

    [[nodiscard]] std::string read_digits(std::string_view record) const {
        std::string digits;
        const Reading reading = read_entry(vocabulary.alphabets(), record);
        for (const std::uint8_t key : vocabulary.layout().get_keys(reading.spelling))
            digits += static_cast<char>('0' + key);
        return reading.kind == Reading::Kind::kPrefix ? digits + "..." : digits;
    }

    [[nodiscard]] std::string get_text(const Word& word) const {
        const std::string_view text = vocabulary.get_entry_text(word);
        return std::string(text.empty() ? vocabulary.write(word.spelling).view() : text);
    }

    [[nodiscard]] std::string list_matches(std::string_view digits) const {
        return list_words(pack, model, digits);
    }

    [[nodiscard]] std::vector<std::string> list_completions(std::string_view digits) {
        context.clear();
        context.collect_successors();
        std::vector<std::string> texts;
        for (const UserWordId id :
             find_completions(vocabulary, 0, context, parse_keys(digits)).user_words)
            texts.push_back(get_text(vocabulary.get_user_word(id)));
        return texts;
    }

    [[nodiscard]] std::vector<std::byte> save_bytes() const {
        std::vector<std::byte> bytes(model.save({}));
        (void)model.save(bytes);
        return bytes;
    }

    Input file{NINEKEY_PACKS "/en.pack"};
    Pack pack = view_pack(file.bytes());
    PackView view{pack};
    OwnedUserModel user{pack};
    UserModel model = user.model();
    Vocabulary vocabulary{{&view, 1}, model.memory()};
    HeapBuffer memory{Context::memory_needed(pack)};
    Arena arena{memory.bytes()};
    Context context{vocabulary, arena};
};

TEST_F(Entries, ReadsBaseLettersDigitsAndSymbols) {
    EXPECT_EQ(read_digits("Dvořák"), "386725");
    EXPECT_EQ(read_digits("Đặng"), "3264");
    EXPECT_EQ(read_digits("a1b9~c"), "212912");
    EXPECT_EQ(read_digits("on my way"), "66...");
    EXPECT_EQ(read_digits("jo2000@example.com"), "562...");
    EXPECT_EQ(read_digits("abcжук"), "222...");
    EXPECT_EQ(read_digits(std::string(32, 'a')), std::string(31, '2') + "...");
    EXPECT_EQ(read_digits("😀\tgr8"), "478");
    for (const char* record : {"жук", "😀", "😀 hello", "0770", "a\nb", "a\xFF", "a\tb0", "a\t"})
        EXPECT_EQ(read_digits(record), "") << record;
}

TEST_F(Entries, RejectsInvalidTexts) {
    for (const std::string& text :
         std::vector<std::string>{"a\nb", "a\tb", "a \x1B[2J", " a", "a ", "a \xFF", "a \u2028",
                                  std::string(221, 'a')}) {
        EXPECT_FALSE(model.apply({Kind::kAdd, text})) << text;
        EXPECT_FALSE(model.apply({Kind::kAddShortcut, text + "\tab"})) << text;
    }
    for (const std::string& shortcut : std::vector<std::string>{"", "a b", std::string(35, 'a')})
        EXPECT_FALSE(model.apply({Kind::kAddShortcut, "text\t" + shortcut})) << shortcut;
    EXPECT_FALSE(model.apply({Kind::kLearn, "two words"}));
    EXPECT_TRUE(
        model.apply({Kind::kAddShortcut, std::string(220, 'a') + '\t' + std::string(34, 'b')}));
    EXPECT_TRUE(model.load(save_bytes()));
}

TEST_F(Entries, OnlyAnAddedTextHasAReading) {
    model.apply({Kind::kLearn, "Dvořák"});
    EXPECT_THAT(list_matches("386725"), Not(HasSubstr("Dvořák")));
    EXPECT_EQ(model.memory().words().untypeable().size(), 1);
    model.apply({Kind::kAdd, "Dvořák"});
    EXPECT_THAT(list_matches("386725"), StartsWith("Dvořák\n"));
    EXPECT_THAT(model.memory().words().untypeable(), IsEmpty());
    model.apply({Kind::kForget, "DVOŘÁK"});
    model.apply({Kind::kLearn, "Dvořák"});
    EXPECT_THAT(list_matches("386725"), Not(HasSubstr("Dvořák")));
    EXPECT_EQ(model.memory().words().untypeable().size(), 1);
}

TEST_F(Entries, APhraseIsOnlyACompletion) {
    model.apply({Kind::kAdd, "on my way"});
    EXPECT_THAT(list_matches("66"), Not(HasSubstr("on my way")));
    EXPECT_THAT(list_completions("6"), Contains("on my way"));
    EXPECT_THAT(list_completions("66"), Contains("on my way"));
    EXPECT_THAT(list_completions("666"), IsEmpty());
}

TEST_F(Entries, AUsedEntryRanksFirst) {
    for (const char* text : {"zq2", "zq~", "zqĉ", "zqā"}) model.apply({Kind::kAdd, text});
    model.apply({Kind::kLearn, "zqā"});
    EXPECT_THAT(list_matches("972"), StartsWith("zqā\n"));
}

TEST_F(Entries, AShortcutIsFirstUnlessACommonWordHasItsKeys) {
    model.apply({Kind::kAddShortcut, "12 Elm Road\thome"});
    model.apply({Kind::kAddShortcut, "😀\tzqx"});
    EXPECT_THAT(list_matches("4663"), StartsWith("good\n12 Elm Road\n"));
    EXPECT_THAT(list_matches("979"), StartsWith("😀\n"));
}

TEST_F(Entries, ForgettingAShortcutErasesItsTextFromTheHistory) {
    model.apply({Kind::kAddShortcut, "221B Zibby Road\tadr"});
    for (const char* word : {"at", "", "Zibby", "Road", "now"}) model.apply({Kind::kLearn, word});
    model.apply({Kind::kForget, "ADR"});
    EXPECT_EQ(export_user(model),
              "ninekey user data 1\ncontinued at <other> <other> <other> now\nend\n");
}

TEST_F(Entries, ContactNamesAreOfferedButNeverLearned) {
    ContactVocabulary names(pack, model);
    names.assign("Siobhánne\nDvořák\nWill\nInod\nINOD\n");
    EXPECT_THAT(list_matches("746242663"), StartsWith("Siobhánne\n"));
    EXPECT_THAT(list_matches("386725"), HasSubstr("Dvořák\n"));
    EXPECT_THAT(list_matches("9455"), StartsWith("will\n"));
    EXPECT_THAT(list_matches("4663"), testing::AllOf(StartsWith("good\n"), HasSubstr("Inod\n")));
    EXPECT_THAT(list_completions("7462"), Contains("Siobhánne"));
    EXPECT_TRUE(vocabulary.has_prefix(parse_keys("74624266")));

    for (const char* word : {"will", "Inod", "Inod's"}) model.apply({Kind::kLearn, word});
    EXPECT_EQ(export_user(model), "ninekey user data 1\ncontinued will <other> <other>\nend\n");
    model.apply({Kind::kBlock, "dvořák"});
    EXPECT_THAT(list_matches("386725"), Not(HasSubstr("Dvořák")));
    names.assign({});
    EXPECT_THAT(list_matches("4663"), Not(HasSubstr("Inod")));
}

TEST_F(Entries, RandomChangesKeepTheIndexConsistent) {
    const HeapBuffer small_memory(UserModel::memory_needed({16, 16}));
    UserModel small_model = UserModel::create(pack, {16, 16}, small_memory.bytes()).value();
    const UserWords& words = small_model.memory().words();
    constexpr std::array kKinds = {Kind::kLearn,  Kind::kAdd,   Kind::kAddShortcut, Kind::kRemember,
                                   Kind::kForget, Kind::kBlock, Kind::kUnblock};
    const std::array<std::string, 4> suffixes = {"", "ř", "Ř", ' ' + std::string(200, 'x')};
    Random random(1);
    for (int step = 0; step < 5000; ++step) {
        const Kind kind = random.pick(kKinds);
        const std::string text =
            static_cast<char>(random.draw_integer('a', 'i')) + random.pick(suffixes);
        small_model.apply({kind, kind == Kind::kAddShortcut ? text + "\tb" : text});

        ASSERT_TRUE(std::ranges::is_sorted(words.all(), {},
                                           [](UserWords::Entry entry) { return entry >> 16; }));
        ASSERT_EQ(words.untypeable().size(),
                  std::ranges::count_if(words.all(), [&](UserWords::Entry entry) {
                      return words.get_reading(UserWords::get_id(entry)).spelling.empty();
                  }));
        if (step % 50 != 0) continue;
        std::vector<std::byte> bytes(small_model.save({}));
        (void)small_model.save(bytes);
        ASSERT_TRUE(small_model.load(bytes));
    }
}

}  // namespace
}  // namespace ninekey
