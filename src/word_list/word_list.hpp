// Reads word lists: plain lists, tables with a header, numbered lists, the stems of Hunspell
// dictionaries, and `.combined` lists.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

namespace ninekey {

/// Calls `visit` with each word, which is a view of `text`, and its count if it has one. A rank
/// becomes a count by Zipf's law. docs/packs.md lists the accepted formats. Throws TextError if the
/// list is malformed or ambiguous, is not plain UTF-8, or has over 16 million lines.
void read_word_list(
    std::string_view text,
    const std::function<void(std::string_view word, std::optional<double> count)>& visit);

}  // namespace ninekey
