// Case folding for Latin, Greek and Cyrillic in 162 bytes, for targets with no Unicode library.
#pragma once

#include <array>
#include <cstdint>

namespace ninekey {

/// As `unicode::fold_case` for the letters of the shipped layouts. Others may be left unchanged.
[[nodiscard]] inline char32_t fold_case_by_ranges(char32_t character) {
    struct Range {
        std::uint16_t first;
        std::uint16_t last;
        std::int16_t offset;  ///< 1 where upper and lower case alternate
    };
    static constexpr std::array<Range, 27> kRanges = {
        {{0xC0, 0xD6, 32},     {0xD8, 0xDE, 32},    {0x100, 0x12E, 1},   {0x132, 0x136, 1},
         {0x139, 0x147, 1},    {0x14A, 0x176, 1},   {0x179, 0x17D, 1},   {0x1A0, 0x1A0, 1},
         {0x1AF, 0x1AF, 1},    {0x218, 0x21A, 1},   {0x386, 0x386, 38},  {0x388, 0x38A, 37},
         {0x38C, 0x38C, 64},   {0x38E, 0x38F, 63},  {0x391, 0x3A1, 32},  {0x3A3, 0x3AB, 32},
         {0x3C2, 0x3C2, 1},    {0x400, 0x40F, 80},  {0x410, 0x42F, 32},  {0x48A, 0x4BE, 1},
         {0x178, 0x178, -121}, {0x1EA0, 0x1EFE, 1}, {0x190, 0x190, 203}, {0x194, 0x194, 207},
         {0x1E6, 0x1E6, 1},    {0x4D0, 0x4FE, 1},   {0x1E00, 0x1E94, 1}}};
    for (const auto& [first, last, offset] : kRanges) {
        if (character >= first && character <= last &&
            (offset != 1 || (character - first) % 2 == 0))
            return character + static_cast<char32_t>(offset);
    }
    return character == U'ẞ' ? U'ß' : character;
}

}  // namespace ninekey
