#include "core/user/entries.hpp"

#include <algorithm>
#include <optional>

#include "base/utf8.hpp"
#include "core/text/layout.hpp"
#include "core/text/tokenizer.hpp"
#include "core/text/unicode.hpp"

namespace ninekey {
namespace {

bool is_printable(char32_t character) {
    return character >= ' ' && !is_invisible_control(character) && character != 0x2028 &&
           character != 0x2029;
}

/// Combining accents, joiners and variation selectors belong to the preceding character.
bool is_modifier(char32_t character) {
    return (character >= 0x300 && character < 0x370) || character == 0x200C ||
           character == 0x200D || (character >= 0xFE00 && character < 0xFE10);
}

std::optional<Spelling> spell_character(const Alphabets& alphabets, char32_t character) {
    if (character > 0xFFFF) return std::nullopt;
    std::array<char, 3> bytes{};
    const char* const end = utf8::encode(static_cast<char16_t>(character), bytes.data());
    return alphabets.spell(make_string_view(bytes.data(), end));
}

/// Returns one letter, or `nullopt` if the reading ends before `character`.
std::optional<Spelling> read_character(const Alphabets& alphabets, char32_t character) {
    const Layout& layout = alphabets.front();
    const bool is_digit_key = layout.has_keymap() && character >= '2' && character <= '9';
    if (character == ' ' || character == '0' || is_digit_key) return std::nullopt;
    if (character >= '1' && character <= '9') return Spelling{{layout.first[character - '0']}, 1};
    if (const auto letter = spell_character(alphabets, character)) return letter;
    if (!is_in_word(layout, character)) return Spelling{{layout.get_first_punctuation()}, 1};
    return spell_character(alphabets, find_base_letter(character));
}

Reading read_text(const Alphabets& alphabets, std::string_view text) {
    Reading reading = {.spelling = {}, .kind = Reading::Kind::kWhole};
    while (!text.empty()) {
        const char32_t character = utf8::consume(text);
        if (is_modifier(character)) continue;
        const auto letter = read_character(alphabets, character);
        if (!letter || reading.spelling.full()) {
            reading.kind = Reading::Kind::kPrefix;
            break;
        }
        reading.spelling = reading.spelling + *letter;
    }
    const auto is_punctuation = [&](Letter letter) {
        return alphabets.front().is_punctuation(letter);
    };
    return std::all_of(reading.spelling.begin(), reading.spelling.end(), is_punctuation) ? Reading()
                                                                                         : reading;
}

}  // namespace

char32_t find_base_letter(char32_t character) {
    constexpr std::u32string_view kLetters = U"æðđħıłŋøœßþŧə";
    constexpr std::u32string_view kBaseLetters = U"addhilnoostte";
    static_assert(kLetters.size() == kBaseLetters.size());
    const char32_t base = unicode::get_base_letter(character);
    const std::size_t index = kLetters.find(unicode::fold_case(base));
    return index != std::u32string_view::npos ? kBaseLetters[index] : base;
}

EntryRecord::EntryRecord(std::string_view record) : text(record) {
    const std::size_t offset = record.find(kShortcutSeparator);
    if (offset == std::string_view::npos) return;
    text.remove_suffix(record.size() - offset);
    shortcut = record;
    shortcut.remove_prefix(offset + 1);
}

bool is_entry_text(std::string_view text) {
    if (text.empty() || text.size() > kMaxEntryBytes || text.front() == ' ' || text.back() == ' ')
        return false;
    while (!text.empty()) {
        if (!is_printable(utf8::try_consume(text).value_or(0))) return false;
    }
    return true;
}

bool is_shortcut(std::string_view shortcut) {
    return shortcut.size() <= kMaxShortcutBytes && is_word(shortcut) && is_entry_text(shortcut);
}

bool is_shortcut_record(std::string_view record) {
    const EntryRecord parts(record);
    return is_entry_text(parts.text) && is_shortcut(parts.shortcut);
}

Reading read_entry(const Alphabets& alphabets, std::string_view record) {
    if (is_entry_text(record)) return read_text(alphabets, record);
    if (!is_shortcut_record(record)) return {};
    const Reading reading = read_text(alphabets, EntryRecord(record).shortcut);
    if (reading.kind != Reading::Kind::kWhole) return {};
    return {reading.spelling, Reading::Kind::kShortcut};
}

}  // namespace ninekey
