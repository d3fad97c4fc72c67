#include "address_book/reading_rules.hpp"

#include <array>

namespace ninekey {
namespace {

// clang-format off
constexpr auto kSurnames = std::to_array<Surname>({
    {"万俟", "mo qi"}, {"萬俟", "mo qi"}, {"尉迟", "yu chi"}, {"尉遲", "yu chi"},
    {"单于", "chan yu"}, {"單于", "chan yu"}, {"长孙", "zhang sun"}, {"長孫", "zhang sun"},
    {"澹台", "tan tai"}, {"澹臺", "tan tai"}, {"令狐", "ling hu"}, {"乐正", "yue zheng"},
    {"樂正", "yue zheng"}, {"宰父", "zai fu"}, {"朴", "piao pu"}, {"单", "shan dan"},
    {"單", "shan dan"}, {"曾", "zeng"}, {"解", "xie hai"}, {"仇", "qiu chou"}, {"区", "ou qu"},
    {"區", "ou qu"}, {"查", "zha cha"}, {"乐", "yue le yao"}, {"樂", "yue le yao"},
    {"盖", "ge gai"}, {"蓋", "ge gai"}, {"覃", "qin tan"}, {"缪", "miao mou"},
    {"繆", "miao mou"}, {"翟", "zhai di"}, {"沈", "shen"}, {"秘", "bi mi"}, {"祕", "bi mi"},
    {"种", "chong"}, {"折", "she zhe"}, {"繁", "po"}, {"员", "yun"}, {"員", "yun"},
    {"召", "shao zhao"}, {"隗", "wei kui"}, {"郇", "xun huan"}, {"宓", "mi fu"}, {"乜", "nie"},
    {"能", "nai"}, {"阚", "kan"}, {"闞", "kan"}, {"都", "du"}, {"薄", "bo"}, {"柏", "bai bo"},
    {"卜", "bu"}, {"句", "gou"}, {"黑", "he hei"}, {"车", "che ju"}, {"車", "che ju"},
    {"贲", "ben fei"}, {"賁", "ben fei"}, {"尉", "wei yu"}, {"长", "chang zhang"},
    {"長", "chang zhang"}, {"重", "chong zhong"}, {"藏", "zang"}, {"朝", "chao zhao"},
    {"晟", "cheng sheng"}, {"谌", "chen shen"}, {"諶", "chen shen"}, {"褚", "chu zhu"},
    {"啜", "chuai chuo"}, {"冼", "xian"}, {"洗", "xian"}, {"莘", "shen xin"}, {"宿", "su"},
    {"祭", "zhai ji"}, {"贾", "jia gu"}, {"賈", "jia gu"}, {"蕃", "pi bo fan"},
    {"番", "pan po"}, {"便", "pian bian"}, {"眭", "sui xu"}, {"炅", "gui jiong"},
    {"郗", "xi chi"}, {"万", "wan mo"}, {"萬", "wan mo"}, {"叶", "ye she"}, {"葉", "ye she"},
    {"行", "xing hang"}, {"会", "hui kuai"}, {"會", "hui kuai"}, {"逄", "pang"},
    {"镡", "tan chan xin"}, {"粘", "nian"}, {"牟", "mou mu"}, {"佴", "nai er"},
    {"俟", "qi si"}, {"禅", "shan chan"}, {"禪", "shan chan"}, {"参", "shen can"},
    {"參", "shen can"}, {"乘", "cheng sheng"}, {"传", "chuan zhuan"}, {"傳", "chuan zhuan"},
    {"大", "da tai"}, {"蔚", "yu wei"}, {"於", "yu wu"}, {"调", "tiao diao"},
    {"調", "tiao diao"}, {"呙", "guo wai"}, {"咼", "guo wai"}, {"瞿", "qu ju"},
    {"适", "shi kuo"}, {"率", "shuai lv"}, {"降", "jiang xiang"}, {"校", "xiao jiao"},
    {"渠", "qu ju"}, {"김", "kim"}, {"이", "lee yi rhee"}, {"리", "lee ri"},
    {"박", "park pak"}, {"최", "choi"}, {"정", "jung chung"}, {"강", "kang"}, {"조", "cho"},
    {"윤", "yoon"}, {"장", "chang"}, {"임", "lim"}, {"오", "oh"}, {"서", "suh"}, {"신", "shin"},
    {"권", "kwon"}, {"안", "ahn"}, {"유", "yoo ryu"}, {"류", "ryu yoo"}, {"전", "jun chun"},
    {"고", "ko koh"}, {"문", "moon"}, {"백", "baek paik"}, {"허", "huh hur"},
    {"노", "noh roh"}, {"심", "shim"}, {"곽", "kwak"}, {"성", "sung"}, {"주", "joo chu"},
    {"우", "woo"}, {"구", "koo ku"}, {"나", "nah ra"}, {"엄", "um"}, {"천", "chun"},
    {"방", "pang"}, {"공", "kong"}, {"현", "hyun"}, {"변", "byun"}, {"도", "doh"},
    {"길", "kil"}, {"기", "ki"}, {"금", "keum"},
});
// clang-format on

// ICU drops the Gurmukhi tippi and addak, splits the Malayalam o, and lacks the dead consonants.
constexpr std::string_view kIndicToLatin = R"(
    \u0A70 > \u0A02; \u0A71 ([ਕਗਟਤਨਪਮਲਸ]) > $1 \u0A4D $1;
    ൺ > ണ്; ൻ > ന്; ർ > ര്; ൽ > ല്; ൾ > ള്; ൿ > ക്; ৎ > ত্;
    ::Any-Latin; [eē] ā > o;)";
constexpr std::string_view kIndicDigraphs = R"(
    [śṣ] > sh; ch > chh; cc > ch; c > ch; r\u0325 > ri; ṁh > ngh; nh > ngh; n\u0304 > n;
    m\u0310 > n; ḵẖ > kh; ^jñ > gy; ḻ > zh; ṟṟ > tt; nṟ > nt; ññ > nj; ṅṅ > ng;)";
