#include "core/text/layout.hpp"

#include "base/utf8.hpp"

namespace ninekey {
namespace {

/// Greek omits the accent in a word in all caps.
char16_t remove_tonos(char16_t capital) {
    const std::size_t index = std::u16string_view(u"ΆΈΉΊΌΎΏ").find(capital);
    return index == std::u16string_view::npos ? capital : u"ΑΕΗΙΟΥΩ"[index];
}

}  // namespace

bool Layout::is_valid() const {
    if (first[1] != 1 || first.back() > kUpper || joiner >= first[2]) return false;
    if (has_keymap() && !is_keymap_valid()) return false;
    for (std::uint8_t key = 1; key <= get_last_key(); ++key) {
        const Letter end = get_key_start(key + 1U);
        if (get_key_start(key) >= end || end > first.back()) return false;
        for (Letter letter = get_key_start(key); letter < end; ++letter) {
            if (keys[letter] != key) return false;
        }
    }
    const auto is_printable = [](char16_t character) {
        return character > ' ' && (character < 0x7F || character > 0xA0) &&
               (character < 0xD800 || character > 0xDFFF);
    };
    return index.back() == 0 && (final_letter == 0 || is_printable(final_form)) &&
           std::all_of(keys.begin(), keys.end(),
                       [&](auto key) { return key >= 1 && key <= get_last_key(); }) &&
           std::all_of(characters.begin(), characters.end(), is_printable);
}

// At most 254 letters follow a first slot below 256, so a search ends before the table does.
std::size_t Layout::find_slot(char32_t character) const {
    std::size_t slot = character < 128 ? character : 128 + character % 128;
    while (index[slot] != 0 && char32_t{characters[index[slot]]} != character) ++slot;
    return slot;
}

Letter Layout::find_letter(char32_t character) const {
    if (const Letter letter = index[find_slot(character)]; letter != 0) return letter;
    if (character == U'’' || character == U'ʼ') return index[find_slot('\'')];
    return character == char32_t{final_form} ? static_cast<Letter>(final_letter) : 0;
}

Letter Layout::find_letter(const Layout& other, Letter letter) const {
    if (&other == this) return letter;
    if (const Letter same = find_letter(other.characters[letter]); same != 0) return same;
    const Letter lower = find_letter(other.characters[fold_case(letter)]);
    return lower == 0 ? 0 : lower | (letter & kUpper);
}

Spelling Layout::translate(const Layout& other, const Spelling& word) const {
    Spelling translated;
    translated.size = word.size;
    for (std::size_t position = 0; position < word.size; ++position) {
        translated[position] = find_letter(other, word[position]);
        if (translated[position] == 0) return {};
    }
    return translated;
}

bool Layout::is_elision(const Spelling& word) const {
    bool is_found = false;
    for_each_elision(
        [&](const Spelling& elision) { is_found = is_found || elision == fold_case(word); });
    return is_found;
}

Keys Layout::get_keys(const Spelling& spelling) const {
    Keys result;
    result.size = spelling.size;
    for (std::size_t position = 0; position < spelling.size; ++position)
        result[position] = get_key(spelling[position]);
    return result;
}

Spelling Layout::get_first_letters(const Keys& sequence) const {
    Spelling letters;
    for (const std::uint8_t key : sequence) letters.push_back(get_key_start(key));
    return letters;
}

std::optional<Spelling> Layout::spell(std::string_view text) const {
    Spelling spelling;
    while (!text.empty()) {
        const Letter letter = find_letter(utf8::consume(text));
        if (letter == 0 || spelling.full()) return std::nullopt;
        spelling.push_back(letter);
    }
    return spelling.empty() ? std::nullopt : std::optional(spelling);
}

char* Layout::write(const Spelling& spelling, char* output) const {
    for (std::size_t position = 0; position < spelling.size; ++position) {
        const Letter letter = spelling[position];
        if (!kIsSmall && characters[letter] < 0x80 && letter != final_letter) {
            *output++ = static_cast<char>(characters[letter]);
            continue;
        }
        const bool is_final =
            letter == final_letter && letter != 0 && position > 0 &&
            (position + 1 == spelling.size ||
             (is_punctuation(spelling[position + 1]) && spelling[position + 1] != joiner));
        char16_t character = is_final ? final_form : characters[letter];
        if (!kIsSmall && (spelling[0] & spelling[1] & kUpper) != 0)
            character = remove_tonos(character);
        output = utf8::encode(character, output);
    }
    return output;
}

}  // namespace ninekey
