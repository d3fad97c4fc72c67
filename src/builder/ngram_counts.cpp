#include "builder/ngram_counts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ninekey {
namespace {

/// Kneser-Ney counts a lower-order n-gram once per preceding token, and relies on the higher orders
/// for its other occurrences. Pruning removes most of those, so this fraction is counted too.
constexpr float kRawCountFraction = 0.2F;

template <class Tokens>
Tokens drop_first_token(Tokens tokens) {
    std::shift_left(tokens.begin(), tokens.end(), 1);
    tokens.back() = 0;
    return tokens;
}

template <class Tokens>
Tokens get_context(Tokens tokens, std::size_t order) {
    tokens[order - 1] = 0;
    return tokens;
}

/// Calls `visit` with each run of entries that share a context.
template <class Entry, class Visit>
void for_each_context(std::vector<Entry>& level, std::size_t order, Visit visit) {
    for (auto first = level.begin(), last = first; first != level.end(); first = last) {
        const auto context = get_context(first->tokens, order);
        while (last != level.end() && get_context(last->tokens, order) == context) ++last;
        visit(std::span(first, last));
    }
}

}  // namespace

void NgramCounts::add(std::span<const Token> sentence, float weight) {
    for (std::size_t end = 2; end <= sentence.size(); ++end) {
        const std::size_t order = std::min(end, levels_.size() - 1);
        Entry entry = {{}, 1, weight, 1, weight};
        std::copy_n(&sentence[end - order], order, entry.tokens.begin());
        levels_[order].push_back(entry);
    }
}

/// Merges equal n-grams, and adds each to the counts of its suffix in the next lower order.
void NgramCounts::merge_counts() {
    for (std::size_t order = levels_.size() - 1; order > 0; --order) {
        std::vector<Entry>& level = levels_[order];
        std::ranges::sort(level,
                          [](const Entry& a, const Entry& b) { return a.tokens < b.tokens; });
        std::size_t unique_count = 0;
        for (const Entry& entry : level) {
            if (unique_count == 0 || level[unique_count - 1].tokens != entry.tokens) {
                level[unique_count++] = entry;
                continue;
            }
            Entry& sum = level[unique_count - 1];
            sum.count += entry.count;
            sum.weight += entry.weight;
            sum.continuation_count += entry.continuation_count;
            sum.continuation_weight += entry.continuation_weight;
        }
        level.resize(unique_count);
        level.shrink_to_fit();
        if (order == 1) return;
        for (const Entry& entry : level) {
            const float mean = entry.weight / static_cast<float>(entry.count);
            const float count = mean + kRawCountFraction * (entry.weight - mean);
            levels_[order - 1].push_back(
                {drop_first_token(entry.tokens), entry.count, entry.weight, 1, count});
        }
    }
}

/// Must follow each change to the sorted levels. A search of a whole level would mostly miss the
/// cache.
void NgramCounts::index_levels() {
    first_indexes_.assign(levels_.size(), std::vector<std::uint32_t>(levels_[1].size() + 1));
    for (std::size_t order = 2; order < levels_.size(); ++order) {
        std::vector<std::uint32_t>& indexes = first_indexes_[order];
        for (const Entry& entry : levels_[order]) ++indexes.at(entry.tokens[0] + 1);
        std::partial_sum(indexes.begin(), indexes.end(), indexes.begin());
    }
}

NgramCounts::Entry* NgramCounts::find(const Tokens& tokens, std::size_t order) {
    if (order == 1) return &levels_[1][tokens[0]];
    const std::vector<std::uint32_t>& indexes = first_indexes_[order];
    const auto entries =
        std::span(levels_[order]).first(indexes[tokens[0] + 1]).subspan(indexes[tokens[0]]);
    const auto found = std::ranges::partition_point(
        entries, [&](const Entry& entry) { return entry.tokens < tokens; });
    return found != entries.end() && found->tokens == tokens ? &*found : nullptr;
}

void NgramCounts::smooth(std::size_t order) {
    // Starts at 1 to avoid division by zero.
    std::array<double, 5> count_of_counts = {0, 1, 1, 1, 1};
    for (const Entry& entry : levels_[order]) {
        if (entry.continuation_count < count_of_counts.size())
            ++count_of_counts[entry.continuation_count];
    }
    const auto compute_discount = [&](const Entry& entry) {
        const std::uint32_t count = std::min(entry.continuation_count, 3U);
        const double discount = count - (count + 1) * count_of_counts[1] /
                                            (count_of_counts[1] + 2 * count_of_counts[2]) *
                                            count_of_counts[count + 1] / count_of_counts[count];
        return std::clamp(discount, 0.3, count - 0.1) * entry.weight / entry.count;
    };
    for_each_context(levels_[order], order, [&](std::span<Entry> entries) {
        double total = 0;
        double total_discount = 0;
        for (const Entry& entry : entries) {
            total += entry.continuation_weight;
            total_discount += std::min<double>(compute_discount(entry), entry.continuation_weight);
        }
        for (Entry& entry : entries) {
            const double backed_off =
                total_discount * find(drop_first_token(entry.tokens), order - 1)->probability;
            const double discounted =
                std::max(entry.continuation_weight - compute_discount(entry), 0.0);
            entry.probability = static_cast<float>((discounted + backed_off) / total);
            entry.score = static_cast<float>((entry.weight - compute_discount(entry)) *
                                             std::log1p(discounted / backed_off));
        }
    });
}

