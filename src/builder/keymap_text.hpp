// Keymaps in the text format of docs/keymaps.md. Thread-safe.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/text/layout.hpp"

namespace ninekey {

/// A keymap that is independent of any language. Both vectors have an element for each letter key.
struct KeymapDefinition {
    std::vector<KeymapKey> keys;
    std::vector<std::u16string> letters;  ///< In lower case; none is empty.
};

/// Throws TextError if `text` is malformed.
[[nodiscard]] KeymapDefinition read_keymap(std::string_view text);

/// Reads the shipped keymap of that name, or else the file. Throws std::runtime_error if there is
/// neither, or with the line of an error.
[[nodiscard]] KeymapDefinition load_keymap(const std::string& name_or_path);

/// Lists all the letters of each key. Requires `layout.has_keymap()`.
[[nodiscard]] std::string write_keymap(const Layout& layout);

}  // namespace ninekey
