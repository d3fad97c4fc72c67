// Moves a language's letters to the keys of a keymap. Thread-safe.
#pragma once

#include "builder/keymap_text.hpp"

namespace ninekey {

/// Returns `language` with the same rules and punctuation on the keys of `keymap`, as
/// docs/keymaps.md specifies. Throws std::runtime_error if a key cannot get a letter.
[[nodiscard]] Layout apply_keymap(const KeymapDefinition& keymap, const Layout& language);

}  // namespace ninekey
