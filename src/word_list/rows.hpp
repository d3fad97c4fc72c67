// Splits the lines of a word list into fields. Every result is a view of the line.
#pragma once

#include <string_view>
#include <vector>

namespace ninekey {

/// A field is empty if the row lacks it.
struct WordRow {
    std::string_view word;
    std::string_view count;
    std::string_view rank;
};

/// Returns the first of tab, ';', ',' and '|' that `line` has outside quotes, or else a space.
[[nodiscard]] char find_separator(std::string_view line);

/// Returns the fields of `line`, trimmed and unquoted, without empty ones at the end. A run of
/// spaces is one separator.
[[nodiscard]] std::vector<std::string_view> split_fields(std::string_view line, char separator);

/// Returns `line` up to a '#' that has whitespace on both sides.
[[nodiscard]] std::string_view strip_trailing_comment(std::string_view line);

/// Whether a comma ends the first field of `line`, as it does not in `word 1,200`.
[[nodiscard]] bool is_comma_separated(std::string_view line);

/// Parses a word with an optional count before or after it and any separator, or `1. word`.
/// Between digits, a comma is part of the count unless `splits_at_commas`. Throws TextError if
/// the line has more fields.
[[nodiscard]] WordRow parse_simple_row(std::string_view line, bool splits_at_commas);

/// Returns `word` without Hunspell's affix flags, as in `good/S`.
/// `and/or` and `AC/DC` count as having flags only if `is_hunspell_file`.
[[nodiscard]] std::string_view strip_affix_flags(std::string_view word, bool is_hunspell_file);

}  // namespace ninekey
