#include "builder/word_ranking.hpp"

#include <gmock/gmock.h>

#include "builder/ngram_counts.hpp"
#include "builder/standard_layout.hpp"
#include "support/random.hpp"

namespace ninekey {
namespace {

using testing::ElementsAre;

Layout build_latin_layout() {
    LetterCounts letters;
    letters.add("abc");
    return letters.build_layout();
}

void add_unigrams(Model& model) {
    for (Token token = 0; token < Model::kFirstWord; ++token)
        model.ngrams.push_back({{token}, 1, 80});
    for (const Model::Word& word : model.words)
        model.ngrams.push_back({{static_cast<Token>(model.ngrams.size())}, 1, word.cost});
}

TEST(WordRanking, ACompetitorIsTheBestOtherWordWithTheSameKeys) {
    EXPECT_THAT(find_competitors({{"gone", 70}, {"good", 50}, {"see", 55}, {"home", 60}},
                                 build_latin_layout()),
                ElementsAre(1, 3, 2, 1));
}

TEST(WordRanking, AnOutrankedWordIsDemotedOnlyInASmallPackWithNgrams) {
    Model model;
    model.words = {{"good", 50}, {"hood", 100}, {"lamp", 105}};
    EXPECT_THAT(rank_words(model, build_latin_layout(), 3), ElementsAre(0, 1, 2));
    add_unigrams(model);
    EXPECT_THAT(rank_words(model, build_latin_layout(), 3), ElementsAre(0, 2, 1));
    EXPECT_THAT(rank_words(model, build_latin_layout(), 100'000), ElementsAre(0, 1, 2));
}

TEST(WordRanking, GuessedInflectionsAreDemotedOnlyInASmallPack) {
    Random random(1);
    const auto draw_stem = [&] {
        return random.draw_text({"ba", "ko", "mi", "ru", "ze", "fo", "ty", "ha", "le", "wu"}, 4, 4);
    };
    Model model;
    for (int index = 0; index < 800; ++index) model.words.push_back({draw_stem(), 80});
    // The first 200 inflections determine the suffix, and the last one is tested.
    for (std::size_t index = 0; index < 201; ++index)
        model.words.push_back({model.words[index].text + "ing", 110});
    model.words.push_back({"jackpot", 120});
    add_unigrams(model);
    const auto get_last_word = [&](std::size_t max_word_count) {
        return model.words[rank_words(model, build_latin_layout(), max_word_count).back()].text;
    };
    EXPECT_THAT(get_last_word(1001), testing::EndsWith("ing"));
    EXPECT_EQ(get_last_word(20'000), "jackpot");
}

TEST(NgramPruning, PrefersABigramThatRanksAWordAboveItsCompetitor) {
    constexpr Token kGood = 1;
    constexpr Token kHome = 2;
    constexpr Token kAway = 3;
    const std::vector<Ngram> ngrams = {{{0}, 1, 32},     {{kGood}, 1, 32},    {{kHome}, 1, 40},
                                       {{kAway}, 1, 40}, {{0, kHome}, 2, 16}, {{0, kAway}, 2, 8}};
    const std::vector probabilities(4, 0.1);
    const auto get_kept_successor = [&](const std::vector<Token>& competitors) {
        return NgramCounts::prune_model(ngrams, probabilities, 1, competitors).back().tokens[1];
    };
    EXPECT_EQ(get_kept_successor({}), kAway);
    EXPECT_EQ(get_kept_successor({0, kHome, kGood, kAway}), kHome);
}

}  // namespace
}  // namespace ninekey
