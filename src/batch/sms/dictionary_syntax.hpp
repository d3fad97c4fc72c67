// Parses the `word frequency` lines of a dictionary. Thread-safe.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "batch/index/sequence_index.hpp"
#include "batch/index/word_list.hpp"
#include "unicode/strings.hpp"

namespace ninekey {

/// Validates each frequency, but leaves its conversion to `parse_frequency`: most are not needed.
extern const WordSyntax kDictionarySyntax;

/// Returns the key sequences of all words. Throws TextError if a line is malformed.
[[nodiscard]] SequenceIndex index_dictionary(std::string_view dictionary);

/// Returns the word at `offset` of a validated `dictionary`. `key_count`, a lower bound on its
/// size, shortens the search for its end.
[[nodiscard]] inline std::string_view get_word(std::string_view dictionary, std::size_t offset,
                                               std::size_t key_count = 0) {
    const char* end = &dictionary[offset + key_count];
    while (!is_whitespace(*end)) ++end;  // A frequency follows each word.
    return {&dictionary[offset], end};
}

/// Returns the frequency of the word that ends at `offset` of a validated `dictionary`.
[[nodiscard]] inline std::uint64_t parse_frequency(std::string_view dictionary,
                                                   std::size_t offset) {
    for (++offset; is_whitespace(dictionary[offset]);) ++offset;
    std::uint64_t frequency = 0;
    for (; offset < dictionary.size() && is_digit(dictionary[offset]); ++offset)
        frequency = 10 * frequency + static_cast<unsigned>(dictionary[offset] - '0');
    return frequency;
}

}  // namespace ninekey
