#include "core/text/graphemes.hpp"

#include "base/utf8.hpp"
#include "core/text/unicode.hpp"
#include "ninekey/features.hpp"

namespace ninekey {
namespace {

/// Bounds the backward scan. A multiple of a flag's size, so that a run of flags stays paired.
constexpr std::size_t kMaxScannedBytes = 256;

bool is_printable_ascii(char byte) {
    return byte >= ' ' && byte <= '~';
}

}  // namespace

std::string_view get_first_grapheme(std::string_view text) {
    if (text.size() <= 1) return text;
    return {text.data(), is_printable_ascii(text[0]) && is_printable_ascii(text[1])
                             ? 1
                             : unicode::measure_grapheme(text)};
}

// Boundaries can be computed only forward, and there is one before each printable ASCII character.
std::string_view get_last_grapheme(std::string_view text) {
    if (kIsSmall) {
        text.remove_prefix(utf8::drop_last(text, 1).size());
        return text;
    }
    std::size_t begin = text.size();
    while (begin > 0) {
        --begin;
        if (is_printable_ascii(text[begin]) ||
            (text.size() - begin >= kMaxScannedBytes && !utf8::is_continuation(text[begin])))
            break;
    }
    text.remove_prefix(begin);
    for (std::size_t size = 0; (size = get_first_grapheme(text).size()) < text.size();)
        text.remove_prefix(size);
    return text;
}

bool is_emoji(std::string_view grapheme) {
    return !grapheme.empty() && (is_pictograph(utf8::consume(grapheme)) ||
                                 (!grapheme.empty() && utf8::consume(grapheme) == 0xFE0F));
}

}  // namespace ninekey
