// The data by which names are romanized. The respellings and the surname list are model-written.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "contacts/scripts.hpp"

namespace ninekey {

/// ICU transliteration rules, as static text.
struct ReadingRules {
    /// The first romanizes a word. Each later one respells the previous result.
    std::vector<std::string_view> steps;
    /// Independent spelling conventions. Each combination applies to each respelling of `steps`.
    std::vector<std::string_view> conventions = {};
};

/// The rules for a word that starts with `character`. Han has none; see pinyin_table.hpp.
[[nodiscard]] ReadingRules get_reading_rules(char32_t character);

struct Surname {
    std::string_view text;
    std::string_view readings;  ///< For each reading, one field for each character of `text`.
};

/// Surnames with several readings, or with one that ICU lacks. Compound ones are first.
[[nodiscard]] std::span<const Surname> get_surnames();

}  // namespace ninekey