constexpr std::string_view kFinalSchwaDeletion = R"([^\uFFFF] [^\uFFFF] {a} $ > ;)";
// An inherent vowel between two syllables is silent. Of two in a row, the second is.
constexpr std::string_view kMedialSchwaDeletion = R"(
    $long = [āiīuūeēoō]; $vowel = [a $long]; $consonant = [^ $vowel \uFFFF];
    a } $consonant h? a $consonant+ $long > a;
    $vowel $consonant {a} $consonant+ $vowel > ; $vowel $consonant h {a} $consonant+ $vowel > ;)";
constexpr std::string_view kDoubledVowels = R"(ī } [^\uFFFF] > ee; ū } [^\uFFFF] > oo;)";
constexpr std::string_view kEnglishSpellings =
    R"([^\uFFFF] {v} [^\uFFFF] > w; ph > f; ksh > x; au > ou; i [nṁ] {dar} $ > der;)";
constexpr std::string_view kFinalY = "[iī] $ > y;";

ReadingRules get_indic_rules(char32_t character) {
    const bool is_bengali = character >= 0x0980 && character <= 0x09FF;
    const bool is_tamil = character >= 0x0B80 && character <= 0x0BFF;
    const bool is_other_dravidian = character >= 0x0C00;
    if (is_tamil) {
        // Tamil has one letter for a voiced and a voiceless stop.
        return {{kIndicToLatin,
                 "[śṣ] > sh; ṭc > ksh; cc > ch; ñc > nj; c > s; tt > th; t > th; ḻ > zh; ṟṟ > tr;"
                 "ṉṟ > ndr; ṇṭ > nd; [mṉ] {p} > b;",
                 "$vowel = [aāiīuūeēoō]; ṅ {k} > g; n {th} > d; [$vowel r] {k} $vowel > g;"
                 "$vowel {ṭ} $vowel > d; $vowel {th} $vowel > dh; $vowel {p} $vowel > b;"},
                {"^k > g; ^p > b; ^th > d; ^s } [^hr] > ch;", kDoubledVowels, kFinalY}};
    }
    if (is_other_dravidian) {
        return {{kIndicToLatin, kIndicDigraphs, kFinalSchwaDeletion},
                {"th > th; tt > th; t > th;", "^shr > sr; ksh > x; sh {v} > w; au > ou;",
                 kDoubledVowels, kFinalY}};
    }
    ReadingRules rules = {
        {kIndicToLatin, kIndicDigraphs, kFinalSchwaDeletion, kMedialSchwaDeletion},
        {kDoubledVowels, kEnglishSpellings, kFinalY}};
    if (is_bengali) {
        rules.conventions[1] = "shb > sw; bh $ > v; ^y > j; ph > f; au > ou;";
        rules.conventions.emplace_back("a } [^iu] > o;");
    }
    return rules;
}

}  // namespace

ReadingRules get_reading_rules(char32_t character) {
    switch (get_script(character)) {
        case Script::kHangul:
            return {{"::Hangul-Latin;",
                     "^l > r; [aeiou] {g} $ > k; [aeiou] {b} $ > p; [aeiou] {[ds]} $ > t;",
                     "^yeong > young; eo > u; ^hui > hee; eu > eu; ^u > woo; u } $ > oo; ^g > k;"}};
        case Script::kKana:
            return {{"::NFKC; ::Hiragana-Katakana; ::Katakana-Latin;",
                     "ou > o; oo > o; uu > u; dz > z; dj > j;"}};
        case Script::kIndic:
            return get_indic_rules(character);
        case Script::kSinhala:
            return {{"::si-si_Latn;"}};
        case Script::kThai:
            // The respelling adds the most common unwritten vowel.
            return {{"::Thai-Latin;",
                     R"(::NFD; i\u0323 > ai; ı > ai; ::[[:M:][:Lm:]] Remove;
                       $consonant = [[a-z] - [aeioux]];
                       ^x } [aeiou] > ; ^x > a; x > o; [au] {y} [^aeiou] > i;
                       ^($consonant) } [mn] [^aeiou] > $1 o;)"}};
        case Script::kArmenian:
            return {{"::Lower; ::Armenian-Latin;",
                     "š > sh; č > ch; ž > zh; x > kh; ġ > gh; c > ts; ow > u; ^e > ye; ^o > vo;"}};
        case Script::kGeorgian:
            return {{"::Lower; ::Georgian-Latin;"}};
        default:
            return {};
    }
}

std::span<const Surname> get_surnames() {
    return kSurnames;
}

}  // namespace ninekey
