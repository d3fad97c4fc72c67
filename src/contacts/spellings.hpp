// The key sequences that spell one name. Thread-safe.
#pragma once

#include <vector>

#include "ninekey/contact.hpp"

namespace ninekey {

struct Keystroke {
    char bits;                      ///< a key and the flags of namespace `keystroke`
    Highlight::Range source_range;  ///< the code points that it types
};
using Keystrokes = std::vector<Keystroke>;

/// Each distinct spelling: as written, with ligatures expanded, split at CamelCase, by each
/// alternative of `reading` (as `Contact::Name::reading`), and on the native keypad. Throws
/// TextError unless both are UTF-8.
[[nodiscard]] std::vector<Keystrokes> list_spellings(std::string_view text,
                                                     std::string_view reading);

/// A fast path of `list_spellings` without a reading. Writes the `Keystroke::bits` of the only
/// spelling to `bits`, which must hold `text.size()` bytes, and returns their end. Returns null if
/// `text` may have several spellings or has a combining mark.
[[nodiscard]] char* spell_simple_text(std::string_view text, char* bits);

}  // namespace ninekey
