// The word lists of other keyboards: AOSP's and HeliBoard's `.combined`, and Traditional T9's.
#pragma once

#include <functional>
#include <string_view>

namespace ninekey {

struct CombinedEntry {
    std::string_view word;  ///< A view of the list.
    double count;
    bool is_offensive;
};

/// Whether `text` has a `word=...,f=...` line, or the header of such lines, at its start.
[[nodiscard]] bool is_combined_list(std::string_view text);

/// Ignores bigrams, shortcuts and entries marked `not_a_word`. Throws TextError if `text` is
/// malformed or is not plain UTF-8.
void read_combined_list(std::string_view text,
                        const std::function<void(const CombinedEntry&)>& visit);

/// Whether `number` is a locale as Traditional T9 packs it, in five bits for each letter. It
/// follows each word in that app's export.
[[nodiscard]] bool is_language_id(double number);

}  // namespace ninekey
