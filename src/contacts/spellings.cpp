#include "contacts/spellings.hpp"

#include <algorithm>
#include <array>

#include "base/ascii.hpp"
#include "contacts/keystrokes.hpp"
#include "contacts/scripts.hpp"
#include "ninekey/keypad.hpp"
#include "unicode/letters.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

/// The first this many kKeyZeroOrTwo of a name take either key independently; later ones repeat.
constexpr unsigned kAmbiguousKeyCount = 3;

struct SpellingOptions {
    std::string_view reading = {};  ///< one alternative
    bool expands_ligatures = false;
    bool splits_camel_case = false;
    bool uses_native_keys = false;
    bool uses_cheonjiin = false;
    unsigned key_two_mask = 0;  ///< Bit n is set if the nth kKeyZeroOrTwo is key 2.
};

/// Empty unless `character` is a letter that is also spelled with two.
std::string_view expand_ligature(char32_t character) {
    constexpr std::u32string_view kLetters = U"ßẞæÆœŒþÞ";
    constexpr std::array<std::string_view, 4> kPairs = {"ss", "ae", "oe", "th"};
    const std::size_t index = kLetters.find(character);
    return index == std::u32string_view::npos ? "" : kPairs[index / 2];
}

bool is_upper(char32_t character) {
    return character < 0x80 ? is_ascii_upper(character) : to_lower(character) != character;
}

bool is_lower(char32_t character) {
    return character < 0x80 ? is_ascii_lower(character)
                            : key_of(character) >= '2' && !is_upper(character);
}

/// True for the T of "CityTaxi" and of "NYCTaxi".
bool starts_camel_word(char32_t previous, char32_t character, std::string_view rest) {
    if (!is_upper(character)) return false;
    return is_lower(previous) ||
           (is_upper(previous) && !rest.empty() && is_lower(consume_character(rest)));
}

/// `key`, here and below, is `key_of(character)`.
constexpr bool is_word_character(char32_t character, char key) {
    return key >= '2' || character == '0' || character == '1';
}

constexpr char encode_separator(char32_t character, char key) {
    const bool is_space =
        key == '0' || (character >= 0x80 && get_category(character) == Category::kSpace);
    return static_cast<char>((is_space ? 0 : 1) | keystroke::kSeparator);
}

constexpr char encode_key(char key, bool is_in_word, bool is_letter) {
    const int start_flags = keystroke::kStartsWord | (is_letter ? keystroke::kStartsWithLetter : 0);
    return static_cast<char>((key - '0') | (is_in_word ? 0 : start_flags));
}

constexpr char encode_character(char32_t character, char key, bool is_in_word) {
    return is_word_character(character, key) ? encode_key(key, is_in_word, character > '9')
                                             : encode_separator(character, key);
}

/// As `spell_simple_text`, without a branch on the text. Returns false unless `text` is ASCII and
/// each capital letter starts a word.
bool spell_ascii_text(std::string_view text, char* bits) {
    constexpr int kRejected = 0x80;  // also set in each byte outside ASCII
    constexpr int kStartFlags = keystroke::kStartsWord | keystroke::kStartsWithLetter;
    struct Entry {
        std::uint8_t bits;       // at the start of a word, with kRejected for a capital letter
        std::uint8_t next_mask;  // the bits that the next entry keeps
    };
    static constexpr auto kEntries = [] {
        std::array<Entry, 0x80> entries{};
        for (char32_t character = 0; character < entries.size(); ++character) {
            const char key = kAsciiKeys[character];
            entries[character] = {
                static_cast<std::uint8_t>(encode_character(character, key, false) |
                                          (is_ascii_upper(character) ? kRejected : 0)),
                static_cast<std::uint8_t>(is_word_character(character, key) ? ~kStartFlags
                                                                            : ~kRejected)};
        }
        return entries;
    }();
    int mask = ~kRejected;
    int all_bits = 0;
    for (const char character : text) {
        const auto byte = static_cast<std::uint8_t>(character);
        const Entry& entry = kEntries[byte % kEntries.size()];
        const int stroke = entry.bits & mask;
        *bits++ = static_cast<char>(stroke);
        all_bits |= stroke | byte;
        mask = entry.next_mask;
    }
    return (all_bits & kRejected) == 0;
}

struct NameProperties {
    explicit NameProperties(std::string_view text) {
        for (char32_t previous = ' '; !text.empty();) {
            const char32_t character = consume_character(text);
            has_camel_case = has_camel_case || starts_camel_word(previous, character, text);
            if (character < 0x80 || key_of(character) != kNoKey) previous = character;
            if (character < 0x80) continue;
            has_ligature = has_ligature || !expand_ligature(character).empty();
            const Script script = get_script(character);
            romanized_count += script != Script::kOther ? 1 : 0;
            has_hangul = has_hangul || script == Script::kHangul;
            has_native_keys = has_native_keys || !get_native_keys(character, false).empty();
        }
    }

    bool has_camel_case = false;
    bool has_ligature = false;
    bool has_hangul = false;
    bool has_native_keys = false;
    std::size_t romanized_count = 0;
};

class Speller {
public:
    Speller(const NameProperties& properties, const SpellingOptions& options)
        : options_(options),
          // A reading with fewer fields than romanized code points covers only the Han ones.
          reads_only_han_(static_cast<std::size_t>(
                              std::count(options.reading.begin(), options.reading.end(), ' ')) +
                              1 <
                          properties.romanized_count) {}

