#include "core/model/emoji_table.hpp"

#include <gmock/gmock.h>

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/array_writer.hpp"
#include "core/pack/pack_view.hpp"
#include "support/packs.hpp"

namespace ninekey {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct StoredTable {
    StoredTable(std::string_view text, const std::vector<std::uint16_t>& ends,
                const std::vector<WordId>& keywords = {},
                const std::vector<std::uint16_t>& matches = {}) {
        writer.write_array(text);
        writer.write_array(ends);
        writer.write_array(keywords);
        writer.write_array(matches);
        reader = ArrayReader(std::as_bytes(std::span(writer.bytes())));
        table = EmojiTable(reader);
    }

    [[nodiscard]] std::vector<std::uint16_t> find(WordId keyword) const {
        const EmojiTable::Matches matches = table.find(keyword);
        return {matches.begin(), matches.end()};
    }

    ArrayWriter writer;
    ArrayReader reader;
    EmojiTable table;
};

TEST(EmojiTable, FindsTheMatchesOfAKeywordInOrder) {
    const StoredTable stored("👍❤️", {4, 10}, {3, 7, 7}, {0, 1, 0});
    EXPECT_EQ(stored.table[0], "👍");
    EXPECT_EQ(stored.table[1], "❤️");
    EXPECT_THAT(stored.find(3), ElementsAre(0));
    EXPECT_THAT(stored.find(7), ElementsAre(1, 0));
    for (const WordId id : {0U, 5U, 8U, UINT32_MAX}) EXPECT_THAT(stored.find(id), IsEmpty());
}

TEST(EmojiTable, ReplacesACorruptEmoji) {
    for (const std::string_view text :
         {"", "a\n", "\x1B", "a b", "\xF0\x9F", "\xC2\x9B", "\u2028", "👍👍👍👍👍👍👍👍👍"})
        EXPECT_EQ(StoredTable(text, {static_cast<std::uint16_t>(text.size())}).table[0], "\uFFFD");
    const StoredTable stored("👍", {900, 4});
    for (const std::size_t index : {0U, 1U, 2U}) EXPECT_EQ(stored.table[index], "\uFFFD");
}

TEST(EmojiTable, IgnoresCorruptMatches) {
    EXPECT_THAT(StoredTable("👍", {4}, {1, 1, 1, 1, 1}, {9, 0, 0, 0, 0}).find(1),
                ElementsAre(0, 0, 0));
    EXPECT_FALSE(StoredTable("👍", {4}, {1, 2}, {0}).reader.is_valid());
}

struct BundledPack {
    explicit BundledPack(const std::string& language)
        : file(NINEKEY_PACKS "/" + language + ".pack"), view(view_pack(file.bytes())) {}

    /// Returns the best emoji for `word`, or an empty string.
    [[nodiscard]] std::string_view find_best(std::string_view word) const {
        const Spelling folded = fold_case(view.layout->spell(word).value());
        EmojiTable::Matches matches{};
        view.words.for_each_match(view.layout->get_keys(folded), [&](const Lexicon::Cursor& entry) {
            if (fold_case(entry.spelling()) == folded) matches = view.emoji.find(entry.id());
            return true;
        });
        return matches.empty() ? "" : view.emoji[matches[0]];
    }

    Input file;
    PackView view;
};

TEST(BundledEmoji, RankNamesFirstAndThenByPopularity) {
    const BundledPack english("en");
    EXPECT_EQ(english.find_best("pizza"), "🍕");
    EXPECT_EQ(english.find_best("eye"), "👁️");
    EXPECT_EQ(english.find_best("heart"), "❤️");
    EXPECT_EQ(english.find_best("laugh"), "😂");
    EXPECT_EQ(english.find_best("germany"), "🇩🇪");
    EXPECT_EQ(BundledPack("de").find_best("Herz"), "❤️");
    EXPECT_EQ(BundledPack("fr").find_best("Allemagne"), "🇩🇪");
    EXPECT_EQ(BundledPack("ru").find_best("пицца"), "🍕");
    EXPECT_EQ(BundledPack("ru").find_best("самолёт"), "✈️");
}

TEST(BundledEmoji, OmitFunctionWords) {
    const auto expect_none = [](const std::string& language,
                                const std::vector<std::string>& words) {
        const BundledPack pack(language);
        for (const std::string& word : words) EXPECT_EQ(pack.find_best(word), "") << word;
    };
    expect_none("en", {"the", "of", "in", "with", "a", "i", "on", "not", "without"});
    expect_none("de", {"der", "mit", "und", "nach", "ohne"});
    expect_none("es", {"de", "con", "la", "para"});
    expect_none("fr", {"de", "avec", "dans", "sur"});
    expect_none("ru", {"с", "на", "для", "не"});
}

TEST(BundledEmoji, ListEachEmojiOnceAndReachMostByKeyword) {
    for (const char* language : {"en", "de", "es", "fr", "ru"}) {
        SCOPED_TRACE(language);
        const BundledPack pack(language);
        const EmojiTable& table = pack.view.emoji;
        std::set<std::string_view> texts;
        for (std::size_t index = 0; index < table.size(); ++index) texts.insert(table[index]);
        EXPECT_EQ(texts.size(), table.size());
        EXPECT_EQ(table[0], "😂");
        for (const char* text : {"❤️", "🇺🇦", "🏳️‍🌈", "1️⃣", "🏽"})
            EXPECT_TRUE(texts.contains(text)) << text;
        for (const char* text : {"❤", "👍🏽", "🦰", "\uFFFD"})
            EXPECT_FALSE(texts.contains(text)) << text;

        std::set<std::uint16_t> reachable;
        for (WordId id = 0; id < pack.view.words.size(); ++id) {
            for (const std::uint16_t index : table.find(id)) reachable.insert(index);
        }
        EXPECT_GT(reachable.size(), table.size() * 9 / 10);
    }
}

}  // namespace
}  // namespace ninekey
