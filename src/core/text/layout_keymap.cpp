// The labels and positions of a layout's keys.
#include "base/ascii.hpp"
#include "core/text/layout.hpp"

namespace ninekey {

bool Layout::is_keymap_valid() const {
    const std::uint8_t last_key = get_last_key();
    if (last_key <= KeymapKey::kMinLetterKeyCount || last_key > kMaxKey) return false;
    for (std::uint8_t key = kPunctuationKey + 1; key <= last_key; ++key) {
        if (!is_ascii_lower(keymap[key].label) || find_key(keymap[key].label) != key) return false;
    }
    return keymap[1].label == '1' && keymap[1].start == first[1] && keymap[2].start == first[2] &&
           keymap[last_key + 1U].start == first.back();
}

bool Layout::has_same_keymap(const Layout& other) const {
    if (!has_keymap() || !other.has_keymap()) return has_keymap() == other.has_keymap();
    for (Letter letter = first[2]; letter < first.back(); ++letter) {
        const Letter other_letter = other.find_letter(characters[letter]);
        if (other_letter >= other.first[2] && get_key(letter) != other.get_key(other_letter))
            return false;
    }
    const auto own_keys = get_letter_keys();
    const auto other_keys = other.get_letter_keys();
    return std::equal(own_keys.begin(), own_keys.end(), other_keys.begin(), other_keys.end(),
                      [](KeymapKey left, KeymapKey right) {
                          return left.label == right.label && left.row == right.row &&
                                 left.column == right.column;
                      });
}

KeymapKey Layout::describe_key(std::size_t key) const {
    if (has_keymap()) return keymap[key];
    return {static_cast<char>('0' + key), static_cast<std::uint8_t>((key + 2) / 3),
            static_cast<std::uint8_t>(((key + 2) % 3 + 1) * KeymapKey::kColumnsPerKey), first[key]};
}

std::uint8_t Layout::find_key(char label) const {
    for (std::uint8_t key = kPunctuationKey; key <= get_last_key(); ++key) {
        if (describe_key(key).label == label) return key;
    }
    return 0;
}

}  // namespace ninekey
