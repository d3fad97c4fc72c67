// Reads Unicode's emoji list and CLDR's annotations, which are installed apart from Ninekey.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ninekey {

struct AnnotatedEmoji {
    static constexpr std::size_t kUnranked = SIZE_MAX;

    std::string text;                  ///< Fully qualified.
    std::size_t rank = kUnranked;      ///< The index in data/popular-emoji.txt.
    bool is_top = false;               ///< Whether it is on a `top` line there.
    std::vector<std::string> names{};  ///< One for each locale that names the emoji.
    std::vector<std::string> keywords{};
};

/// Reads emoji-test.txt, whose lines are `code points ; status # emoji version name`. Throws
/// TextError if it is malformed.
[[nodiscard]] std::vector<AnnotatedEmoji> parse_emoji_list(std::string_view text);

/// Returns the top emoji of data/popular-emoji.txt and then the others in Unicode's order, without
/// skin-tone variants. Returns none unless $XDG_DATA_DIRS has the list, and annotations for
/// `language_code`. Throws std::runtime_error if a file is unreadable or malformed.
[[nodiscard]] std::vector<AnnotatedEmoji> read_annotated_emoji(std::string_view language_code);

}  // namespace ninekey
