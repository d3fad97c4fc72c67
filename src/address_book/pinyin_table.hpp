// ICU's pinyin for each Han character. pinyin_generator.cpp writes the definitions at build time,
// because ICU takes 100 ms to compile its Han-Latin rules. Thread-safe.
#pragma once

#include <cstdint>
#include <span>

namespace ninekey {

struct PinyinEntry {
    char32_t character;
    std::uint16_t reading_offset;
    std::uint16_t surname_reading_offset;
};

/// Sorted by `character`. A character without a reading has no entry.
[[nodiscard]] std::span<const PinyinEntry> get_pinyin_entries();

/// The null-terminated UTF-8 syllable at an offset of a PinyinEntry, in static storage.
[[nodiscard]] const char* get_pinyin_syllable(std::uint16_t offset);

}  // namespace ninekey