void NgramCounts::prune(std::size_t max_count) {
    std::vector<float> scores;
    for (std::size_t order = levels_.size() - 1; order > 1; --order) {
        for (const Entry& entry : levels_[order]) {
            Entry* context = find(get_context(entry.tokens, order), order - 1);
            context->score = std::max(context->score, entry.score);
            scores.push_back(entry.score);
        }
    }
    if (scores.size() <= max_count) return;
    std::nth_element(scores.begin(), scores.begin() + static_cast<std::ptrdiff_t>(max_count),
                     scores.end(), std::greater());
    for (std::size_t order = 2; order < levels_.size(); ++order) {
        std::erase_if(levels_[order],
                      [&](const Entry& entry) { return entry.score <= scores[max_count]; });
    }
    index_levels();
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is at most `order`.
double NgramCounts::compute_probability(const Tokens& tokens, std::size_t order) {
    if (const Entry* entry = find(tokens, order)) return entry->probability;
    const Entry* context = find(get_context(tokens, order), order - 1);
    return (context != nullptr ? context->back_off : 1) *
           compute_probability(drop_first_token(tokens), order - 1);
}

/// Sets each context's back-off weight so that its probabilities sum to 1.
void NgramCounts::compute_back_offs(std::size_t order) {
    for_each_context(levels_[order], order, [&](std::span<Entry> entries) {
        double remaining_mass = 1;
        double remaining_lower_order_mass = 1;
        for (const Entry& entry : entries) {
            remaining_mass -= entry.probability;
            remaining_lower_order_mass -=
                compute_probability(drop_first_token(entry.tokens), order - 1);
        }
        find(get_context(entries[0].tokens, order), order - 1)->back_off = static_cast<float>(
            std::max(remaining_mass, 1e-5) / std::max(remaining_lower_order_mass, 1e-5));
    });
}

std::vector<Ngram> NgramCounts::estimate(std::span<const double> prior, std::size_t max_count) {
    for (Token token = 0; token < prior.size(); ++token) {
        levels_[1].push_back(
            {.tokens = {token}, .continuation_weight = static_cast<float>(prior[token])});
    }
    merge_counts();
    index_levels();
    double total = 0;
    for (const Entry& entry : levels_[1]) total += entry.continuation_weight;
    for (Entry& entry : levels_[1])
        entry.probability = static_cast<float>(entry.continuation_weight / total);
    for (std::size_t order = 2; order < levels_.size(); ++order) smooth(order);
    return finish(max_count);
}

std::vector<Ngram> NgramCounts::prune_model(const std::vector<Ngram>& ngrams,
                                            std::span<const double> token_probabilities,
                                            std::size_t max_count,
                                            std::span<const Token> competitors) {
    // Keeps the strongest n-grams of unambiguous words too, for predictions and completions.
    constexpr double kEntropyWeight = 0.01;
    NgramCounts counts(std::ranges::max(ngrams, {}, &Ngram::order).order);
    for (const Ngram& ngram : ngrams)
        counts.levels_[ngram.order].push_back(
            {.tokens = ngram.tokens,
             .probability = static_cast<float>(dequantize_cost(ngram.cost)),
             .back_off = static_cast<float>(dequantize_cost(ngram.back_off))});
    for (auto& level : counts.levels_) std::ranges::sort(level, {}, &Entry::tokens);
    counts.index_levels();
    for (Entry& entry : counts.levels_[1])
        entry.weight = static_cast<float>(token_probabilities[entry.tokens[0]]);
    for (std::size_t order = 2; order < counts.levels_.size(); ++order) {
        for (Entry& entry : counts.levels_[order]) {
            entry.weight = counts.find(get_context(entry.tokens, order), order - 1)->weight *
                           entry.probability;
            Tokens competitor = entry.tokens;
            if (!competitors.empty()) competitor[order - 1] = competitors[competitor[order - 1]];
            const double lower =
                counts.compute_probability(drop_first_token(entry.tokens), order - 1);
            // The errors that this n-gram prevents, as a fraction of its occurrences.
            const double gain =
                counts.compute_probability(drop_first_token(competitor), order - 1) >= lower
                    ? std::max(
                          1 - counts.compute_probability(competitor, order) / entry.probability,
                          0.0)
                    : 0;
            entry.score = static_cast<float>(
                entry.weight *
                (gain + kEntropyWeight * std::abs(std::log(entry.probability / lower))));
        }
    }
    return counts.finish(max_count);
}

std::vector<Ngram> NgramCounts::finish(std::size_t max_count) {
    prune(max_count);
    for (std::size_t order = 2; order < levels_.size(); ++order) compute_back_offs(order);

    std::vector<Ngram> ngrams;
    for (std::size_t order = 1; order < levels_.size(); ++order) {
        for (const Entry& entry : levels_[order]) {
            const double back_off = std::round(-std::log2(entry.back_off) * kBit / kCostStep);
            ngrams.push_back({entry.tokens, static_cast<std::uint8_t>(order),
                              quantize_probability(entry.probability),
                              static_cast<std::int8_t>(std::clamp(back_off, -127.0, 127.0))});
        }
    }
    return ngrams;
}

}  // namespace ninekey
