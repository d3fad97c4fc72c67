#include "builder/foreign_words.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "builder/model_subset.hpp"
#include "builder/pack_lookup.hpp"

namespace ninekey {
namespace {

using Word = WordMixer::Word;

constexpr int kIterationCount = 20;
/// The probability of a word that a language lacks: 2^-24.
constexpr Cost kAbsentCost = 24 * kBit;
/// A word that the vocabulary lacks is removed if less than this share of its count is native.
constexpr double kMinNativeShare = 0.1;
/// A model's word is foreign if it costs this much more than in the other language. Below it, the
/// Cyrillic models have words that they share with Russian, such as Bulgarian "телевизор".
constexpr Cost kMinForeignCostExcess = 9 * kBit;

constexpr Cost kMaxNameCost = 26 * kBit;
constexpr Cost kMaxLoanwordCost = 19 * kBit;
/// A name is this many times as likely to be borrowed as another word of the same frequency.
constexpr double kNameFactor = 10;
/// Flattens the English distribution, whose function words are seldom borrowed.
constexpr double kLoanwordExponent = 0.6;

double get_probability(Cost cost) {
    return std::exp2(-cost / double{kBit});
}

}  // namespace

void remove_foreign_words(const WordMixer& vocabulary, Packs others, std::vector<Word>& list) {
    // By language, the native one first, and then by word.
    std::vector<std::vector<double>> likelihoods(1 + others.size());
    const std::vector<PackView> views(others.begin(), others.end());
    for (const Word& word : list) {
        const Word* native = vocabulary.find(word.spelling);
        likelihoods[0].push_back(native != nullptr ? native->probability
                                                   : get_probability(kAbsentCost));
        const WordText text(vocabulary.layout(), word.spelling);
        for (std::size_t index = 0; index < views.size(); ++index) {
            const std::optional<Cost> cost = find_word_cost(views[index], text.view());
            likelihoods[index + 1].push_back(cost ? get_probability(*cost) : 0);
        }
    }

    // Expectation-maximization of the mixture's weights.
    std::vector<double> weights(likelihoods.size(), 1);
    const auto compute_share = [&](std::size_t language, std::size_t index) {
        double total = 0;
        for (std::size_t other = 0; other < weights.size(); ++other)
            total += weights[other] * likelihoods[other][index];
        return weights[language] * likelihoods[language][index] / total;
    };
    for (int iteration = 0; iteration < kIterationCount; ++iteration) {
        std::vector<double> counts(weights.size(), 1);
        for (std::size_t index = 0; index < list.size(); ++index) {
            for (std::size_t language = 0; language < weights.size(); ++language)
                counts[language] += list[index].probability * compute_share(language, index);
        }
        weights = counts;
    }

    for (std::size_t index = 0; index < list.size(); ++index) {
        const double share = compute_share(0, index);
        list[index].probability *= share < kMinNativeShare ? 0 : share;
    }
    std::erase_if(list, [](const Word& word) { return word.probability == 0; });
}

void remove_foreign_words(const Layout& layout, const Pack& other, Model& model) {
    const PackView view(other);
    const auto is_foreign = [&](const Model::Word& word) {
        const std::optional<Cost> cost = find_word_cost(view, word.text);
        if (!cost || word.cost * kCostStep - *cost < kMinForeignCostExcess) return false;
        const std::optional<Spelling> spelling = layout.spell(word.text);
        return spelling && !is_capitalized(*spelling) && !layout.is_punctuation((*spelling)[0]);
    };
    std::vector<Token> native_indexes;
    for (Token index = 0; index < model.words.size(); ++index) {
        if (!is_foreign(model.words[index])) native_indexes.push_back(index);
    }
    if (native_indexes.size() < model.words.size()) model = select_words(model, native_indexes);
}

std::vector<Word> list_loanwords(const Layout& layout, const Pack& english) {
    std::vector<Word> loanwords;
    if (layout.characters[layout.first[2]] != 'a') return loanwords;
    const PackView view(english);
    for (Lexicon::Cursor entry = view.words.at(0); entry.id() < view.words.size(); entry.next()) {
        const Spelling spelling = layout.spell(*view.layout, entry.spelling());
        const Cost cost = view.words.cost(entry.id());
        const bool is_name = is_capitalized(spelling);
        if (spelling.size < 3 || view.words.get_status(entry.id()) != WordStatus::kGood ||
            cost > (is_name ? kMaxNameCost : kMaxLoanwordCost) ||
            std::ranges::any_of(spelling,
                                [&](Letter letter) { return layout.is_punctuation(letter); }))
            continue;
        const double probability = get_probability(cost) * (is_name ? kNameFactor : 1);
        loanwords.push_back(
            {spelling, std::pow(probability, kLoanwordExponent), WordStatus::kDoubtful});
    }
    return loanwords;
}

}  // namespace ninekey
