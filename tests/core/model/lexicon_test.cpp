#include "core/model/lexicon.hpp"

#include <gtest/gtest.h>

#include <set>

#include "builder/section_writers.hpp"
#include "builder/standard_layout.hpp"
#include "core/text/casing.hpp"
#include "support/keymaps.hpp"
#include "support/random.hpp"

namespace ninekey {
namespace {

/// Compares each search of `lexicon` with a linear scan of `entries`.
void expect_searches_match_scan(const Layout& layout, const Lexicon& lexicon,
                                const std::vector<LexiconEntry>& entries, const Keys& keys) {
    std::vector<WordId> exact;
    std::vector<WordId> longer;
    std::set<std::pair<int, WordId>> ranked;
    for (WordId id = 0; id < entries.size(); ++id) {
        const Keys entry_keys = layout.get_keys(entries[id].spelling);
        if (!entry_keys.starts_with(keys)) continue;
        (entry_keys == keys ? exact : longer).push_back(id);
        if (entry_keys != keys && entries[id].status == WordStatus::kGood)
            ranked.emplace(entries[id].cost, id);
    }
    std::vector<WordId> found;
    lexicon.for_each_match(keys, [&](const Lexicon::Cursor& entry) {
        EXPECT_TRUE(found.empty() || lexicon.cost(found.back()) <= lexicon.cost(entry.id()));
        found.push_back(entry.id());
        return true;
    });
    ASSERT_EQ(found, exact);
    const WordRange range = lexicon.find_extensions(keys);
    ASSERT_EQ(range.end - range.begin, longer.size());
    ASSERT_TRUE(longer.empty() || range.begin == longer[0]);
    const auto best = lexicon.find_completions(keys);
    ASSERT_EQ(best.size(), std::min(ranked.size(), Lexicon::kMaxCompletionCount));
    ASSERT_TRUE(std::equal(best.begin(), best.end(), ranked.begin(),
                           [](WordId id, const auto& pair) { return id == pair.second; }));
}

void expect_word_matches_scan(const Lexicon& lexicon, const std::vector<LexiconEntry>& entries,
                              const Spelling& word) {
    auto expected = std::ranges::find(entries, word, &LexiconEntry::spelling);
    if (expected == entries.end()) {
        expected = std::ranges::find_if(entries, [&](const LexiconEntry& entry) {
            return fold_case(entry.spelling) == fold_case(word);
        });
    }
    const auto found = lexicon.find_word(word);
    ASSERT_EQ(found ? found->id() : lexicon.size(), expected - entries.begin());
}

/// A search with `max_cost` passes no word within that cost.
void expect_cost_limit_keeps_words(const Layout& layout, const Lexicon& lexicon,
                                   const std::vector<LexiconEntry>& entries, const Keys& keys,
                                   std::uint8_t max_cost) {
    const KeyCode code = layout.get_coder().encode(keys);
    const WordId begin = lexicon.seek(code).id();
    const Lexicon::Cursor found = lexicon.seek(code, max_cost);
    ASSERT_GE(found.id(), begin);
    for (WordId id = begin; id < found.id(); ++id) ASSERT_GT(entries[id].cost, max_cost);
    if (found.id() < lexicon.size()) {
        ASSERT_EQ(found.spelling(), entries[found.id()].spelling);
    }
}

std::vector<LexiconEntry> draw_entries(Random& random, const Layout& layout,
                                       const std::vector<std::string>& letters) {
    const std::string stem = random.draw_text(letters, 1, 20);
    std::vector<LexiconEntry> entries(random.draw_integer(0, random.draw_one_in(4) ? 4000 : 100));
    for (LexiconEntry& entry : entries) {
        entry = {
            layout.spell((random.draw_one_in(4) ? stem : "") + random.draw_text(letters, 1, 11))
                .value(),
            static_cast<std::uint8_t>(random.draw_integer(0, 255)),
            random.draw_one_in(9) ? WordStatus::kOffensive : WordStatus::kGood};
    }
    return entries;
}

TEST(Lexicon, MatchesALinearScan) {
    std::vector layouts = {LetterCounts().build_layout()};
    for (const KeymapDefinition& keymap : load_test_keymaps())
        layouts.push_back(apply_keymap(keymap, layouts[0]));
    for (unsigned seed = 0; seed < 100 && !HasFailure(); ++seed) {
        const Layout& layout = layouts[seed < 40 ? 0 : 1 + seed % 4];
        SCOPED_TRACE(seed);
        Random random(seed);
        const std::vector<std::string> letters = {
            "a", "c", "z", "z", "w", "e", "s", random.draw_one_in(2) ? "'" : ".", "É", "b"};
        std::vector<LexiconEntry> entries = draw_entries(random, layout, letters);
        ArrayWriter writer;
        write_lexicon(layout, entries, writer);
        write_lexicon_index(layout, entries, writer);
        ArrayReader reader(std::as_bytes(std::span(writer.bytes())));
        Lexicon lexicon(reader, &layout);
        if (seed / 4 % 2 == 0) lexicon.read_index(reader);
        ASSERT_TRUE(reader.is_valid());
        for (WordId id = 0; id < entries.size(); ++id)
            ASSERT_EQ(lexicon.at(id).spelling(), entries[id].spelling);
        for (int query = 0; query < 100; ++query) {
            const Spelling word = entries.empty() || random.draw_one_in(5)
                                      ? layout.spell(random.draw_text(letters, 1, 5)).value()
                                      : random.pick(entries).spelling;
            expect_searches_match_scan(
                layout, lexicon, entries,
                layout.get_keys(word).slice(0, random.draw_integer(0, word.size + 3U)));
            expect_word_matches_scan(
                lexicon, entries,
                random.draw_one_in(2) ? word : apply_casing(word, Casing::kInverted));
            expect_cost_limit_keeps_words(layout, lexicon, entries, layout.get_keys(word),
                                          static_cast<std::uint8_t>(random.draw_integer(0, 60)));
        }
    }
}

}  // namespace
}  // namespace ninekey
