#include "builder/oov_model.hpp"

#include <algorithm>
#include <cmath>

#include "builder/ngram_counts.hpp"
#include "builder/spelling_map.hpp"

namespace ninekey {
namespace {

constexpr std::size_t kLetterOrder = 5;

/// The increase in quantized cost that halves a word's weight.
constexpr float kWeightHalfLife = 32;
/// Larger vocabularies are subsampled.
constexpr std::size_t kMaxSampleSize = 250'000;
constexpr std::size_t kMaxAffixLength = 5;
constexpr std::size_t kMinStemLength = 3;
constexpr std::size_t kMaxAffixCount = 100;

/// Out-of-vocabulary words resemble frequent words more than dictionary-only words, so the weight
/// decays with cost after the most frequent quarter.
class WordWeights {
public:
    explicit WordWeights(const std::vector<LexiconEntry>& words) {
        std::array<std::size_t, 256> counts{};
        for (const LexiconEntry& word : words) ++counts[word.cost];
        for (std::size_t cumulative_count = counts[0]; cumulative_count < words.size() / 4;)
            cumulative_count += counts[++quartile_cost_];
    }

    float operator()(const LexiconEntry& word) const {
        return std::exp2(static_cast<float>(std::min(quartile_cost_ - word.cost, 0)) /
                         kWeightHalfLife);
    }

private:
    std::uint8_t quartile_cost_ = 0;
};

template <class Visit>
void for_each_sampled_word(const std::vector<LexiconEntry>& words, Visit visit) {
    const WordWeights get_weight(words);
    const std::size_t step = words.size() / kMaxSampleSize + 1;
    for (std::size_t i = 0; i < words.size(); i += step) {
        if (words[i].status != WordStatus::kOffensive) visit(words[i], get_weight(words[i]));
    }
}

using AffixCounts = SpellingMap<double>;

std::vector<LexiconEntry> select_most_frequent(const AffixCounts& counts, double total_weight) {
    std::vector<std::pair<double, Spelling>> ranked;
    for (const auto& [affix, count] : counts) ranked.emplace_back(count, affix);
    std::ranges::sort(ranked, [](const auto& a, const auto& b) {
        return std::tie(a.first, a.second.items) > std::tie(b.first, b.second.items);
    });
    std::vector<LexiconEntry> entries;
    for (const auto& [count, affix] : ranked) {
        if (count >= 2 && entries.size() < kMaxAffixCount)
            entries.push_back({affix, quantize_probability(count / total_weight)});
    }
    return entries;
}

}  // namespace

std::vector<Ngram> train_letter_model(const std::vector<LexiconEntry>& words,
                                      std::size_t max_ngram_count) {
    NgramCounts counts(kLetterOrder);
    for_each_sampled_word(words, [&](const LexiconEntry& word, float weight) {
        std::vector<Token> letters = {kWordStart};
        for (const Letter letter : word.spelling) letters.push_back(fold_case(letter));
        letters.push_back(kWordEnd);
        counts.add(letters, weight);
    });

    return counts.estimate(std::vector(kWordStart + 1, 0.01), max_ngram_count);
}

Affixes find_affixes(const std::vector<LexiconEntry>& words, const Lexicon& lexicon,
                     const Layout& layout) {
    AffixCounts prefixes;
    AffixCounts suffixes;
    double total = 0;
    for_each_sampled_word(words, [&](const LexiconEntry& word, float weight) {
        const Spelling folded = fold_case(word.spelling);
        // A stem that is rarer than the word is a coincidence.
        const auto is_stem = [&](const Spelling& stem) {
            bool found = false;
            lexicon.for_each_match(layout.get_keys(stem), [&](const Lexicon::Cursor& entry) {
                if (lexicon.cost(entry.id()) > word.cost * kCostStep) return false;
                found = fold_case(entry.spelling()) == stem;
                return !found;
            });
            return found;
        };
        for (std::size_t size = 1; size <= kMaxAffixLength && size + kMinStemLength <= folded.size;
             ++size) {
            if (is_stem(folded.slice(size))) prefixes[folded.slice(0, size)] += weight;
            if (is_stem(folded.slice(0, folded.size - size)))
                suffixes[folded.slice(folded.size - size)] += weight;
        }
        total += weight;
    });
    return {select_most_frequent(prefixes, total), select_most_frequent(suffixes, total)};
}

}  // namespace ninekey
