#include "core/text/offensive_words.hpp"

#include <algorithm>
#include <iterator>

#include "base/utf8.hpp"

namespace ninekey {
namespace {

using Patterns = std::span<const OffensivePattern>;

constexpr std::size_t kMinExtendedLength = 4;
constexpr std::string_view kPartSeparators = "'-";

// NOLINTNEXTLINE(modernize-avoid-c-arrays): the generated list determines the size.
constexpr OffensivePattern kBuiltinPatterns[] = {
#include "offensive_patterns.inc"
};
static_assert(std::is_sorted(std::begin(kBuiltinPatterns), std::end(kBuiltinPatterns)));

bool is_longer_than(std::string_view text, std::size_t character_count) {
    return !utf8::drop_last(text, character_count).empty();
}

bool allows_suffix(const OffensivePattern& pattern, std::string_view suffix) {
    suffix = suffix.substr(0, suffix.find_first_of(kPartSeparators));
    return !is_longer_than(suffix, pattern.max_suffix_length) ||
           (suffix == "s" && !pattern.stem.ends_with('s'));
}

/// Whether a pattern matches at the start of `text`. Each byte narrows the sorted range.
bool matches_at_start(Patterns patterns, std::string_view text) {
    auto first = patterns.begin();
    auto last = patterns.end();
    for (std::size_t depth = 0; first != last; ++depth) {
        for (; first != last && first->stem.size() == depth; ++first) {
            if (allows_suffix(*first, text.substr(depth))) return true;
        }
        if (depth == text.size()) break;
        const auto byte = static_cast<unsigned char>(text[depth]);
        first = std::partition_point(first, last, [&](const OffensivePattern& pattern) {
            return static_cast<unsigned char>(pattern.stem[depth]) < byte;
        });
        last = std::partition_point(first, last, [&](const OffensivePattern& pattern) {
            return pattern.stem[depth] == text[depth];
        });
    }
    return false;
}

}  // namespace

OffensivePattern OffensivePattern::match_inflections(std::string_view word) {
    if (!is_longer_than(word, kMinExtendedLength - 1)) return {word};
    return {word, kMaxInflectionLength};
}

OffensivePattern OffensivePattern::match_compounds(std::string_view word) {
    if (!is_longer_than(word, kMinExtendedLength - 1)) return {word};
    return {word, kAnyLength, true};
}

bool matches_any(Patterns sorted_patterns, std::string_view word) {
    const auto floating_count = static_cast<std::size_t>(
        std::partition_point(
            sorted_patterns.begin(), sorted_patterns.end(),
            [](const OffensivePattern& pattern) { return pattern.allows_prefix; }) -
        sorted_patterns.begin());
    for (std::size_t offset = 0; offset < word.size(); ++offset) {
        if (utf8::is_continuation(word[offset])) continue;
        const bool starts_part = offset == 0 || word[offset - 1] == kPartSeparators[0] ||
                                 word[offset - 1] == kPartSeparators[1];
        if (matches_at_start(sorted_patterns.first(floating_count), word.substr(offset)) ||
            (starts_part &&
             matches_at_start(sorted_patterns.subspan(floating_count), word.substr(offset))))
            return true;
    }
    return false;
}

Patterns get_builtin_patterns() {
    return kBuiltinPatterns;
}

}  // namespace ninekey
