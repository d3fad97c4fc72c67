// Abbreviations such as "e.g." are lexicon words that include their periods. The tokenizer splits
// text at periods, so training never produces them. Their list also has other words with
// punctuation that training misses, such as Dutch "'s".
#pragma once

#include <string_view>

#include "builder/model.hpp"

namespace ninekey {

[[nodiscard]] inline bool is_abbreviation(std::string_view word) {
    return word.size() > 1 && word.ends_with('.');
}

/// Adds the abbreviations of `language_code` in data/abbreviations.txt that `layout` can type and
/// `model` lacks. Throws std::runtime_error if the installed file is unreadable or malformed.
void add_abbreviations(std::string_view language_code, const Layout& layout, Model& model);

}  // namespace ninekey
