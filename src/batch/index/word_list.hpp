// The word list of `lookup` or `sms`, and the part of its processing that needs no queries.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/huge_page_vector.hpp"
#include "batch/index/key_code.hpp"
#include "batch/scanner/scanner.hpp"

namespace ninekey {

struct EncodedWord {
    std::uint64_t code;    ///< from `encode_keys`
    std::uint32_t offset;  ///< in the word list
    std::uint32_t size;
};

/// `list` is the start of the word list.
[[nodiscard, gnu::always_inline]] inline EncodedWord encode_word(const KeyedText& word,
                                                                 const char* list) {
    return {encode_keys(word.keys), static_cast<std::uint32_t>(word.text.data() - list),
            static_cast<std::uint32_t>(word.text.size())};
}

/// How the lines of a word list are parsed.
struct WordSyntax {
    Separators separators;

    /// Writes at most one word per field of the scanner's chunk, which starts at `chunk_offset` in
    /// the list, and returns their end. Throws TextError if a line is malformed.
    EncodedWord* (*encode_chunk)(const Scanner& scanner, std::uint32_t chunk_offset,
                                 EncodedWord* words);
};

/// The words of the first `byte_count` bytes of a list, which are whole and valid lines.
struct EncodedPrefix {
    HugePageVector<EncodedWord> words;
    std::size_t byte_count = 0;
    bool is_ascii = true;
};

/// Encodes the words of an input while the rest of it, with the queries, is still being read. It
/// stops silently before an error, which the parse of the whole input reports. Not thread-safe.
class PrefixEncoder {
public:
    explicit PrefixEncoder(const WordSyntax& syntax) : syntax_(syntax) {}

    /// `input` is all that has been read: a count, and then words. It may move between calls.
    void update(std::string_view input);

    [[nodiscard]] EncodedPrefix release_prefix() && { return std::move(prefix_); }

private:
    void encode_lines(std::string_view lines);

    WordSyntax syntax_;
    EncodedPrefix prefix_;
    std::size_t received_size_ = 0;
    std::optional<std::size_t> list_offset_;  // in the input, once the count has been read
    std::size_t max_word_count_ = 0;
    bool is_stopped_ = false;
};

}  // namespace ninekey
