#include "builder/hyphenated_words.hpp"

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <unordered_map>

namespace ninekey {

std::optional<Spelling> match_hyphenated_word(const Layout& layout,
                                              std::span<const TextToken> tokens,
                                              std::size_t index) {
    // A number is a part too, so that "3-year-old" does not yield "year-old".
    const auto is_part = [](const TextToken& token) {
        return token.special != SpecialToken::kSymbol;
    };
    // Catalan has a middle dot inside words, as in "col·legi".
    const auto are_hyphenated = [&](std::size_t left) {
        return left + 2 < tokens.size() &&
               (tokens[left + 1].text == "-" || tokens[left + 1].text == "·") &&
               tokens[left].chunk.data() == tokens[left + 2].chunk.data() &&
               is_part(tokens[left]) && is_part(tokens[left + 2]);
    };
    if (!are_hyphenated(index) || (index >= 2 && are_hyphenated(index - 2))) return std::nullopt;
    std::size_t last = index;
    while (are_hyphenated(last)) last += 2;
    // An elision belongs to the next word, as in "donne-m'en".
    if (layout.is_elision(tokens[last].spelling)) return std::nullopt;
    return layout.spell({tokens[index].text.begin(), tokens[last].text.end()});
}

std::vector<Spelling> split_at_hyphens(const Layout& layout, const Spelling& word) {
    std::vector<Spelling> parts(1);
    for (const Letter letter : word) {
        if (layout.characters[letter] == u'-' || layout.characters[letter] == u'·') {
            parts.emplace_back();
        } else {
            parts.back().push_back(letter);
        }
    }
    return parts;
}

std::vector<std::size_t> count_phrases(std::span<const Token> text,
                                       std::span<const std::vector<Token>> phrases) {
    const auto pack_first_two = [](std::span<const Token> tokens) {
        return std::uint64_t{tokens[0]} << 32U | tokens[1];
    };
    std::unordered_multimap<std::uint64_t, std::size_t> indices;
    for (std::size_t index = 0; index < phrases.size(); ++index)
        indices.emplace(pack_first_two(phrases[index]), index);

    std::vector<std::size_t> counts(phrases.size());
    for (; text.size() >= 2; text = text.subspan(1)) {
        const auto [first, last] = indices.equal_range(pack_first_two(text));
        for (const auto& [key, index] : std::ranges::subrange(first, last)) {
            if (std::ranges::mismatch(text, phrases[index]).in2 == phrases[index].end())
                ++counts[index];
        }
    }
    return counts;
}

}  // namespace ninekey
