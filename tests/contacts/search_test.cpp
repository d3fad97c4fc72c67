// The features for lists other than contacts: weights, typos and long titles.
#include <gmock/gmock.h>

#include "contacts/matching.hpp"
#include "ninekey/contact_index.hpp"
#include "ninekey/keypad.hpp"
#include "support/random.hpp"

namespace ninekey {
namespace {

using Ranges = std::vector<Highlight::Range>;
using Found = ContactIndex::Found;

Contact make_item(const std::string& title, std::uint32_t weight = 0) {
    return {.names = {{title}}, .numbers = {}, .weight = weight};
}

void expect_title_match(const std::string& title, const std::string& typed_text, MatchKind kind,
                        const Ranges& ranges) {
    const auto match = highlight(make_item(title), keys_of(typed_text), Tolerance::kOneTypo);
    ASSERT_TRUE(match) << typed_text;
    EXPECT_EQ(match.value().kind, kind) << typed_text;
    EXPECT_EQ(match.value().ranges, ranges) << typed_text;
}

/// Whether `digits` type a prefix of the ASCII `text`, in which separators are optional.
// NOLINTNEXTLINE(misc-no-recursion): the depth is at most the length of `text`.
bool types_prefix(std::string_view digits, std::string_view text) {
    if (digits.empty() || text.empty()) return digits.empty();
    const bool is_separator = text[0] == ' ' || text[0] == '-';
    const bool is_typed =
        digits[0] == key_of(static_cast<char32_t>(text[0])) || (is_separator && digits[0] == '0');
    return (is_typed && types_prefix(digits.substr(1), text.substr(1))) ||
           (is_separator && types_prefix(digits, text.substr(1)));
}

std::vector<std::string> list_edits(const std::string& digits) {
    std::vector<std::string> edits;
    for (std::size_t index = 0; index < digits.size(); ++index) {
        edits.push_back(std::string(digits).erase(index, 1));
        for (char digit = '0'; digit <= '9'; ++digit) {
            edits.push_back(std::string(digits).insert(index, 1, digit));
            edits.push_back(std::string(digits).replace(index, 1, 1, digit));
        }
        std::string transposed = digits;
        if (index > 0) std::swap(transposed[index - 1], transposed[index]);
        edits.push_back(transposed);
    }
    return edits;
}

/// The offset of the first word from which one of `edits` types `title`.
std::optional<std::size_t> find_typed_word(const std::vector<std::string>& edits,
                                           std::string_view title) {
    const auto is_separator = [&](std::size_t offset) {
        return title[offset] == ' ' || title[offset] == '-';
    };
    for (std::size_t offset = 0; offset < title.size(); ++offset) {
        if (is_separator(offset) || (offset > 0 && !is_separator(offset - 1))) continue;
        for (const std::string& edit : edits) {
            if (types_prefix(edit, title.substr(offset))) return offset;
        }
    }
    return std::nullopt;
}

TEST(Search, MatchesTitles) {
    expect_title_match("BBC One HD", "bbchd", MatchKind::kStart, {{0, 3}, {8, 10}});
    expect_title_match("24 Kitchen", "24k", MatchKind::kStart, {{0, 2}, {3, 4}});
    expect_title_match("YouTube Music", "ytm", MatchKind::kStart, {{0, 1}, {3, 4}, {8, 9}});
    expect_title_match("AC/DC - Back in Black", "acdc", MatchKind::kStart, {{0, 2}, {3, 5}});
    expect_title_match("Amélie", "amelie", MatchKind::kWhole, {{0, 6}});
    expect_title_match("Первый канал", "кан", MatchKind::kStart, {{7, 10}});
}

TEST(Search, AOneLetterWordOfATitleIsNotAWholeWord) {
    expect_title_match("It's a Sin", "a", MatchKind::kStart, {{5, 6}});
    expect_title_match("It's a Sin", "s", MatchKind::kStart, {{3, 4}});
    expect_title_match("M", "m", MatchKind::kWhole, {{0, 1}});
    expect_title_match("Channel 4", "4", MatchKind::kWhole, {{8, 9}});
    EXPECT_EQ(highlight({{{"Jo F Doe"}}, {{"555"}}}, "3").value().kind, MatchKind::kWhole);
}

TEST(Search, ToleratesOneTypoFromFiveDigits) {
    for (const char* typed_text : {"netglix", "netfflix", "netlix", "netlfix", "wetflix"})
        expect_title_match("Netflix Kids", typed_text, MatchKind::kTypo, {{0, 7}});
    expect_title_match("AC/DC - Back in Black", "backonbl", MatchKind::kTypo, {{8, 18}});
    expect_title_match("Le Fabuleux Ame\u0301lie", "amglie", MatchKind::kTypo, {{12, 19}});

    const Contact item = make_item("Netflix");
    EXPECT_FALSE(highlight(item, keys_of("netglix")));
    EXPECT_FALSE(highlight(item, keys_of("netggix"), Tolerance::kOneTypo));
    EXPECT_FALSE(highlight(item, keys_of("netg"), Tolerance::kOneTypo));
    EXPECT_FALSE(highlight(item, '+' + keys_of("netflix"), Tolerance::kOneTypo));
    EXPECT_FALSE(highlight({{}, {{"5550110"}}}, "5550120", Tolerance::kOneTypo));
}

TEST(Search, TypoMatchesAgreeWithEnumeratedEdits) {
    Random random(1);
    int typo_count = 0;
    int rejected_count = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        const std::string title = random.draw_text(
            {"a", "a", "d", "g", "m", "p", "w", "0", " ", "-"}, 8, trial % 8 == 0 ? 62 : 16);
        std::string digits = keys_of(title.substr(random.draw_integer(0, title.size() - 8), 8));
        if (random.draw_one_in(2)) std::erase(digits, '0');
        for (std::size_t count = random.draw_integer(1, 2); count > 0 && !digits.empty(); --count)
            digits = random.pick(list_edits(digits));
        if (digits.size() < 5) continue;
        SCOPED_TRACE(testing::Message() << digits << " '" << title << "'");
        const auto match = highlight(make_item(title), digits, Tolerance::kOneTypo);
        if (const auto exact_match = highlight(make_item(title), digits)) {
            ASSERT_EQ(match.value().kind, exact_match->kind);
            ASSERT_EQ(match.value().ranges, exact_match->ranges);
            continue;
        }
        const std::vector<std::string> edits = list_edits(digits);
        ASSERT_EQ(match ? std::optional(match->ranges.at(0).begin) : std::nullopt,
                  find_typed_word(edits, title));
        ++(match ? typo_count : rejected_count);
        if (!match) continue;
        ASSERT_EQ(match->kind, MatchKind::kTypo);
        ASSERT_EQ(match->ranges.size(), 1);
        ASSERT_TRUE(find_typed_word(edits, title.substr(0, match->ranges[0].end)));
    }
    EXPECT_GT(typo_count, 300);
    EXPECT_GT(rejected_count, 300);
}

TEST(Search, RanksByKindThenFavoriteThenUseThenWeight) {
    ContactIndex index;
    index.put(1, make_item("Sparta", UINT32_MAX));
    index.put(2, make_item("Sports", 5));
    index.put(3, make_item("Sports", 5));
    index.put(4, make_item("Sports", UINT32_MAX));
    Contact used = make_item("Sports");
    used.record_call(0);
    index.put(5, used);
    Contact favorite = make_item("Sports");
    favorite.is_favourite = true;
    index.put(6, favorite);
    favorite.weight = 1;
    index.put(7, favorite);
    index.put(8, make_item("Sky Sport"));
    std::vector<ContactId> ids;
    for (const Found& found : index.find(keys_of("sport"), 20, 0, Tolerance::kOneTypo))
        ids.push_back(found.id);
    EXPECT_THAT(ids, testing::ElementsAre(8, 7, 6, 5, 4, 2, 3, 1));
}

TEST(Search, MatchesAdjacentWordsAnywhereInALongTitle) {
    std::string prefix;
    for (int word_count = 0; word_count < 60; ++word_count, prefix += "wxy ") {
        expect_title_match(prefix + "Back in Black wxy", "back in black", MatchKind::kStart,
                           {{prefix.size(), prefix.size() + 13}});
    }
}

TEST(Search, TitleEncoderAgreesWithEncodeContact) {
    const auto list_name_runs = [](std::string_view encoded_contact) {
        std::vector<std::string> runs;
        for_each_run(encoded_contact, [&](RunKind kind, std::string_view keystrokes) {
            if (kind != RunKind::kNameHash) runs.emplace_back(keystrokes);
        });
        return runs;
    };
    const std::vector<std::string> pieces = {"a",      "D",  "0",  "1",  " ",  " Tv",    "-",
                                             "\t",     "é",  "ж",  "Ж",  "…",  "\u00A0", "ß",
                                             "\u0301", "ま", "민", "王", "😀", "ก"};
    Random random(2);
    TitleEncoder encoder;
    for (int trial = 0; trial < 3000; ++trial) {
        const std::vector<std::string> alphabet = {random.pick(pieces), random.pick(pieces),
                                                   random.pick(pieces), random.pick(pieces)};
        const std::string title = random.draw_text(alphabet, 0, trial % 8 == 0 ? 200 : 8);
        ASSERT_EQ(list_name_runs(encoder.encode(title)),
                  list_name_runs(encode_contact(make_item(title))))
            << title;
    }
}

}  // namespace
}  // namespace ninekey
