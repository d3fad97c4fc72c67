#include "builder/keymap_layout.hpp"

#include <map>
#include <stdexcept>
#include <tuple>

#include "builder/layout_text.hpp"
#include "core/user/entries.hpp"
#include "formatting/format_text.hpp"

namespace ninekey {
namespace {

constexpr std::size_t kFirstLetterKey = kPunctuationKey + 1;

struct Assignment {
    std::size_t key = 0;
    bool is_listed = false;    ///< The keymap lists the letter, or its base letter.
    bool is_accented = false;  ///< It follows its base letter.
    std::size_t order = 0;     ///< Among the letters that are equal in the other members.
};

/// By lower-case character.
using Assignments = std::map<char16_t, Assignment>;

Assignments assign_letters(const KeymapDefinition& keymap, const Layout& language) {
    Assignments assignments;
    for (std::size_t index = 0; index < keymap.keys.size(); ++index) {
        for (const char16_t character : keymap.letters[index])
            assignments.insert(
                {character, {kFirstLetterKey + index, true, false, assignments.size()}});
    }
    const std::u16string_view letters(&language.characters[language.first[kFirstLetterKey]],
                                      &language.characters[language.first.back()]);
    std::u16string accented;
    std::u16string alphabet;
    for (const char16_t character : letters) {
        if (assignments.contains(character)) continue;
        const auto base = static_cast<char16_t>(find_base_letter(character));
        const bool has_base = base != character && find_base_letter(base) == char32_t{base} &&
                              (assignments.contains(base) || letters.contains(base));
        (has_base ? accented : alphabet) += character;
    }
    std::ranges::sort(alphabet);
    const std::size_t key_count = std::min(keymap.keys.size(), alphabet.size());
    for (std::size_t index = 0; index < alphabet.size(); ++index) {
        assignments[alphabet[index]] = {kFirstLetterKey + index * key_count / alphabet.size(),
                                        false, false, index};
    }
    for (std::size_t index = 0; index < accented.size(); ++index) {
        const Assignment base =
            assignments.at(static_cast<char16_t>(find_base_letter(accented[index])));
        assignments[accented[index]] = {base.key, base.is_listed, true, index};
    }
    return assignments;
}

/// The letters of `language` on each key, in multi-tap order.
std::vector<std::vector<Letter>> group_letters(const KeymapDefinition& keymap,
                                               const Layout& language) {
    const Assignments assignments = assign_letters(keymap, language);
    std::vector<std::vector<Letter>> groups(kFirstLetterKey + keymap.keys.size());
    for (Letter letter = 1; letter < language.first.back(); ++letter) {
        const auto found = assignments.find(language.characters[letter]);
        const bool is_moved = found != assignments.end() && !language.is_punctuation(letter);
        groups[is_moved ? found->second.key : kPunctuationKey].push_back(letter);
    }
    const auto get_assignment = [&](Letter letter) {
        return assignments.at(language.characters[letter]);
    };
    // The language's own script precedes the Latin letters that Hindi or Thai also has.
    const bool is_script_listed = get_assignment(language.first[kFirstLetterKey]).is_listed;
    for (std::vector<Letter>& group : std::span(groups).subspan(kFirstLetterKey)) {
        std::ranges::sort(group, {}, [&](Letter letter) {
            const auto [key, is_listed, is_accented, order] = get_assignment(letter);
            return std::tuple(is_listed != is_script_listed, is_accented, order);
        });
    }
    return groups;
}

}  // namespace

Layout apply_keymap(const KeymapDefinition& keymap, const Layout& language) {
    const std::vector<std::vector<Letter>> groups = group_letters(keymap, language);
    Layout layout = Layout::empty(keymap.keys);
    for (std::uint8_t key = kPunctuationKey; key <= layout.get_last_key(); ++key) {
        bool is_added = true;
        for (const Letter letter : groups[key]) {
            is_added = is_added && layout.add(key, language.characters[letter],
                                              language.characters[letter | kUpper]);
        }
        if (groups[key].empty()) {
            const char16_t own_letter = keymap.letters[key - kFirstLetterKey][0];
            is_added = language.find_letter(own_letter) == 0 &&
                       layout.add(key, own_letter, get_default_capital(own_letter));
        }
        if (!is_added)
            throw std::runtime_error(format_text(
                "the language has no letters for some keys, and key {} cannot be filled; list the "
                "language's letters in the keymap",
                layout.describe_key(key).label));
    }
    layout.add_rules(language);
    layout.finish();
    return layout;
}

}  // namespace ninekey
