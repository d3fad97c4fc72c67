#include "builder/pack_budget.hpp"

#include <numeric>

#include "builder/model_subset.hpp"
#include "builder/ngram_counts.hpp"
#include "builder/word_ranking.hpp"
#include "formatting/format_text.hpp"

namespace ninekey {
namespace {

/// In a small pack, missing words cause more errors than missing n-grams, so these get a fraction
/// of the bytes beyond kWordOnlyBudget.
constexpr double kNgramBudgetFraction = 0.13;
constexpr std::size_t kWordOnlyBudget = 25'000;
constexpr double kBytesPerNgram = 3.5;
/// A lower bound, including the word's share of the other sections.
constexpr std::size_t kMinBytesPerWord = 6;
constexpr std::size_t kMinWordCount = 100;

/// Returns the words with the indexes `order`, and at most `max_ngram_count` longer n-grams.
Model shrink_model(const Model& model, const Layout& layout, std::span<const Token> order,
                   std::size_t max_ngram_count) {
    Model subset = select_words(model, order);
    std::vector<double> probabilities(Model::kFirstWord, 0.01);
    probabilities[static_cast<Token>(SpecialToken::kStart)] = 0.1;
    for (const Model::Word& word : subset.words)
        probabilities.push_back(dequantize_cost(word.cost));
    if (subset.ngrams.size() <= probabilities.size() + max_ngram_count) return subset;
    std::vector<Token> competitors(Model::kFirstWord);
    std::ranges::iota(competitors, 0);
    for (const Token index : find_competitors(subset.words, layout))
        competitors.push_back(Model::kFirstWord + index);
    subset.ngrams =
        NgramCounts::prune_model(subset.ngrams, probabilities, max_ngram_count, competitors);
    return subset;
}

}  // namespace

std::string write_pack_within(std::size_t budget, Model model, const Layout& layout,
                              const PackMetadata& metadata, SkippedWords& skipped) {
    std::string bytes = write_pack(model, layout, metadata, skipped);
    if (bytes.size() <= budget) return bytes;
    const SectionTable full_table(bytes.data());
    if (full_table.find_extent(SectionTag::kNetwork).size > budget / 3) model.network.clear();
    if (full_table.find_extent(SectionTag::kEmoji).size > budget / 20) model.emoji = {};
    for (Model::Word& word : model.words) word.count = 0;
    const auto max_ngram_count = static_cast<std::size_t>(
        kNgramBudgetFraction * static_cast<double>(budget - std::min(budget, kWordOnlyBudget)) /
        kBytesPerNgram);

    const std::size_t min_word_count = std::min(kMinWordCount, model.words.size());
    std::size_t count = std::clamp(budget / kMinBytesPerWord, min_word_count, model.words.size());
    const std::vector<Token> order = rank_words(model, layout, count);
    while (true) {
        SkippedWords already_reported;
        bytes =
            write_pack(shrink_model(model, layout, std::span(order).first(count), max_ngram_count),
                       layout, metadata, already_reported, /*is_size_limited=*/true);
        if (bytes.size() <= budget) return bytes;
        if (count == min_word_count)
            throw std::runtime_error(
                format_text("the size limit is {} bytes, but this pack needs at least {}", budget,
                            bytes.size()));
        const SectionTable table(bytes.data());
        // An estimate of the bytes that scale with the word count.
        const std::size_t word_bytes = table.find_extent(SectionTag::kWords).size +
                                       table.find_extent(SectionTag::kLetters).size + 3 * count;
        count -= std::min({(bytes.size() - budget) * count / word_bytes + count / 500 + 1,
                           count / 2 + 1, count - min_word_count});
    }
}

}  // namespace ninekey
