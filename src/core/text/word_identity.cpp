#include "core/text/word_identity.hpp"

#include "base/ascii.hpp"
#include "base/utf8.hpp"
#include "core/text/unicode.hpp"

namespace ninekey {
namespace {

/// Shorter parts around an apostrophe belong to many words, such as "d", "s" and "ll".
constexpr std::size_t kMinStemBytes = 3;
/// An apostrophe and such a part.
constexpr std::size_t kMaxSuffixBytes = 5;

char32_t fold_character(char32_t character) {
    if (character < 0x80) return to_ascii_lower(character);
    if (character == U'’' || character == U'‘' || character == U'ʼ') return '\'';
    if (character == U'İ' || character == U'ı') return 'i';
    return unicode::fold_case(character);
}

bool is_same_character(char32_t left, char32_t right) {
    if (left == right) return true;
    if (left == U'ı' || right == U'ı') return left == 'I' || right == 'I';
    return fold_character(left) == fold_character(right);
}

/// A quick check: precomposed Latin, Greek and Cyrillic letters are normalized in any order.
bool is_normalized(std::string_view text) {
    while (!text.empty() && static_cast<unsigned char>(text.front()) < 0x7F) text.remove_prefix(1);
    while (!text.empty()) {
        const char32_t character = utf8::consume(text);
        if (character < 0x7F || (character >= 0xA0 && character < 0x300)) continue;
        if (character < 0x388 || character > 0x482) return false;
    }
    return true;
}

}  // namespace

bool is_invisible_control(char32_t character) {
    return (character >= 0x7F && character < 0xA0) || character == 0x200E || character == 0x200F ||
           (character >= 0x202A && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069) || character == 0xFEFF;
}

NormalizedWord::NormalizedWord(std::string_view text) : view_(text) {
    if (kIsSmall || is_normalized(text)) return;
    std::array<char, 2 * kMaxRecordBytes> visible;  // decomposed letters take more bytes
    if (text.size() > visible.size()) return;
    char* end = visible.data();
    while (!text.empty()) {
        const char* const begin = text.data();
        if (!is_invisible_control(utf8::consume(text))) end = std::copy(begin, text.data(), end);
    }
    const std::string_view composed =
        unicode::compose(make_string_view(visible.data(), end), buffer_);
    if (composed.data() == buffer_.data()) view_ = composed;
}

bool is_word(std::string_view text) {
    const auto is_visible = [](char byte) { return static_cast<unsigned char>(byte) > ' '; };
    return !text.empty() && text.size() <= kMaxWordBytes &&
           std::all_of(text.begin(), text.end(), is_visible);
}

bool consume_prefix(std::string_view& text, std::string_view prefix) {
    std::string_view remaining = text;
    while (!prefix.empty()) {
        if (remaining.empty() ||
            !is_same_character(utf8::consume(remaining), utf8::consume(prefix)))
            return false;
    }
    text = remaining;
    return true;
}

bool is_same_word(std::string_view left, std::string_view right) {
    return consume_prefix(left, right) && left.empty();
}

bool has_punctuation(std::string_view text) {
    while (!text.empty()) {
        if (const char32_t character = fold_character(utf8::consume(text)); character < 'a')
            return true;
    }
    return false;
}

bool is_form_of(std::string_view text, std::string_view word) {
    const bool is_stem = word.size() >= kMinStemBytes;
    for (;;) {
        if (std::string_view remaining = text; consume_prefix(remaining, word)) {
            if (remaining.empty()) return true;
            if ((is_stem || remaining.size() <= kMaxSuffixBytes) &&
                fold_character(utf8::consume(remaining)) == '\'')
                return true;
        }
        while (!text.empty() && fold_character(utf8::consume(text)) != '\'') continue;
        if (!is_stem || text.empty()) return false;
    }
}

std::uint32_t hash_word(std::string_view text) {
    std::uint32_t hash = 2166136261U;  // FNV-1a over code points
    const auto add = [&](char32_t folded) { hash = (hash ^ folded) * 16777619U; };
    // This loop has no calls, which makes it faster.
    while (!text.empty() && static_cast<unsigned char>(text.front()) < 0x80) {
        add(to_ascii_lower(char32_t{static_cast<unsigned char>(text.front())}));
        text.remove_prefix(1);
    }
    while (!text.empty()) add(fold_character(utf8::consume(text)));
    return hash ^ hash >> 16;
}

}  // namespace ninekey
