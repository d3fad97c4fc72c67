#include "batch/lookup/answers.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>

#include "base/parallel.hpp"
#include "batch/index/order_check.hpp"
#include "batch/index/word_matcher.hpp"
#include "batch/lookup/sort_lines.hpp"

namespace ninekey {
namespace {

EncodedWord* encode_chunk(const Scanner& scanner, std::uint32_t chunk_offset, EncodedWord* words) {
    const char* const list = scanner.get_chunk().data() - chunk_offset;
    scanner.for_each_field([&](const KeyedText& word) { *words++ = encode_word(word, list); });
    return words;
}

/// Appends the sequence id of each query to `query_sequences`.
SequenceIndex index_queries(std::string_view queries,
                            HugePageVector<std::uint32_t>& query_sequences) {
    query_sequences.reserve(get_kernels().skip_lines(queries, SIZE_MAX).line_count);
    SequenceIndex index(query_sequences.capacity());
    for (Scanner scanner(queries, kWholeLines); scanner.scan_next_chunk();) {
        scanner.for_each_field([&](const KeyedText& query) {
            // Only digits are their own keys.
            if (query.text != query.keys) check_query(query.text);
            query_sequences.push_back(index.add(encode_keys(query.keys), query.keys));
        });
    }
    return index;
}

/// One thread's part of the word list. A first pass sizes the answers and a second writes them.
struct alignas(64) Part {
    /// Stores fewer than `max_match_count` matches, or none, in which case the second pass scans
    /// again.
    void measure_answers(WordMatcher matcher, const char* list, std::size_t max_match_count) {
        matches.reserve(std::min(max_match_count, lines.size() / 2 + 1));
        while (matcher.match_next_batch()) {
            for (const auto [offset, size, sequence] : matcher.get_matches()) {
                order.add({list + offset, size});
                offsets[sequence] += size + 1;
            }
            are_matches_stored = are_matches_stored &&
                                 matches.size() + matcher.get_matches().size() < max_match_count;
            if (are_matches_stored) matches.append_range(matcher.get_matches());
        }
        if (!are_matches_stored) matches = HugePageVector<WordMatch>();
        word_count = matcher.get_word_count();
        is_ascii = matcher.is_ascii();
    }

    void write_answers(WordMatcher matcher, const char* list, char* answers, char separator) {
        const auto copy_word = [&](const WordMatch& match) {
            char* destination = answers + offsets[match.sequence];
            offsets[match.sequence] += match.size + 1;
            std::memcpy(destination, list + match.offset, match.size);
            destination[match.size] = separator;
        };
        std::ranges::for_each(std::exchange(matches, {}), copy_word);
        while (!are_matches_stored && matcher.match_next_batch())
            std::ranges::for_each(matcher.get_matches(), copy_word);
    }

    std::string_view lines;
    std::size_t word_count = 0;
    bool is_ascii = true;
    OrderCheck order = {};
    HugePageVector<WordMatch> matches = {};
    bool are_matches_stored = true;
    /// For each sequence, the size of its words in bytes; in the second pass, the write offset.
    HugePageVector<std::uint32_t> offsets = {};
};

}  // namespace

constexpr WordSyntax kLookupSyntax = {kWholeLines, encode_chunk};

LookupAnswers::LookupAnswers(std::string_view words, const EncodedPrefix& prefix,
                             std::string_view queries, std::size_t thread_count) {
    check_size(words);
    const SequenceIndex index = index_queries(queries, query_sequences_);
    const auto make_matcher = [&](const Part& part) {
        return WordMatcher(words, part.lines, kLookupSyntax, prefix, index);
    };
    std::vector<Part> parts = split_into_parts<Part>(words, thread_count);
    const std::size_t bytes_for_matches =
        std::clamp(words.size() / 4, kHugePageSize, 3 * kHugePageSize);
    run_in_parallel(parts, [&](Part& part) {
        part.offsets.assign(index.size(), 0);
        part.measure_answers(make_matcher(part), words.data(),
                             bytes_for_matches / sizeof(WordMatch) / parts.size());
    });

    OrderCheck order;
    for (const Part& part : parts) {
        order.add(part.order);
        word_count_ += part.word_count;
        is_ascii_ = is_ascii_ && part.is_ascii;
    }
    std::uint32_t total_size = 0;
    for (std::size_t sequence = 0; sequence < index.size(); ++sequence) {
        for (Part& part : parts)
            part.offsets[sequence] = std::exchange(total_size, total_size + part.offsets[sequence]);
    }
    text_.resize(total_size);
    run_in_parallel(parts, [&](Part& part) {
        part.write_answers(make_matcher(part), words.data(), text_.data(),
                           order.is_sorted() ? ' ' : '\n');
    });
    end_offsets_ = std::move(parts.back().offsets);

    for (std::size_t sequence = 0; sequence < index.size(); ++sequence) {
        const std::span answer(text_.data() + get_begin_offset(sequence),
                               text_.data() + end_offsets_[sequence]);
        if (answer.empty()) continue;
        if (!order.is_sorted()) {
            sort_lines(answer);
            std::ranges::replace(answer, '\n', ' ');
        }
        answer.back() = '\n';
    }
}

}  // namespace ninekey
