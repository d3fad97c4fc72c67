#include "core/text/layout.hpp"

namespace ninekey {

Layout Layout::empty(std::span<const KeymapKey> letter_keys) {
    Layout layout{};
    layout.first.fill(1);
    layout.keys.fill(kPunctuationKey);
    layout.characters.fill(u'?');
    if (letter_keys.empty()) return layout;
    layout.first[0] = static_cast<Letter>(kPunctuationKey + letter_keys.size());
    layout.keymap = {};
    layout.keymap[kPunctuationKey] = {'1', 0, 0, 1};
    std::copy(letter_keys.begin(), letter_keys.end(), &layout.keymap[kPunctuationKey + 1]);
    return layout;
}

bool Layout::add(std::uint8_t key, char16_t lower, char16_t upper) {
    const Letter letter = first.back();
    if (letter == kUpper) return false;
    std::fill(first.begin() + std::min(key, kLastPhoneKey) + 1, first.end(), letter + 1);
    for (std::size_t later = key + 1U; has_keymap() && later <= get_last_key() + 1U; ++later)
        keymap[later].start = first.back();
    keys[letter] = key;
    characters[letter] = lower;
    characters[letter | kUpper] = upper;
    for (const Letter variant : {letter, static_cast<Letter>(letter | kUpper)}) {
        if (Letter& slot = index[find_slot(characters[variant])]; slot == 0) slot = variant;
    }
    return true;
}

bool Layout::add_elision(const Spelling& word) {
    Letter* const end = std::find(elisions.data(), &elisions.back(), 0);
    if (word.size > &elisions.back() - end) return false;
    if (!is_elision(word)) std::copy(word.begin(), word.end(), end);
    return true;
}

void Layout::add_rules(const Layout& language) {
    if (joiner == 0 && language.joiner != 0)
        joiner = fold_case(find_letter(language, language.joiner));
    if (final_letter == 0 && language.final_letter != 0) {
        final_letter = find_letter(language, static_cast<Letter>(language.final_letter));
        final_form = language.final_form;
    }
    for (Letter letter = 1; letter < language.first.back(); ++letter) {
        if (const Letter same = find_letter(language, letter); same != 0)
            roles[fold_case(same)] |= language.roles[letter];
    }
    language.for_each_elision([&](const Spelling& word) {
        const Spelling same = fold_case(spell(language, word));
        if (!same.empty() && same.back() == joiner) add_elision(same);
    });
}

void Layout::finish() {
    for (std::size_t pair = 0; !has_keymap() && pair < narrow_bases.size(); ++pair) {
        narrow_bases[pair] = static_cast<std::uint16_t>(get_narrow_base(pair / 16) |
                                                        get_narrow_base(pair % 16) << 8);
    }
}

}  // namespace ninekey
