// Finds the header of a word list, and reads rows by the columns that it names.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "word_list/rows.hpp"

namespace ninekey {

/// Holds views of the list's text.
class WordHeader {
public:
    /// Searches the lines above the first row that has a number. Throws TextError if the header
    /// does not determine the word column or the count column.
    static std::optional<WordHeader> find(std::string_view text);

    /// The header's line in the text.
    [[nodiscard]] std::string_view line() const { return line_; }

    /// Throws TextError if the fields of `line` do not fit the header.
    [[nodiscard]] WordRow parse_row(std::string_view line) const;

private:
    static constexpr std::size_t kAbsent = SIZE_MAX;

    WordHeader(std::string_view line, std::string_view first_row);

    std::string_view line_;
    char separator_;
    std::vector<std::string_view> names_;
    std::size_t word_index_ = kAbsent;
    std::size_t count_index_ = kAbsent;
    std::size_t rank_index_ = kAbsent;
    /// A word and one number, which `parse_simple_row` can tell apart with any separator.
    bool is_simple_ = false;
};

}  // namespace ninekey
