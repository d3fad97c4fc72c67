#include "batch/sms/frequency_list.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "base/parallel.hpp"
#include "base/radix_sort.hpp"
#include "batch/index/order_check.hpp"
#include "batch/index/word_matcher.hpp"

namespace ninekey {
namespace {

using Word = FrequencyList::Word;
using Words = HugePageVector<Word>;

/// Sorts by sequence, then by descending frequency, then alphabetically. If `are_ties_sorted`,
/// words that are equal in the first two are in alphabetical order already.
void rank_words(std::string_view text, Words& words, Words& scratch, bool are_ties_sorted) {
    radix_sort(words, scratch, [](const Word& word) { return ~word.frequency; });
    radix_sort(words, scratch, [](const Word& word) { return word.sequence; });
    if (are_ties_sorted) return;
    const auto are_tied = [](const Word& a, const Word& b) {
        return a.sequence == b.sequence && a.frequency == b.frequency;
    };
    for (const auto tied : words | std::views::chunk_by(are_tied))
        std::ranges::sort(tied, alphabetical,
                          [&](const Word& word) { return get_word(text, word.offset); });
}

/// One thread's part of the dictionary.
struct alignas(64) Part {
    void collect_words(WordMatcher matcher, std::string_view text,
                       std::span<const std::uint32_t> depths) {
        // Pruning at a multiple of what it keeps takes amortized constant time per word.
        const std::size_t max_count =
            depths.empty() ? SIZE_MAX : 4 * std::reduce(depths.begin(), depths.end(), 2048UZ);
        words.reserve(estimate_result_count(text, "a 1\n"));
        while (matcher.match_next_batch()) {
            for (const WordMatch match : matcher.get_matches()) add_word(text, match);
            if (words.size() > max_count) prune_words(text, depths);
        }
        word_count = matcher.get_word_count();
    }

    void add_word(std::string_view text, WordMatch match) {
        const std::uint64_t frequency = parse_frequency(text, match.offset + match.size);
        const std::uint64_t threshold = thresholds.empty() ? 0 : thresholds[match.sequence];
        if (frequency + 1 < threshold) return;
        order.add({text.data() + match.offset, match.size});
        // While the words are sorted, one that ties with the last kept word ranks after it.
        if (frequency < threshold && order.is_sorted()) return;
        words.push_back({frequency, match.offset, match.sequence});
    }

    /// Keeps the best `depths[sequence]` words of each sequence.
    void prune_words(std::string_view text, std::span<const std::uint32_t> depths) {
        rank_words(text, words, scratch, order.is_sorted());
        thresholds.assign(depths.size(), 0);
        std::size_t kept_count = 0;
        std::uint32_t sequence = SequenceIndex::kAbsent;
        std::uint32_t rank = 0;
        for (const Word word : words) {
            rank = std::exchange(sequence, word.sequence) == word.sequence ? rank + 1 : 1;
            if (rank <= depths[sequence]) words[kept_count++] = word;
            if (rank == depths[sequence]) thresholds[sequence] = word.frequency + 1;
        }
        words.resize(kept_count);
    }

    std::string_view lines;
    std::size_t word_count = 0;
    Words words = {};
    Words scratch = {};
    OrderCheck order = {};
    /// For each sequence, the lowest frequency that certainly outranks its last needed word.
    HugePageVector<std::uint64_t> thresholds = {};
};

}  // namespace

FrequencyList::FrequencyList(std::string_view text, EncodedPrefix& prefix,
                             const SequenceIndex& sequences, std::span<const std::uint32_t> depths,
                             std::size_t thread_count)
    : text_(text) {
    check_size(text);
    std::vector<Part> parts = split_into_parts<Part>(text, thread_count);
    run_in_parallel(parts, [&](Part& part) {
        part.collect_words({text, part.lines, kDictionarySyntax, prefix, sequences}, text, depths);
    });
    prefix = {};

    words_ = std::exchange(parts[0].words, {});
    Words scratch;
    OrderCheck order;
    for (Part& part : parts) {
        word_count_ += part.word_count;
        words_.append_range(part.words);
        order.add(part.order);
        scratch = std::move(part.words);
    }
    rank_words(text, words_, scratch, order.is_sorted());

    word_offsets_.assign(sequences.size() + 1, 0);
    for (std::uint32_t end = 0; const Word& word : words_) word_offsets_[word.sequence + 1] = ++end;
    // A sequence without words gets an empty range.
    for (std::size_t id = 1; id < word_offsets_.size(); ++id)
        word_offsets_[id] = std::max(word_offsets_[id], word_offsets_[id - 1]);
}

}  // namespace ninekey
