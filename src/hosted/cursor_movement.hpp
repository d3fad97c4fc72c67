// The positions at which the keypad's cursor stops.
#pragma once

#include <cstddef>
#include <string_view>

namespace ninekey {

struct Layout;

struct CursorStep {
    bool is_forward;
    bool is_by_word;  ///< To the end of a word. Otherwise by one grapheme cluster.
};

/// Returns the byte offset after one step from `offset`, which is a character boundary of `text`.
/// It stops at either end of the text. Thread-safe, and cannot fail.
[[nodiscard]] std::size_t find_cursor_offset(const Layout& layout, std::string_view text,
                                             std::size_t offset, CursorStep step);

}  // namespace ninekey
