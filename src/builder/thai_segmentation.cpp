#include "builder/thai_segmentation.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/utf8.hpp"
#include "builder/pack_lookup.hpp"
#include "core/text/scripts.hpp"
#include "unicode/properties.hpp"

namespace ninekey {
namespace {

/// The size of a Thai character in UTF-8.
constexpr std::size_t kLetterBytes = 3;
/// A word that no pack has costs this much, plus the second for each letter.
constexpr Cost kUnknownWordCost = 16 * kBit;
constexpr Cost kUnknownLetterCost = 4 * kBit;

bool is_thai_letter(char32_t character) {
    return is_unspaced(character) && !is_han_or_kana(character);
}

/// Vowels and marks belong to the consonant that they precede or follow.
bool can_split(char32_t before, char32_t after) {
    return (before < U'เ' || before > U'ไ') && get_category(after) != Category::kMark &&
           !std::u32string_view(U"ะาำๅๆฯ").contains(after);
}

/// The Viterbi algorithm over the letter indexes of `run`.
void append_words(const std::vector<PackView>& packs, std::string_view run, std::string& output) {
    const std::size_t size = run.size() / kLetterBytes;
    const auto get_letters = [&](std::size_t begin, std::size_t end) {
        return run.substr(begin * kLetterBytes, (end - begin) * kLetterBytes);
    };
    // For each index, the cost of the rest of the run, and the end of its first word.
    std::vector<std::pair<std::int64_t, std::size_t>> best(size + 1, {INT64_MAX, size});
    best[size].first = 0;
    for (std::size_t begin = size; begin-- > 0;) {
        if (begin > 0 && !can_split(utf8::get_last(get_letters(begin - 1, begin)),
                                    utf8::get_last(get_letters(begin, begin + 1))))
            continue;
        for (std::size_t end = begin + 1; end <= std::min(size, begin + kMaxWordLength); ++end) {
            if (best[end].first == INT64_MAX) continue;
            Cost cost = kUnknownWordCost + kUnknownLetterCost * static_cast<Cost>(end - begin);
            for (const PackView& pack : packs)
                cost = std::min(cost, find_word_cost(pack, get_letters(begin, end)).value_or(cost));
            best[begin] = std::min(best[begin], {best[end].first + cost, end});
        }
    }
    for (std::size_t begin = 0; begin < size; begin = best[begin].second) {
        if (begin > 0) output += kZeroWidthSpace;
        output += get_letters(begin, best[begin].second);
    }
}

}  // namespace

std::string segment_thai(Packs packs, std::string_view text) {
    const std::vector<PackView> views(packs.begin(), packs.end());
    std::string output;
    while (!text.empty()) {
        const std::string_view start = text;
        const bool is_thai = is_thai_letter(utf8::consume(text));
        for (std::string_view ahead = text;
             !ahead.empty() && is_thai_letter(utf8::consume(ahead)) == is_thai;)
            text = ahead;
        const std::string_view run = start.substr(0, start.size() - text.size());
        if (is_thai) {
            append_words(views, run, output);
        } else {
            output += run;
        }
    }
    return output;
}

}  // namespace ninekey
