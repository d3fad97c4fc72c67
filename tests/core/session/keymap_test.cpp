#include <gmock/gmock.h>

#include <ranges>
#include <set>

#include "engine/text_buffer.hpp"
#include "hosted/word_listing.hpp"
#include "support/keymaps.hpp"
#include "support/packs.hpp"
#include "support/random.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

using Words = std::set<std::string>;

/// A word's cost is its index.
std::string build_keymap_pack(const KeymapDefinition& keymap,
                              const std::vector<std::string>& words) {
    Model model;
    for (const std::string& word : words)
        model.words.push_back({word, static_cast<std::uint8_t>(model.words.size())});
    SkippedWords skipped;
    return write_pack(model, apply_keymap(keymap, LetterCounts().build_layout()), {}, skipped);
}

std::string get_labels(const KeymapDefinition& keymap, std::string_view word) {
    std::string labels;
    for (const char letter : word) {
        for (const auto& [key, letters] : std::views::zip(keymap.keys, keymap.letters)) {
            if (letters.contains(static_cast<char16_t>(letter))) labels += key.label;
        }
    }
    return labels;
}

Words list_candidates(const TextBuffer& buffer, Candidate::Kind kind) {
    Words words;
    for (std::size_t index = 0; index < buffer.candidate_count(); ++index) {
        if (buffer.candidate(index).kind == kind) words.emplace(buffer.candidate(index).text());
    }
    return words;
}

/// Distinct words, many of which share more keys than a code holds.
std::vector<std::string> draw_words(Random& random, std::size_t count) {
    const std::vector<std::string> letters = {"q", "w", "a", "s", "n", "m", "y", "z"};
    const std::string stem = random.draw_text(letters, 7, 12);
    std::vector<std::string> words;
    while (words.size() < count) {
        std::string word = (random.draw_one_in(3) ? stem : "") + random.draw_text(letters, 1, 5);
        if (!std::ranges::contains(words, word)) words.push_back(std::move(word));
    }
    return words;
}

/// The pack has the first `pack_word_count` of `words`, and the user has added the others.
void expect_candidates_match_scan(const KeymapDefinition& keymap,
                                  const std::vector<std::string>& words,
                                  std::size_t pack_word_count, Random& random) {
    const std::string bytes =
        build_keymap_pack(keymap, {std::from_range, words | std::views::take(pack_word_count)});
    const Pack pack = view_pack(bytes);
    const OwnedUserModel user(pack);
    for (const std::string& word : words | std::views::drop(pack_word_count))
        ASSERT_TRUE(user.model().apply({Change::Kind::kAdd, word}));
    TextBuffer buffer(pack, user.model(),
                      {.learn = false, .capitals = Session::Capitals::kLowerCase});
    for (int query = 0; query < 60; ++query) {
        const std::string& typed = random.pick(words);
        const std::string labels =
            get_labels(keymap, typed).substr(0, random.draw_integer(1, typed.size() + 2));
        Words matches;
        std::vector<std::string> completions;
        for (const std::string& word : words) {
            const std::string word_labels = get_labels(keymap, word);
            if (word_labels == labels) matches.insert(word);
            if (word_labels != labels && word_labels.starts_with(labels))
                completions.push_back(word);
        }
        Words listed;
        for_each_line(list_words(pack, user.model(), labels),
                      [&](std::string_view line) { listed.emplace(line); });
        ASSERT_EQ(listed, matches) << labels;

        buffer.reset();
        press_keys(buffer, labels);
        const Words offered = list_candidates(buffer, Candidate::Kind::kCompletion);
        ASSERT_THAT(offered, testing::IsSubsetOf(completions)) << labels;
        // Beyond nine keys, the index of the user's words is approximate.
        const bool has_best =
            !completions.empty() &&
            (labels.size() <= 9 || std::ranges::find(words, completions[0]) - words.begin() <
                                       static_cast<std::ptrdiff_t>(pack_word_count));
        if (has_best) {
            ASSERT_THAT(offered, testing::Not(testing::IsEmpty())) << labels;
        }
    }
}

TEST(Keymap, MatchesAndCompletionsEqualThoseOfALinearScan) {
    const std::vector<KeymapDefinition> keymaps = load_test_keymaps();
    for (unsigned seed = 0; seed < 12 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        expect_candidates_match_scan(keymaps[seed % 4], draw_words(random, 250), 150, random);
    }
}

class Qwerty14 : public testing::Test {
protected:
    std::string bytes_ = build_keymap_pack(load_test_keymaps()[1], {"cat", "cut", "cot", "vat"});
    Pack pack_ = view_pack(bytes_);
    OwnedUserModel user_{pack_};
    TextBuffer buffer_{pack_, user_.model(), {.capitals = Session::Capitals::kLowerCase}};
};

TEST_F(Qwerty14, ListsItsKeys) {
    ASSERT_EQ(pack_.key_count(), 15U);
    EXPECT_EQ(pack_.key(0).label, '1');
    const Pack::Key key = pack_.key(12);
    EXPECT_EQ(std::tuple(key.label, key.row, key.column), std::tuple('c', 3.0F, 2.5F));
    EXPECT_TRUE(key.letters == u"cvç");
}

TEST_F(Qwerty14, CorrectsOnlyNeighboringKeys) {
    press_keys(buffer_, "cqt");
    EXPECT_EQ(list_candidates(buffer_, Candidate::Kind::kCorrection), (Words{"cat", "vat"}));
    press_keys(buffer_, "<<lt");
    EXPECT_EQ(list_candidates(buffer_, Candidate::Kind::kCorrection), (Words{"cut", "cot"}));
}

TEST_F(Qwerty14, ConsumesOnlyItsLabels) {
    const HeapBuffer memory(Session::memory_needed(pack_, {}));
    Session session = Session::create(pack_, user_.model(), {}, memory.bytes()).value();
    EXPECT_FALSE(session.press('w').consumed);
    for (const char label : {'c', 'u'}) session.press(KeyId(label));
    EXPECT_EQ(session.press('t').preedit, "Cut");
    session.set_mode(Session::Mode::kDigits);
    EXPECT_FALSE(session.press('c').consumed);
}

TEST_F(Qwerty14, CannotShareAModelWithAnotherKeymap) {
    for (const std::string& other :
         {build_small_pack(), build_keymap_pack(load_test_keymaps()[2], {"cat"})}) {
        const std::array packs = {pack_, view_pack(other)};
        EXPECT_THAT([&] { const OwnedUserModel user(packs); },
                    testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("keymaps")));
    }
}

}  // namespace
}  // namespace ninekey
