#include "builder/conversion/unihan.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

#include "formatting/format_text.hpp"
#include "ninekey/text_error.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

/// Calls `visit(character, value)` for each value of the property `name`.
template <class Visit>
void for_each_value(std::string_view unihan, std::string_view name, Visit visit) {
    for_each_line(unihan, [&](std::string_view line) {
        if (!line.starts_with("U+")) return;
        const std::string_view digits = consume_field(line).substr(2);
        if (consume_field(line) != name) return;
        std::uint32_t code_point = 0;
        std::from_chars(digits.begin(), digits.end(), code_point, 16);
        if (!is_chinese(code_point))
            throw TextError(digits.data(), format_text("'U+{}' is not an ideograph", digits));
        if (code_point >= 0xF900) return;
        std::array<char, 3> bytes{};
        const std::string character(bytes.data(),
                                    utf8::encode(static_cast<char16_t>(code_point), bytes.data()));
        check_text(line);
        while (!line.empty()) visit(character, consume_field(line));
    });
}

/// A consonant in Hepburn romanization, and its kana with each of the vowels AIUEO.
struct KanaRow {
    std::string_view consonant;
    std::array<std::string_view, 5> kana;
};
constexpr auto kKanaRows = std::to_array<KanaRow>({
    {"", {"あ", "い", "う", "え", "お"}},
    {"K", {"か", "き", "く", "け", "こ"}},
    {"G", {"が", "ぎ", "ぐ", "げ", "ご"}},
    {"S", {"さ", "し", "す", "せ", "そ"}},
    {"Z", {"ざ", "じ", "ず", "ぜ", "ぞ"}},
    {"T", {"た", "ち", "つ", "て", "と"}},
    {"D", {"だ", "ぢ", "づ", "で", "ど"}},
    {"N", {"な", "に", "ぬ", "ね", "の"}},
    {"H", {"は", "ひ", "ふ", "へ", "ほ"}},
    {"B", {"ば", "び", "ぶ", "べ", "ぼ"}},
    {"P", {"ぱ", "ぴ", "ぷ", "ぺ", "ぽ"}},
    {"M", {"ま", "み", "む", "め", "も"}},
    {"R", {"ら", "り", "る", "れ", "ろ"}},
    {"W", {"わ", "い", "う", "え", "お"}},
    {"Y", {"や", "", "ゆ", "え", "よ"}},
    {"F", {"", "", "ふ", "", ""}},
    {"TS", {"", "", "つ", "", ""}},
    {"SH", {"しゃ", "し", "しゅ", "", "しょ"}},
    {"J", {"じゃ", "じ", "じゅ", "", "じょ"}},
    {"CH", {"ちゃ", "ち", "ちゅ", "", "ちょ"}},
});
constexpr std::string_view kVowels = "AIUEO";
constexpr std::array<std::string_view, 5> kPalatalKana = {"ゃ", "", "ゅ", "", "ょ"};

/// Returns an empty string if `consonant` and `kVowels[vowel_index]` form no syllable.
std::string convert_syllable(std::string_view consonant, std::size_t vowel_index) {
    // KYA is KI with a small YA.
    const bool is_palatal = consonant.size() > 1 && consonant.ends_with('Y');
    if (is_palatal) consonant.remove_suffix(1);
    const auto* row = std::ranges::find(kKanaRows, consonant, &KanaRow::consonant);
    if (row == kKanaRows.end()) return {};
    if (!is_palatal) return std::string(row->kana[vowel_index]);
    if (row->kana[1].empty() || kPalatalKana[vowel_index].empty()) return {};
    return format_text("{}{}", row->kana[1], kPalatalKana[vowel_index]);
}

/// Returns an empty string if `romaji` is not Hepburn romanization in capitals.
std::string convert_romaji(std::string_view romaji) {
    std::string hiragana;
    while (!romaji.empty()) {
        const std::size_t vowel_offset = romaji.find_first_of(kVowels);
        const std::string syllable = vowel_offset < romaji.size()
                                         ? convert_syllable(romaji.substr(0, vowel_offset),
                                                            kVowels.find(romaji[vowel_offset]))
                                         : "";
        if (syllable.empty() && !romaji.starts_with('N')) return {};
        hiragana += syllable.empty() ? "ん" : syllable;
        romaji.remove_prefix(syllable.empty() ? 1 : vowel_offset + 1);
    }
    return hiragana;
}

}  // namespace

std::vector<CharacterReading> parse_kanji_readings(std::string_view unihan) {
    std::vector<CharacterReading> readings;
    std::set<std::string> covered_characters;
    // A kun reading here includes the inflected ending, so 学 has MANABU.
    for (const std::string_view name : {"kJapaneseOn", "kJapaneseKun"}) {
        for (const CharacterReading& entry : readings) covered_characters.insert(entry.character);
        for_each_value(unihan, name, [&](const std::string& character, std::string_view romaji) {
            if (covered_characters.contains(character)) return;
            if (std::string reading = convert_romaji(romaji); !reading.empty())
                readings.push_back({character, std::move(reading)});
        });
    }
    return readings;
}

std::vector<CharacterReading> parse_hanja_readings(std::string_view unihan) {
    std::vector<CharacterReading> readings;
    for_each_value(unihan, "kHangul", [&](const std::string& character, std::string_view value) {
        // The sources of the reading follow a colon.
        readings.push_back({character, std::string(value.substr(0, value.find(':')))});
    });
    return readings;
}

}  // namespace ninekey