    Keystrokes spell(std::string_view text) && {
        keystrokes_.reserve(text.size());
        for (char32_t previous = ' '; !text.empty();) {
            std::string_view cluster = text;
            const char32_t character = consume_composed(text);
            cluster.remove_suffix(text.size());
            range_ = {range_.end, range_.end + count_characters(cluster)};
            if (options_.splits_camel_case && starts_camel_word(previous, character, text))
                is_in_word_ = false;
            previous = character;
            if (character < 0x80 || !add_romanized(cluster)) add_character(character);
        }
        return std::move(keystrokes_);
    }

private:
    void add_key(char digit, bool is_letter = true) {
        if (digit == kKeyZeroOrTwo) {
            const unsigned bit = ambiguous_count_++ % kAmbiguousKeyCount;
            digit = (options_.key_two_mask >> bit & 1) != 0 ? '2' : '0';
        }
        keystrokes_.push_back({encode_key(digit, is_in_word_, is_letter), range_});
        is_in_word_ = true;
    }

    void add_letters(std::string_view letters) {
        for (const char key : keys_of(letters)) add_key(key);
    }

    void add_character(char32_t character) {
        const char key = key_of(character);
        if (options_.expands_ligatures && !expand_ligature(character).empty()) {
            add_letters(expand_ligature(character));
        } else if (is_word_character(character, key)) {
            add_key(key, character > '9');
        } else if (key != kNoKey) {
            keystrokes_.push_back({encode_separator(character, key), range_});
            is_in_word_ = false;
        }
    }

    /// Returns false if no code point of `cluster` has a reading or a native key.
    bool add_romanized(std::string_view cluster) {
        bool is_added = false;
        while (!cluster.empty()) {
            const char32_t character = consume_character(cluster);
            const Script script = get_script(character);
            if (script == Script::kOther) continue;
            const bool has_field = script == Script::kHan || !reads_only_han_;
            const std::string_view field = has_field ? consume_field(options_.reading) : "";
            if (options_.uses_native_keys && script != Script::kHan) {
                const std::string keys = get_native_keys(character, options_.uses_cheonjiin);
                for (const char key : keys) add_key(key);
                // Half-width voicing marks are letters with no key, and must not split the word.
                is_added = is_added || !keys.empty() || script == Script::kKana;
            } else if (!field.empty()) {
                add_field(field, script == Script::kHan || script == Script::kHangul);
                is_added = true;
            }
        }
        return is_added;
    }

    void add_field(std::string_view field, bool is_word) {
        if (field == "-") {
            for (std::size_t index = field_offset_; index < keystrokes_.size(); ++index)
                keystrokes_[index].source_range.end = range_.end;
            return;
        }
        // A romanized name is typed with spaces that its own script omits.
        if (is_word && !keystrokes_.empty() &&
            (keystrokes_.back().bits & keystroke::kSeparator) == 0)
            keystrokes_.push_back({keystroke::kSeparator, {}});
        field_offset_ = keystrokes_.size();
        is_in_word_ = is_in_word_ && !is_word;
        add_letters(field);
        is_in_word_ = is_in_word_ && !is_word;
    }

    SpellingOptions options_;
    bool reads_only_han_;
    Keystrokes keystrokes_;
    Highlight::Range range_ = {0, 0};
    std::size_t field_offset_ = 0;  ///< in `keystrokes_`, of the last field of the reading
    unsigned ambiguous_count_ = 0;
    bool is_in_word_ = false;
};

}  // namespace

std::vector<Keystrokes> list_spellings(std::string_view text, std::string_view reading) {
    const NameProperties properties(text);
    std::vector<Keystrokes> spellings;
    const auto add_spelling = [&](const SpellingOptions& options) {
        Keystrokes keystrokes = Speller(properties, options).spell(text);
        const auto is_duplicate = [&](const Keystrokes& other) {
            return std::equal(
                keystrokes.begin(), keystrokes.end(), other.begin(), other.end(),
                [](const Keystroke& a, const Keystroke& b) { return a.bits == b.bits; });
        };
        if (std::none_of(spellings.begin(), spellings.end(), is_duplicate))
            spellings.push_back(std::move(keystrokes));
    };
    const std::string_view first_reading = reading.substr(0, reading.find('/'));
    for (std::size_t begin = 0; begin <= reading.size();) {
        const std::size_t end = std::min(reading.find('/', begin), reading.size());
        add_spelling({.reading = reading.substr(begin, end - begin)});
        begin = end + 1;
    }
    if (properties.has_ligature)
        add_spelling({.reading = first_reading, .expands_ligatures = true});
    if (properties.has_camel_case)
        add_spelling({.reading = first_reading, .splits_camel_case = true});
    if (!properties.has_native_keys) return spellings;
    for (unsigned mask = 0; mask < (properties.has_hangul ? 1U << kAmbiguousKeyCount : 1); ++mask)
        add_spelling({.reading = first_reading, .uses_native_keys = true, .key_two_mask = mask});
    if (properties.has_hangul)
        add_spelling({.reading = first_reading, .uses_native_keys = true, .uses_cheonjiin = true});
    return spellings;
}

char* spell_simple_text(std::string_view text, char* bits) {
    if (spell_ascii_text(text, bits)) return bits + text.size();
    bool is_in_word = false;
    for (char32_t previous = ' '; !text.empty();) {
        const char32_t character = consume_character(text);
        const char key = character < 0x80 ? kAsciiKeys[character] : key_of(character);
        if (character >= 0x80 && (key == kNoKey || get_script(character) != Script::kOther ||
                                  !expand_ligature(character).empty()))
            return nullptr;
        if (previous != ' ' && starts_camel_word(previous, character, text)) return nullptr;
        *bits++ = encode_character(character, key, is_in_word);
        is_in_word = is_word_character(character, key);
        previous = character;
    }
    return bits;
}

}  // namespace ninekey
