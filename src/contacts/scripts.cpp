#include "contacts/scripts.hpp"

#include <array>
#include <string_view>

#include "unicode/strings.hpp"

namespace ninekey {
namespace {

struct ScriptRange {
    char32_t first;
    char32_t last;
    Script script;
};

constexpr char32_t kFirstSyllable = U'가';
constexpr char32_t kLastSyllable = U'힣';

constexpr std::array<ScriptRange, 10> kScriptRanges = {{
    {0x0531, 0x0587, Script::kArmenian},
    {0x0900, 0x0D7F, Script::kIndic},
    {0x0D80, 0x0DFF, Script::kSinhala},
    {0x0E00, 0x0E7F, Script::kThai},
    {0x10A0, 0x10FF, Script::kGeorgian},
    {0x1C90, 0x1CBF, Script::kGeorgian},
    {0x3041, 0x30FF, Script::kKana},
    {U'ㄱ', U'ㅣ', Script::kHangul},
    {kFirstSyllable, kLastSyllable, Script::kHangul},
    {0xFF66, 0xFF9F, Script::kKana},
}};

/// The characters of keys 0 to 9.
using NativeKeypad = std::array<std::u32string_view, 10>;

constexpr NativeKeypad kKanaKeypad = {
    U"わをんゎゐゑーﾜｦﾝｰ",  U"あいうえおぁぃぅぇぉｱｲｳｴｵｧｨｩｪｫ",
    U"かきくけこゕゖｶｷｸｹｺ", U"さしすせそｻｼｽｾｿ",
    U"たちつてとっﾀﾁﾂﾃﾄｯ",  U"なにぬねのﾅﾆﾇﾈﾉ",
    U"はひふへほﾊﾋﾌﾍﾎ",     U"まみむめもﾏﾐﾑﾒﾓ",
    U"やゆよゃゅょﾔﾕﾖｬｭｮ",  U"らりるれろﾗﾘﾙﾚﾛ",
};

constexpr NativeKeypad kThaiKeypad = {
    U"",
    U"",
    U"กขฃคฅฆงจฉ",
    U"ชซฌญฎฏฐฑฒณ",
    U"ดตถทธน",
    U"บปผฝพฟ",
    U"ภมยรลว",
    U"ศษสหฬอฮ",
    U"\u0E31\u0E34\u0E35\u0E36\u0E37\u0E38\u0E39\u0E47\u0E48\u0E49\u0E4A\u0E4B\u0E4C",
    U"ะาโไใเแำๅๆฯฤฦ",
};

constexpr NativeKeypad kHindiKeypad = {
    U"",
    U"ऽ\u0903\u093C\u094D",
    U"अआबभचछ\u093E",
    U"दधडढएऐफ\u0945\u0946\u0947\u0948",
    U"गघहइई\u093F\u0940",
    U"जझकखलळऌ\u0962",
    U"मङञणनओऔऑ\u0901\u0902\u0949\u094A\u094B\u094C",
    U"परऋसशष\u0943",
    U"तथटठउऊव\u0941\u0942",
    U"य",
};

// Cheonjiin keys in Unicode's order of jamo: consonants are multi-tap, and vowels are strokes.
constexpr std::u32string_view kInitialJamo = U"ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ";
constexpr std::array<std::string_view, 19> kInitialKeys = {
    "4",   "444", "5", "6",   "666", "55", "00", "7",  "777", "8",
    "888", "0",   "9", "999", "99",  "44", "66", "77", "88"};
constexpr std::array<std::string_view, 21> kVowelKeys = {
    "12",  "121", "122", "1221", "21",    "211", "221", "2211", "23", "2312", "23121",
    "231", "223", "32",  "3221", "32211", "321", "322", "3",    "31", "1"};
constexpr std::array<std::string_view, 28> kFinalKeys = {
    "",     "4",    "444", "48", "5",  "59", "588", "6", "55", "554", "5500", "557", "558", "5566",
    "5577", "5588", "00",  "7",  "78", "8",  "888", "0", "9",  "99",  "44",   "66",  "77",  "88"};

std::string get_hangul_keys(char32_t character, bool uses_cheonjiin) {
    const bool is_syllable = character >= kFirstSyllable;
    const std::size_t index = character - kFirstSyllable;
    const std::size_t initial_index =
        is_syllable ? index / kFinalKeys.size() / kVowelKeys.size() : kInitialJamo.find(character);
    if (initial_index == std::u32string_view::npos) return "";
    std::string keys(kInitialKeys[initial_index]);
    if (!uses_cheonjiin) return {keys[0] == '0' ? kKeyZeroOrTwo : keys[0]};
    if (is_syllable) {
        keys += kVowelKeys[index / kFinalKeys.size() % kVowelKeys.size()];
        keys += kFinalKeys[index % kFinalKeys.size()];
    }
    return keys;
}

std::string find_key(const NativeKeypad& keypad, char32_t character) {
    for (std::size_t key = 0; key < keypad.size(); ++key) {
        if (keypad[key].contains(character)) return {static_cast<char>('0' + key)};
    }
    return "";
}

}  // namespace

Script get_script(char32_t character) {
    if (character < kScriptRanges[0].first) return Script::kOther;
    if (is_chinese(character)) return Script::kHan;
    for (const auto& [first, last, script] : kScriptRanges) {
        if (character < first || character > last) continue;
        const Category category = get_category(character);
        if (category == Category::kLetter || category == Category::kMark) return script;
    }
    return Script::kOther;
}

std::string get_native_keys(char32_t character, bool uses_cheonjiin) {
    switch (get_script(character)) {
        case Script::kHangul:
            return get_hangul_keys(character, uses_cheonjiin);
        case Script::kKana: {
            const char32_t base = get_base_character(character);
            const bool is_katakana = base >= U'ァ' && base <= U'ヶ';
            return find_key(kKanaKeypad, is_katakana ? base - (U'ァ' - U'ぁ') : base);
        }
        case Script::kThai:
            return find_key(kThaiKeypad, character);
        case Script::kIndic:
            return find_key(kHindiKeypad, get_base_character(character));
        default:
            return "";
    }
}

}  // namespace ninekey
