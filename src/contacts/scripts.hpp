// The scripts that the standard keypad has no letters for. Thread-safe.
#pragma once

#include <string>

namespace ninekey {

enum class Script {
    kOther,
    kHan,
    kHangul,
    kKana,
    kIndic,
    kSinhala,
    kThai,
    kArmenian,
    kGeorgian,
};

/// kOther unless `character` is a letter or a combining mark of a script that is romanized.
[[nodiscard]] Script get_script(char32_t character);

/// Korean dialers have ㅇ and ㅁ on key 2 or on key 0; `get_native_keys` returns this for them.
inline constexpr char kKeyZeroOrTwo = '?';

/// The ASCII digits of one code point on its script's own keypad; empty if it has none. A Hangul
/// syllable has the key of its initial consonant, or with `uses_cheonjiin` all of its keys.
[[nodiscard]] std::string get_native_keys(char32_t character, bool uses_cheonjiin);

}  // namespace ninekey
