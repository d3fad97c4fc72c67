// Errors for packs whose keymaps a program cannot use. The packs are usable. Thread-safe.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "ninekey/pack.hpp"

namespace ninekey {

/// Returns the pack's language and the labels of its letter keys.
inline std::string describe_keymap(const Pack& pack) {
    std::string text = "'" + std::string(pack.language()) + "' with the keys ";
    for (std::size_t index = 1; index < pack.key_count(); ++index) text += pack.key(index).label;
    return text;
}

/// Throws std::runtime_error unless `packs.have_same_keymap()`.
inline void require_same_keymap(Packs packs) {
    for (std::size_t index = 1; index < packs.size(); ++index) {
        if (Packs(packs.data(), index + 1).have_same_keymap()) continue;
        throw std::runtime_error(
            describe_keymap(packs[0]) + " and " + describe_keymap(packs[index]) +
            " have different keymaps; build all packs with the same `ninekey "
            "pack build --keymap`, from a file that lists the letters that they share");
    }
}

/// Throws std::runtime_error if a pack has a keymap. `front_end` starts the message.
inline void require_phone_keypad(Packs packs, std::string_view front_end) {
    for (const Pack& pack : packs) {
        if (!pack.has_keymap()) continue;
        throw std::runtime_error(std::string(front_end) +
                                 " has only a phone keypad, but a pack was built with --keymap: " +
                                 describe_keymap(pack) + "; use another pack, or `ninekey type`");
    }
}

}  // namespace ninekey
