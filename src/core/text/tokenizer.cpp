#include "core/text/tokenizer.hpp"

#include "base/ascii.hpp"
#include "base/bytes.hpp"
#include "base/utf8.hpp"
#include "core/text/graphemes.hpp"
#include "core/text/scripts.hpp"
#include "core/text/word_identity.hpp"

namespace ninekey {
namespace {

bool is_whitespace(char32_t character) {
    if (character < 0x2000) return character <= ' ' || character == 0xA0;
    return character <= 0x200B || character == 0x2028 || character == 0x2029 ||
           character == 0x202F || character == 0x205F || character == 0x3000;
}

/// A chunk is a run of characters of one class.
enum class CharacterClass : std::uint8_t { kOther, kWhitespace, kClausePunctuation };

/// The class of a chunk that has `character`, and kOther for whitespace.
CharacterClass get_chunk_class(char32_t character) {
    constexpr std::u32string_view kClausePunctuation = U"、。，！？；「」";
    return !kIsSmall && character >= U'、' && kClausePunctuation.contains(character)
               ? CharacterClass::kClausePunctuation
               : CharacterClass::kOther;
}

CharacterClass classify_character(char32_t character) {
    return is_whitespace(character) ? CharacterClass::kWhitespace : get_chunk_class(character);
}

void skip_while(std::string_view& text, CharacterClass skipped_class) {
    for (std::string_view remaining = text;
         !remaining.empty() && classify_character(utf8::consume(remaining)) == skipped_class;)
        text = remaining;
}

void skip_chunk(std::string_view& text) {
    skip_while(text, kIsSmall ? CharacterClass::kOther : get_chunk_class(utf8::get_first(text)));
}

std::string_view trim_end_while(std::string_view text, CharacterClass trimmed_class) {
    while (!text.empty()) {
        const std::string_view before = utf8::drop_last(text, 1);
        std::string_view last(before.data() + before.size(), text.size() - before.size());
        if (classify_character(utf8::consume(last)) != trimmed_class) break;
        text = before;
    }
    return text;
}

}  // namespace

bool is_link(std::string_view chunk) {
    bool has_host = false;
    for (std::size_t index = 1; index + 1 < chunk.size(); ++index) {
        const auto is_w = [&](std::size_t back) {
            return index >= back && to_ascii_lower(chunk[index - back]) == 'w';
        };
        const bool is_inner_dot =
            chunk[index] == '.' && chunk[index - 1] != '.' && (chunk[index + 1] | 0x20) >= 'a';
        if (chunk[index] == '@' || (is_inner_dot && is_w(1) && is_w(2) && is_w(3))) return true;
        if (chunk[index] == '/' && (has_host || chunk[index - 1] == ':')) return true;
        has_host = has_host || is_inner_dot;
    }
    return false;
}

// The core has no table of categories, so a character that the layout lacks is classified by its
// block.
bool is_in_word(const Layout& layout, char32_t character) {
    if (const Letter letter = layout.find_letter(character); letter != 0)
        return !layout.is_punctuation(letter);
    if (character < 0xC0) return is_ascii_digit(character) || is_ascii_letter(character);
    if (is_unspaced(character)) return true;
    return character < 0x2000 || (character >= 0x3100 && character < 0xD800);
}

std::optional<TextToken> Tokenizer::next() {
    skip_while(remaining_, CharacterClass::kWhitespace);
    if (remaining_.empty()) return std::nullopt;
    const char* const begin = remaining_.data();
    TextToken token;
    token.chunk = chunk_;
    if (chunk_.empty() || begin >= chunk_.data() + chunk_.size()) {
        std::string_view after = remaining_;
        skip_chunk(after);
        token.text = token.chunk = chunk_ = make_string_view(begin, after.data());
        if (is_link(token.text)) {
            remaining_.remove_prefix(token.text.size());
            token.special = SpecialToken::kSymbol;
            return token;
        }
    }

    const Layout& layout = alphabets_.front();
    const char32_t first = utf8::consume(remaining_);
    const bool is_run = is_in_word(layout, first);
    bool has_digit = is_ascii_digit(first);
    for (std::string_view ahead = remaining_; is_run && !ahead.empty(); remaining_ = ahead) {
        char32_t character = utf8::consume(ahead);
        if (layout.joiner != 0 && layout.find_letter(character) == layout.joiner &&
            !ahead.empty()) {
            if (kHasElisions && layout.has_elisions() &&
                layout.is_elision(
                    layout.spell(make_string_view(begin, ahead.data())).value_or(Spelling()))) {
                remaining_ = ahead;
                break;
            }
            character = utf8::consume(ahead);
        }
        if (!is_in_word(layout, character) || is_unspaced(character) != is_unspaced(first)) break;
        has_digit = has_digit || is_ascii_digit(character);
    }
    if (!kIsSmall && !is_run && first >= 0x80) {  // An emoji can have several code points.
        remaining_ = make_string_view(begin, remaining_.data() + remaining_.size());
        remaining_.remove_prefix(get_first_grapheme(remaining_).size());
    }
    token.text = make_string_view(begin, remaining_.data());
    token.spelling = alphabets_.spell(token.text).value_or(Spelling());
    if (!kIsSmall && is_run && token.spelling.empty())
        token.spelling = alphabets_.spell(NormalizedWord(token.text).view()).value_or(Spelling());
    token.is_word = is_run && !token.spelling.empty();
    token.special = has_digit ? SpecialToken::kNumber : SpecialToken::kUnknown;
    if (!is_run) token.special = SpecialToken::kSymbol;
    return token;
}

std::string_view trim_whitespace_end(std::string_view text) {
    return trim_end_while(text, CharacterClass::kWhitespace);
}

std::size_t find_last_chunk(std::string_view text) {
    return trim_end_while(text,
                          kIsSmall ? CharacterClass::kOther : get_chunk_class(utf8::get_last(text)))
        .size();
}

bool ends_in_chunk(std::string_view text) {
    return !is_whitespace(utf8::get_last(text));
}

bool continues_chunk(std::string_view text_before, std::string_view chunk) {
    return classify_character(utf8::get_last(text_before)) ==
           classify_character(utf8::get_first(chunk));
}

bool continues_word(const Layout& layout, std::string_view text) {
    if (text.empty()) return false;
    char32_t character = utf8::consume(text);
    if (layout.find_letter(character) == layout.joiner && layout.joiner != 0 && !text.empty())
        character = utf8::consume(text);
    return is_in_word(layout, character);
}

}  // namespace ninekey
