// The letter table of the standard keypad, and the ASCII lookup table derived from it.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "base/ascii.hpp"

namespace ninekey {

/// The letters of keys 2 to 9 in alphabetical order, one row per script. An accented letter is
/// listed only if its key or its sort order differs from that of its base letter.
inline constexpr std::array<std::array<std::u32string_view, 8>, 5> kLetters = {{
    {U"aæbc", U"dđðeəf", U"ghħıi", U"jklł", U"mnŋoøœ", U"pqrsß", U"tŧuv", U"wxyzþ"},
    {U"αβγ", U"δεζ", U"ηθι", U"κλμ", U"νξο", U"πρσς", U"τυφ", U"χψω"},
    {U"абвгґ", U"дђѓеєжзѕ", U"иіїйјклљ", U"мнњоп", U"рстћќуў", U"фхцчџ", U"шщъы", U"ьэюя"},
    {U"דהו", U"אבג", U"מםנן", U"יכךל", U"זחט", U"רשת", U"צץק", U"סעפף"},
    {U"بپتةث", U"اأإآىؤئء", U"سشصض", U"دذرزژ", U"جچحخ", U"نهويی", U"فقكکگلم", U"طظعغ"},
}};

/// The key of each ASCII character.
alignas(16) inline constexpr std::array<char, 128> kAsciiKeys = [] {
    std::array<char, 128> keys{};
    keys.fill('1');
    keys[' '] = '0';
    for (std::size_t digit = '0'; digit <= '9'; ++digit) keys[digit] = static_cast<char>(digit);
    for (std::size_t key = 0; key < 8; ++key) {
        for (const char32_t letter : kLetters[0][key]) {
            if (is_ascii_lower(letter))
                keys[letter] = keys[to_ascii_upper(letter)] = static_cast<char>('2' + key);
        }
    }
    return keys;
}();

}  // namespace ninekey
