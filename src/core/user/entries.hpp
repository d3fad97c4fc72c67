// The user's entries: texts that are not words of the layout, such as an address, a phrase or a
// foreign name. Keys select an entry's reading, and its text is committed. Thread-safe; nothing
// allocates.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/text/alphabets.hpp"
#include "core/text/spelling.hpp"
#include "core/text/word_identity.hpp"

namespace ninekey {

/// The maximum size of an entry's text.
inline constexpr std::size_t kMaxEntryBytes = 220;
inline constexpr std::size_t kMaxShortcutBytes = 34;
/// The word table stores a shortcut as one record: the text, this separator, and the shortcut.
inline constexpr char kShortcutSeparator = '\t';
static_assert(kMaxEntryBytes + 1 + kMaxShortcutBytes == kMaxRecordBytes);

/// As unicode::get_base_letter, and also for the Latin letters that have no decomposition.
[[nodiscard]] char32_t find_base_letter(char32_t character);

/// Views of a record of the word table.
struct EntryRecord {
    explicit EntryRecord(std::string_view record);

    std::string_view text;
    std::string_view shortcut;  ///< empty if the record has none
};

/// Whether `text` is 1 to kMaxEntryBytes of UTF-8, with no control character, line separator or
/// bidirectional formatting character, and with no space at either end.
[[nodiscard]] bool is_entry_text(std::string_view text);

/// The same for 1 to kMaxShortcutBytes with no space.
[[nodiscard]] bool is_shortcut(std::string_view shortcut);

/// Whether `record` is a valid text and a valid shortcut, joined by kShortcutSeparator.
[[nodiscard]] bool is_shortcut_record(std::string_view record);

struct Reading {
    enum class Kind : std::uint8_t {
        kLiteral,   ///< The spelling is the text, which is an ordinary word.
        kWhole,     ///< It has a letter for each character of the text.
        kPrefix,    ///< It covers only the start of the text, which is offered as a completion.
        kShortcut,  ///< It covers the whole shortcut.
    };

    Spelling spelling;  ///< empty if the keypad cannot select the record
    Kind kind = Kind::kLiteral;
};

/// A letter that the layout lacks is read as its base letter, a digit as the first letter of its
/// key, and a symbol as the first character of key 1. The reading ends at a space, a digit whose
/// key has no letters, a letter of another script, or kMaxWordLength. It is empty if `record` is
/// invalid, if a shortcut cannot be read whole, or if it would have only key 1, which belongs to
/// punctuation.
[[nodiscard]] Reading read_entry(const Alphabets& alphabets, std::string_view record);

}  // namespace ninekey
