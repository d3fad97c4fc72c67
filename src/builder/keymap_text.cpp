#include "builder/keymap_text.hpp"

#include <cmath>
#include <filesystem>
#include <set>

#include "base/ascii.hpp"
#include "builder/layout_text.hpp"
#include "builder/number_field.hpp"
#include "engine/pack_discovery.hpp"
#include "formatting/format_text.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

/// The limit of rows and of columns, which allows all keys in one line.
constexpr std::uint8_t kMaxPosition = 26;

std::uint8_t parse_column(std::string_view field) {
    double column = 0;
    const char* const end = std::from_chars(field.begin(), field.end(), column).ptr;
    const double units = column * KeymapKey::kColumnsPerKey;
    if (end != field.end() || !(column >= 1 && column <= kMaxPosition) ||
        units != std::floor(units))
        throw TextError(field.data(), format_text("column '{}' is not a multiple of 0.25 in 1..{}",
                                                  field, kMaxPosition));
    return static_cast<std::uint8_t>(units);
}

/// Appends the letters to the last key of `keymap`.
void read_letters(std::string_view field, KeymapDefinition& keymap) {
    const std::string text = normalize_nfc(field);
    for (std::string_view remaining = text; !remaining.empty();) {
        const char32_t character = to_lower(consume_character(remaining));
        const Category category = get_category(character);
        if (character <= ' ' || category == Category::kSpace || is_bidi_formatting(character))
            continue;
        if (character > 0xFFFF || (category != Category::kLetter && category != Category::kMark))
            throw TextError(field.data(),
                            format_text("U+{:04X} is not a letter below U+10000; punctuation stays "
                                        "on key 1",
                                        std::uint32_t{character}));
        const auto letter = static_cast<char16_t>(character);
        for (std::size_t index = 0; index < keymap.keys.size(); ++index) {
            if (keymap.letters[index].contains(letter))
                throw TextError(field.data(),
                                format_text("{} is already on key {}", encode_utf8(letter),
                                            keymap.keys[index].label));
        }
        keymap.letters.back() += letter;
    }
    if (keymap.letters.back().empty())
        throw TextError(field.data(),
                        format_text("key {} has no letters", keymap.keys.back().label));
}

void read_key(std::string_view line, KeymapDefinition& keymap) {
    const std::string_view label = consume_field(line);
    if (label.size() != 1 || !is_ascii_lower(label[0]))
        throw TextError(label.data(),
                        format_text("label '{}' is not one of a to z; a line is a key's label, "
                                    "row, column and letters, as in `q 1 1 qw`",
                                    label));
    const auto row = parse_number<std::uint8_t>(consume_field(line), "row", 1, kMaxPosition);
    const KeymapKey key = {label[0], row, parse_column(consume_field(line)), 0};
    for (const KeymapKey& other : keymap.keys) {
        if (other.label == key.label)
            throw TextError(label.data(), format_text("there is already a key {}", label));
        if (other.row == key.row && std::abs(other.column - key.column) < KeymapKey::kColumnsPerKey)
            throw TextError(label.data(), format_text("key {} overlaps key {}; their columns must "
                                                      "differ by at least 1",
                                                      label, other.label));
    }
    keymap.keys.push_back(key);
    keymap.letters.emplace_back();
    read_letters(line, keymap);
}

}  // namespace

KeymapDefinition read_keymap(std::string_view text) {
    check_text(text);
    KeymapDefinition keymap;
    for_each_line(text, [&](std::string_view line) {
        if (!trim(line).starts_with('#')) read_key(trim(line), keymap);
    });
    if (keymap.keys.size() < KeymapKey::kMinLetterKeyCount)
        throw TextError(text.end(), format_text("the keymap has {} of the {} keys that it needs",
                                                keymap.keys.size(), KeymapKey::kMinLetterKeyCount));
    return keymap;
}

KeymapDefinition load_keymap(const std::string& name_or_path) {
    namespace fs = std::filesystem;
    const fs::path directory = InstalledLanguages::get_shared_directory() / "keymaps";
    std::error_code ignored;
    std::set<std::string> names;
    for (const fs::path& path : fs::directory_iterator(directory, ignored))
        names.insert(path.stem());
    const bool is_shipped = names.contains(name_or_path);
    if (!is_shipped && name_or_path != "-" && !fs::exists(name_or_path, ignored)) {
        std::string message = format_text("keymap '{}' is not a file, or one of:", name_or_path);
        for (const std::string& name : names) (message += ' ') += name;
        throw std::runtime_error(message);
    }
    KeymapDefinition keymap;
    Input(is_shipped ? (directory / (name_or_path + ".txt")).string() : name_or_path)
        .read([&](std::string_view text) { keymap = read_keymap(text); });
    return keymap;
}

std::string write_keymap(const Layout& layout) {
    std::string text;
    for (std::size_t key = kPunctuationKey + 1; key <= layout.get_last_key(); ++key) {
        const KeymapKey description = layout.describe_key(key);
        std::string letters;
        for (const char16_t character : layout.get_characters(key))
            append_uncomposed(letters, character);
        text += format_text("{} {} {} {}\n", description.label, description.row,
                            description.column / double{KeymapKey::kColumnsPerKey}, letters);
    }
    return text;
}

}  // namespace ninekey
