// Reads the Japanese and Korean readings in Unicode's Unihan_Readings.txt. Thread-safe.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ninekey {

struct CharacterReading {
    std::string character;
    std::string reading;

    bool operator==(const CharacterReading&) const = default;
};

// These omit compatibility ideographs, characters outside the Basic Multilingual Plane, and
// readings that they cannot convert. They throw TextError if `unihan` is malformed.

/// Returns each kanji's on readings in hiragana, or its kun readings if it has none.
[[nodiscard]] std::vector<CharacterReading> parse_kanji_readings(std::string_view unihan);

/// Returns each Hanja's readings as Hangul syllables.
[[nodiscard]] std::vector<CharacterReading> parse_hanja_readings(std::string_view unihan);

}  // namespace ninekey
