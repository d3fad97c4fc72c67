// Finds the words that match key sequences, in one pass over a word list.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "ninekey/text_error.hpp"

namespace ninekey {

class LookupAnswers;

/// The answers to a batch of queries. It owns them and is immutable, so any thread may read it.
class WordLookup {
public:
    /// `words` (UTF-8, in any order) and `queries` (digits) hold one item per line; spaces around
    /// an item and blank lines are skipped. Throws TextError if either is malformed. A long list is
    /// read on up to `thread_count` threads.
    WordLookup(std::string_view words, std::string_view queries, std::size_t thread_count = 1);
    WordLookup(WordLookup&& other) noexcept;
    WordLookup& operator=(WordLookup&& other) noexcept;
    ~WordLookup();

    [[nodiscard]] std::size_t words_searched() const;

    /// Returns the number of queries.
    [[nodiscard]] std::size_t size() const;

    /// Returns the words whose keys equal those of `query`, sorted and joined by spaces, or an
    /// empty string. Requires `query < size()`. Valid for the lifetime of this object.
    [[nodiscard]] std::string_view operator[](std::size_t query) const;

private:
    std::unique_ptr<LookupAnswers> answers_;
};

}  // namespace ninekey
