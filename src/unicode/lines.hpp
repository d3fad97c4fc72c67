#pragma once

#include <algorithm>
#include <string_view>

#include "unicode/strings.hpp"

namespace ninekey {

/// Returns the first line of `text`, without its terminator.
[[nodiscard]] inline std::string_view get_first_line(std::string_view text) {
    text = text.substr(0, text.find('\n'));
    while (text.ends_with('\r')) text.remove_suffix(1);
    return text;
}

/// Removes and returns the text before the first space or tab, and trims the rest of `line`.
inline std::string_view consume_field(std::string_view& line) {
    const std::string_view field = line.substr(0, line.find_first_of(" \t"));
    line = trim(line.substr(field.size()));
    return field;
}

/// Calls `visit(line)` for each non-blank line of `text`, without its trailing whitespace.
template <class Visit>
void for_each_line(std::string_view text, Visit visit) {
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (!trim_end(line).empty()) visit(trim_end(line));
    }
}

}  // namespace ninekey
