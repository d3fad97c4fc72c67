// The standard keypad, with all the scripts of docs/keypad.md on it. Thread-safe.
#pragma once

#include <string>
#include <string_view>

#include "ninekey/text_error.hpp"

namespace ninekey {

/// The result of `key_of` for a combining mark, which needs no key press.
inline constexpr char kNoKey = '\0';

/// Returns the key, '0' to '9', that types `character` in either case. An accented letter is on its
/// base letter's key, a space on 0, a digit on its own key, and any other character on 1.
[[nodiscard]] char key_of(char32_t character);

/// Returns one key per character of `text`, composed or decomposed. Throws TextError unless `text`
/// is UTF-8.
[[nodiscard]] std::string keys_of(std::string_view text);

/// Whether `left` sorts before `right` in keypad order. Accents, and then case, only break ties.
/// Throws TextError if a compared character is not valid UTF-8.
[[nodiscard]] bool alphabetical(std::string_view left, std::string_view right);

}  // namespace ninekey
