// Finds hyphenated words in running text, which the tokenizer splits at each hyphen.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/model/ngrams.hpp"
#include "core/text/tokenizer.hpp"

namespace ninekey {

/// Returns the hyphenated word whose first part is `tokens[index]`, if there is one and `layout`
/// can type it. `tokens` are the consecutive tokens of one text.
[[nodiscard]] std::optional<Spelling> match_hyphenated_word(const Layout& layout,
                                                            std::span<const TextToken> tokens,
                                                            std::size_t index);

/// Returns the parts between the hyphens of `word`, or `word` alone if it has none.
[[nodiscard]] std::vector<Spelling> split_at_hyphens(const Layout& layout, const Spelling& word);

/// Returns how often each of `phrases` occurs in `text`. A phrase has at least two tokens.
[[nodiscard]] std::vector<std::size_t> count_phrases(std::span<const Token> text,
                                                     std::span<const std::vector<Token>> phrases);

}  // namespace ninekey
