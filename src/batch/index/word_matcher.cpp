#include "batch/index/word_matcher.hpp"

#include <algorithm>

#include "ninekey/keypad.hpp"

namespace ninekey {
namespace {

constexpr std::size_t kPrefixBatchSize = 512;

std::span<const EncodedWord> find_words(std::span<const EncodedWord> words, std::size_t begin,
                                        std::size_t size) {
    return {std::ranges::lower_bound(words, begin, {}, &EncodedWord::offset),
            std::ranges::lower_bound(words, begin + size, {}, &EncodedWord::offset)};
}

/// `keys` is longer than kMaxExactKeyCount.
bool has_keys(std::string_view word, std::string_view keys) {
    static_assert(kMinComparedSize <= kMaxExactKeyCount);
    return (word.size() == keys.size() && get_kernels().has_ascii_keys(word, keys.data())) ||
           keys_of(word) == keys;
}

}  // namespace

WordMatcher::WordMatcher(std::string_view list, std::string_view lines, const WordSyntax& syntax,
                         const EncodedPrefix& prefix, const SequenceIndex& index)
    : list_(list),
      syntax_(syntax),
      index_(index),
      prefix_words_(find_words(prefix.words, static_cast<std::size_t>(lines.data() - list.data()),
                               lines.size())),
      scanner_({std::clamp(list.data() + std::min(prefix.byte_count, list.size()), lines.data(),
                           lines.data() + lines.size()),
                lines.data() + lines.size()},
               syntax.separators),
      is_ascii_(prefix.is_ascii) {}

bool WordMatcher::match_next_batch() {
    if (!prefix_words_.empty()) {
        const std::size_t count = std::min(prefix_words_.size(), kPrefixBatchSize);
        match_words(prefix_words_.first(count));
        prefix_words_ = prefix_words_.subspan(count);
        return true;
    }
    if (!scanner_.scan_next_chunk()) return false;
    is_ascii_ = is_ascii_ && scanner_.is_ascii();
    words_.resize(scanner_.get_delimiters().size());
    const auto offset = static_cast<std::uint32_t>(scanner_.get_chunk().data() - list_.data());
    match_words({words_.data(), syntax_.encode_chunk(scanner_, offset, words_.data())});
    return true;
}

void WordMatcher::match_words(std::span<const EncodedWord> words) {
    word_count_ += words.size();
    const SequenceIndex::Filter filter = index_.get_filter();
    candidates_.resize(words.size());
    const EncodedWord** candidates_end = candidates_.data();
    for (const EncodedWord& word : words) {
        *candidates_end = &word;
        candidates_end += filter.may_contain(word.code) ? 1 : 0;
    }
    const std::span candidates(candidates_.data(), candidates_end);
    for (const EncodedWord* word : candidates) index_.prefetch_slot(word->code);
    if (index_.has_hashed_codes()) {
        for (const EncodedWord* word : candidates) index_.prefetch_keys(word->code);
    }

    matches_.resize(candidates.size());
    WordMatch* matches_end = matches_.data();
    for (const EncodedWord* word : candidates) {
        const auto [code, offset, size] = *word;
        const std::uint32_t sequence = index_.find_if(code, [&](std::string_view keys) {
            return has_keys({list_.data() + offset, size}, keys);
        });
        *matches_end = {offset, size, sequence};
        matches_end += sequence != SequenceIndex::kAbsent ? 1 : 0;
    }
    matches_.resize(static_cast<std::size_t>(matches_end - matches_.data()));
}

}  // namespace ninekey
