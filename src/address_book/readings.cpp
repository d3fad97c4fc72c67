#include "address_book/readings.hpp"

#include <unicode/translit.h>

#include <algorithm>
#include <map>
#include <memory>
#include <ranges>
#include <set>
#include <stdexcept>
#include <unordered_map>

#include "address_book/pinyin_table.hpp"
#include "address_book/reading_rules.hpp"
#include "contacts/scripts.hpp"
#include "ninekey/keypad.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

using Readings = std::vector<std::string>;

/// A Han character, a Hangul syllable, or a word of another script.
struct Token {
    Script script;
    char32_t first_character;
    std::string text;
    Readings surname_readings;
};

/// Compiles `rules` on first use, which takes milliseconds.
std::string transliterate(std::string_view text, std::string_view rules) {
    static std::map<std::string_view, std::unique_ptr<icu::Transliterator>> transliterators;
    auto& transliterator = transliterators[rules];
    if (!transliterator) {
        UErrorCode status = U_ZERO_ERROR;
        UParseError position{};
        transliterator.reset(icu::Transliterator::createFromRules(
            "", icu::UnicodeString::fromUTF8(rules), UTRANS_FORWARD, position, status));
        if (U_FAILURE(status) != 0) {
            throw std::runtime_error("ICU cannot compile the transliteration rules '" +
                                     std::string(rules) + "': " + u_errorName(status));
        }
    }
    icu::UnicodeString unicode = icu::UnicodeString::fromUTF8(text);
    transliterator->transliterate(unicode);
    std::string result;
    return unicode.toUTF8String(result);
}

/// Keeps the letters that have a key. The result is a field of `Contact::Name::reading`.
std::string make_field(std::string_view romanized) {
    std::string field;
    while (!romanized.empty()) {
        const std::string_view before = romanized;
        if (key_of(consume_composed(romanized)) >= '2')
            field += before.substr(0, before.size() - romanized.size());
    }
    return field.empty() ? "-" : field;
}

std::string find_pinyin(char32_t character, bool is_surname) {
    const std::span<const PinyinEntry> entries = get_pinyin_entries();
    const auto entry = std::ranges::lower_bound(entries, character, {}, &PinyinEntry::character);
    if (entry == entries.end() || entry->character != character) return make_field("");
    return make_field(
        get_pinyin_syllable(is_surname ? entry->surname_reading_offset : entry->reading_offset));
}

/// ICU's romanization, and then each conventional respelling of it.
const Readings& romanize(const Token& token) {
    static std::unordered_map<std::string, Readings> cache;
    Readings& readings = cache[token.text];
    if (!readings.empty()) return readings;
    if (token.script == Script::kHan) return readings = {find_pinyin(token.first_character, false)};
    const ReadingRules rules = get_reading_rules(token.first_character);
    for (const std::string_view step : rules.steps)
        readings.push_back(transliterate(readings.empty() ? token.text : readings.back(), step));
    // Duplicates stay, so that an index selects the same conventions for every word of a name.
    for (const std::string_view convention : rules.conventions) {
        for (const std::size_t index : std::views::iota(1UZ, readings.size()))
            readings.push_back(transliterate(readings[index], convention));
    }
    for (std::string& reading : readings) reading = make_field(reading);
    return readings;
}

/// Sets the readings of the tokens of the longest surname that `text` starts with.
void read_surname(std::string_view text, std::span<Token> tokens) {
    for (const Surname& surname : get_surnames()) {
        const std::size_t length = count_characters(surname.text);
        if (!text.starts_with(surname.text) || length > tokens.size()) continue;
        std::size_t index = 0;
        for (std::string_view fields = surname.readings; !fields.empty(); ++index)
            tokens[index % length].surname_readings.emplace_back(consume_field(fields));
        return;
    }
}

std::vector<Token> split_tokens(std::string_view name) {
    std::vector<Token> tokens;
    // A surname may be any word: each is a token's index and the name from there on.
    std::vector<std::pair<std::size_t, std::string_view>> word_starts;
    for (Script previous = Script::kOther; !name.empty();) {
        const std::string_view remaining = name;
        const char32_t character = consume_character(name);
        const Script script = get_script(character);
        const bool is_syllabic = script == Script::kHan || script == Script::kHangul;
        if (is_syllabic && script != previous) word_starts.emplace_back(tokens.size(), remaining);
        if (script != Script::kOther) {
            if (is_syllabic || script != previous) tokens.emplace_back(script, character);
            tokens.back().text += remaining.substr(0, remaining.size() - name.size());
        }
        previous = script;
    }
    for (const auto& [index, remaining] : word_starts) {
        read_surname(remaining, std::span(tokens).subspan(index));
        if (Token& token = tokens[index]; token.script == Script::kHan)
            token.surname_readings.push_back(find_pinyin(token.first_character, true));
    }
    return tokens;
}

/// A token takes its surname reading at `surname_index` if it has one, and else its romanization at
/// `style_index`, or its last.
std::string join_fields(const std::vector<Token>& tokens, std::size_t surname_index,
                        std::size_t style_index) {
    std::string reading;
    for (const Token& token : tokens) {
        const Readings& readings = romanize(token);
        if (!reading.empty()) reading += ' ';
        reading += surname_index < token.surname_readings.size()
                       ? token.surname_readings[surname_index]
                       : readings[std::min(style_index, readings.size() - 1)];
        for (std::size_t count = count_characters(token.text); count > 1; --count) reading += " -";
    }
    return reading;
}

}  // namespace

void add_readings(Contact& contact) {
    for (Contact::Name& name : contact.names) {
        const std::vector<Token> tokens = split_tokens(name.text);
        std::size_t surname_count = 0;
        std::size_t style_count = 0;
        for (const Token& token : tokens) {
            surname_count = std::max(surname_count, token.surname_readings.size());
            style_count = std::max(style_count, romanize(token).size());
        }
        Readings readings;
        std::set<std::string> added_keys;
        for (std::size_t surname = 0; surname <= surname_count; ++surname) {
            for (std::size_t style = 0; style < style_count; ++style) {
                std::string reading = join_fields(tokens, surname, style);
                if (added_keys.insert(keys_of(reading)).second)
                    readings.push_back(std::move(reading));
            }
        }
        name.reading = readings | std::views::join_with('/') | std::ranges::to<std::string>();
    }
}

}  // namespace ninekey
