#include "builder/inflections.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <utility>

namespace ninekey {
namespace {

constexpr std::size_t kMinStemLength = 4;
constexpr std::size_t kMaxSuffixLength = 5;
constexpr std::size_t kMaxSuffixCount = 2048;
/// Added to a suffix's count of stems, so that a rare suffix yields only weak rules.
constexpr float kPseudoCount = 20;
constexpr float kMinConfidence = 0.02F;
/// A word's evidence for its other forms is its probability raised to this exponent.
constexpr double kSourceExponent = 0.5;
/// The confidence of a rule is raised to this exponent.
constexpr float kConfidenceExponent = 1.5F;
constexpr std::size_t kPredictionsPerWord = 2;

/// A word, as a suffix of some stem.
struct Form {
    std::uint32_t word_index;
    std::uint32_t suffix_index;
};
using Paradigms = SpellingMap<std::vector<Form>>;

/// Replaces one suffix by another.
struct Rule {
    std::uint32_t suffix_index;
    float weight;
};

/// By the index of the suffix that they replace.
using Rules = std::vector<std::vector<Rule>>;

/// Calls `visit(index, stem, suffix)` for each way to split each word. The suffix may be empty.
template <class Visit>
void for_each_split(const WordMixer& vocabulary, Visit visit) {
    for (std::uint32_t index = 0; index < vocabulary.words().size(); ++index) {
        if (vocabulary.words()[index].status != WordStatus::kGood) continue;
        const Spelling word = fold_case(vocabulary.words()[index].spelling);
        for (std::size_t size = 0; size <= kMaxSuffixLength && size + kMinStemLength <= word.size;
             ++size)
            visit(index, word.slice(0, word.size - size), word.slice(word.size - size));
    }
}

std::vector<Spelling> find_common_suffixes(const WordMixer& vocabulary) {
    SpellingMap<std::size_t> counts;
    for_each_split(vocabulary, [&](std::uint32_t /*index*/, const Spelling& /*stem*/,
                                   const Spelling& suffix) { ++counts[suffix]; });
    std::vector<std::pair<Spelling, std::size_t>> ranked(counts.begin(), counts.end());
    std::ranges::sort(ranked, std::greater(),
                      [](const auto& entry) { return std::tie(entry.second, entry.first.items); });
    std::vector<Spelling> suffixes;
    for (const auto& [suffix, count] : ranked) {
        if (suffixes.size() < kMaxSuffixCount) suffixes.push_back(suffix);
    }
    return suffixes;
}

Paradigms group_by_stem(const WordMixer& vocabulary, const std::vector<Spelling>& suffixes) {
    SpellingMap<std::uint32_t> suffix_indices;
    for (const Spelling& suffix : suffixes) suffix_indices.emplace(suffix, suffix_indices.size());
    Paradigms paradigms;
    for_each_split(
        vocabulary, [&](std::uint32_t index, const Spelling& stem, const Spelling& suffix) {
            if (const auto found = suffix_indices.find(suffix); found != suffix_indices.end())
                paradigms[stem].push_back({index, found->second});
        });
    return paradigms;
}

/// A rule's confidence is the fraction of the suffix's stems that
/// also take the other suffix.
Rules learn_rules(const Paradigms& paradigms, std::size_t suffix_count) {
    std::vector pair_counts(suffix_count, std::vector<float>(suffix_count));
    for (const auto& [stem, forms] : paradigms) {
        for (const Form& from : forms) {
            for (const Form& to : forms) ++pair_counts[from.suffix_index][to.suffix_index];
        }
    }
    Rules rules(suffix_count);
    for (std::uint32_t from = 0; from < suffix_count; ++from) {
        for (std::uint32_t to = 0; to < suffix_count; ++to) {
            const float confidence =
                (pair_counts[from][to] - 1) / (pair_counts[from][from] + kPseudoCount);
            if (to != from && confidence >= kMinConfidence)
                rules[from].push_back({to, std::pow(confidence, kConfidenceExponent)});
        }
    }
    return rules;
}

/// The evidence that a stem takes a suffix.
struct Prediction {
    const Spelling* stem = nullptr;
    std::uint32_t suffix_index = 0;
    float weight = 0;
    float name_weight = 0;  // the part that comes from capitalized words
};

/// Returns about the `max_count` best predictions.
std::vector<Prediction> apply_rules(const WordMixer& vocabulary, const Paradigms& paradigms,
                                    const Rules& rules, std::size_t max_count) {
    std::vector<Prediction> predictions;
    std::vector<Prediction> by_suffix(rules.size());
    std::vector<std::uint32_t> suffix_indices;
    for (const auto& [stem, forms] : paradigms) {
        for (const Form& form : forms) {
            const WordMixer::Word& word = vocabulary.words()[form.word_index];
            const auto weight = static_cast<float>(std::pow(word.probability, kSourceExponent));
            for (const Rule& rule : rules[form.suffix_index]) {
                Prediction& prediction = by_suffix[rule.suffix_index];
                if (prediction.stem == nullptr) {
                    prediction = {&stem, rule.suffix_index};
                    suffix_indices.push_back(rule.suffix_index);
                }
                prediction.weight += weight * rule.weight;
                if (is_capitalized(word.spelling)) prediction.name_weight += weight * rule.weight;
            }
        }
        for (const Form& form : forms) by_suffix[form.suffix_index] = {};
        for (const std::uint32_t index : suffix_indices) {
            if (by_suffix[index].stem != nullptr)
                predictions.push_back(std::exchange(by_suffix[index], {}));
        }
        suffix_indices.clear();
    }
    if (predictions.size() <= max_count) return predictions;
    const auto limit = predictions.begin() + static_cast<std::ptrdiff_t>(max_count);
    std::ranges::nth_element(predictions, limit, std::greater(), &Prediction::weight);
    std::erase_if(predictions, [min_weight = limit->weight](const Prediction& prediction) {
        return prediction.weight <= min_weight;
    });
    return predictions;
}

}  // namespace

std::vector<WordMixer::Word> predict_inflections(const WordMixer& vocabulary,
                                                 std::size_t max_count) {
    if (max_count == 0) return {};
    const std::vector<Spelling> suffixes = find_common_suffixes(vocabulary);
    const Paradigms paradigms = group_by_stem(vocabulary, suffixes);
    const Rules rules = learn_rules(paradigms, suffixes.size());

    // A word has several splits, whose evidence adds up.
    SpellingMap<Prediction> sums(kPredictionsPerWord * max_count);
    for (const Prediction& prediction :
         apply_rules(vocabulary, paradigms, rules, kPredictionsPerWord * max_count)) {
        Prediction& sum = sums[*prediction.stem + suffixes[prediction.suffix_index]];
        sum.weight += prediction.weight;
        sum.name_weight += prediction.name_weight;
    }
    std::vector<WordMixer::Word> words;
    for (const auto& [spelling, sum] : sums) {
        // A full spelling may have been truncated.
        if (spelling.full() || vocabulary.find(spelling) != nullptr) continue;
        words.push_back({spelling, sum.weight, WordStatus::kDoubtful});
        if (2 * sum.name_weight > sum.weight) words.back().spelling[0] |= kUpper;
    }
    std::ranges::sort(words, std::greater(), [](const WordMixer::Word& word) {
        return std::tie(word.probability, word.spelling.items);
    });
    words.resize(std::min(words.size(), max_count));
    return words;
}

}  // namespace ninekey
