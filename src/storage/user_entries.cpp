#include "storage/user_entries.hpp"

#include <cstdint>

#include "core/text/alphabets.hpp"
#include "core/text/scripts.hpp"
#include "core/text/word_identity.hpp"
#include "core/user/entries.hpp"
#include "core/user/user_history.hpp"
#include "formatting/format_text.hpp"
#include "ninekey/text_error.hpp"
#include "unicode/properties.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

/// `name` is the argument's name in an error message.
std::string normalize_line(std::string_view text, std::string_view name, std::size_t max_size) {
    std::string visible;
    for (std::string_view remaining = text; !remaining.empty();) {
        const char* const begin = remaining.data();
        const char32_t character = consume_character(remaining);
        if (is_control(character) || character == 0x2028 || character == 0x2029) {
            throw TextError(begin,
                            format_text("the {} has the control character U+{:04X}; expected "
                                        "one line with no tabs",
                                        name, std::uint32_t{character}));
        }
        if (!is_invisible_control(character)) visible.append(begin, remaining.data());
    }
    std::string normalized = normalize_nfc(trim(visible));
    if (normalized.empty()) throw TextError(text.data(), format_text("the {} is empty", name));
    if (normalized.size() > max_size) {
        throw TextError(text.data(), format_text("the {} '{:.40}' has {} bytes; the limit is {}",
                                                 name, normalized, normalized.size(), max_size));
    }
    return normalized;
}

[[noreturn]] void throw_capacity_error(std::string_view text) {
    throw TextError(text.data(), format_text("cannot store '{:.100}': the limit of 52,500 added "
                                             "and blocked words, or 5 MB of their text, is reached",
                                             text));
}

}  // namespace

std::string normalize_entry_text(std::string_view text) {
    return normalize_line(text, "text", kMaxEntryBytes);
}

std::string normalize_shortcut(std::string_view shortcut) {
    std::string normalized = normalize_line(shortcut, "shortcut", kMaxShortcutBytes);
    if (!is_shortcut(normalized))
        throw TextError(shortcut.data(), format_text("the shortcut '{}' has a space", normalized));
    return normalized;
}

bool has_reading(UserModel model, std::string_view record) {
    const Alphabets& alphabets = model.memory().words().alphabets();
    // The pack's conversion section, which gives such a reading, is not loaded here.
    const EntryRecord parts(record);
    if (is_converted_word(parts.shortcut.empty() ? parts.text : parts.shortcut)) return true;
    return alphabets.spell(record) || !read_entry(alphabets, record).spelling.empty();
}

void store_entry(UserModel model, Change::Kind kind, std::string_view text) {
    if (!model.apply({kind, normalize_entry_text(text)})) throw_capacity_error(text);
}

void store_shortcut(UserModel model, std::string_view text, std::string_view shortcut) {
    const std::string record =
        normalize_entry_text(text) + kShortcutSeparator + normalize_shortcut(shortcut);
    if (!model.apply({Change::Kind::kAddShortcut, record})) throw_capacity_error(text);
}

}  // namespace ninekey
