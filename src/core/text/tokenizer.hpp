// Splits text into the tokens that models are trained on and that the user's history holds.
#pragma once

#include <optional>
#include <string_view>

#include "core/text/alphabets.hpp"
#include "core/text/special_token.hpp"

namespace ninekey {

/// A chunk is a run of text without whitespace. Chinese and Japanese clause punctuation is a chunk
/// of its own.
struct TextToken {
    std::string_view text;
    std::string_view chunk;  ///< The chunk that it is in.
    Spelling spelling;  ///< Of a word or punctuation that the layout can type; otherwise empty.
    SpecialToken special = SpecialToken::kUnknown;  ///< Its class, if it has no spelling.
    bool is_word = false;                           ///< Has a spelling, and is not punctuation.
};

/// A word is a run of letters, optionally joined by apostrophes; an elision is a word of its own. A
/// run with a digit is a number, and a link or e-mail address is one symbol, so that neither is
/// ever learned. Keeps a view of the text.
class Tokenizer {
public:
    Tokenizer(Alphabets alphabets, std::string_view text)
        : alphabets_(alphabets), remaining_(text) {}

    std::optional<TextToken> next();

private:
    Alphabets alphabets_;
    std::string_view remaining_;
    std::string_view chunk_;
};

/// Whether it is a letter, a combining mark or a digit.
[[nodiscard]] bool is_in_word(const Layout& layout, char32_t character);

/// Returns `text` without trailing whitespace. Here and below, that includes no-break spaces.
[[nodiscard]] std::string_view trim_whitespace_end(std::string_view text);

/// The offset of the last chunk, or the size if `text` ends in whitespace. No token spans it.
[[nodiscard]] std::size_t find_last_chunk(std::string_view text);

/// Whether `text` ends in anything but whitespace.
[[nodiscard]] bool ends_in_chunk(std::string_view text);

/// Whether `chunk`, which directly follows `text_before`, is the rest of a longer one.
[[nodiscard]] bool continues_chunk(std::string_view text_before, std::string_view chunk);

/// Whether `text` would extend a word that directly precedes it.
[[nodiscard]] bool continues_word(const Layout& layout, std::string_view text);

/// Whether `chunk`, which has no whitespace, is a URL or an e-mail address.
[[nodiscard]] bool is_link(std::string_view chunk);

}  // namespace ninekey
