// Keymaps for tests.
#pragma once

#include <vector>

#include "builder/keymap_layout.hpp"
#include "formatting/format_text.hpp"

namespace ninekey {

/// Returns the keymaps of 4, 14, 20 and 26 keys.
inline std::vector<KeymapDefinition> load_test_keymaps() {
    std::vector<KeymapDefinition> keymaps;
    for (const char* name : {"abc4", "qwerty14", "qwerty20"})
        keymaps.push_back(load_keymap(format_text("{}/keymaps/{}.txt", NINEKEY_PACKS, name)));
    std::string text;
    for (int row = 1; const std::string_view letters : {"qwertyuiop", "asdfghjkl", "zxcvbnm"}) {
        for (std::size_t index = 0; index < letters.size(); ++index)
            text += format_text("{0} {1} {2} {0}\n", letters[index], row, index + 1);
        ++row;
    }
    keymaps.push_back(read_keymap(text));
    return keymaps;
}

}  // namespace ninekey
