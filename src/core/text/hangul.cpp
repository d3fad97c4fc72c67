#include "core/text/hangul.hpp"

#include <algorithm>
#include <array>

namespace ninekey::hangul {
namespace {

using View = std::u16string_view;

// These three are in the order of Unicode's composition formula.
constexpr View kInitials = u"ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ";
constexpr View kFinals = u"ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ";
constexpr std::array<View, 21> kVowelStrokes = {
    u"ㅣㆍ",     u"ㅣㆍㅣ",     u"ㅣㆍㆍ",   u"ㅣㆍㆍㅣ",   u"ㆍㅣ",   u"ㆍㅣㅣ", u"ㆍㆍㅣ",
    u"ㆍㆍㅣㅣ", u"ㆍㅡ",       u"ㆍㅡㅣㆍ", u"ㆍㅡㅣㆍㅣ", u"ㆍㅡㅣ", u"ㆍㆍㅡ", u"ㅡㆍ",
    u"ㅡㆍㆍㅣ", u"ㅡㆍㆍㅣㅣ", u"ㅡㆍㅣ",   u"ㅡㆍㆍ",     u"ㅡ",     u"ㅡㅣ",   u"ㅣ"};
constexpr char16_t kFirstVowel = u'ㅏ';
constexpr char16_t kFirstSyllable = u'가';
constexpr std::size_t kFinalCount = kFinals.size() + 1;

constexpr View kClusters = u"ㄳㄵㄶㄺㄻㄼㄽㄾㄿㅀㅄ";
constexpr View kClusterParts = u"ㄱㅅㄴㅈㄴㅎㄹㄱㄹㅁㄹㅂㄹㅅㄹㅌㄹㅍㄹㅎㅂㅅ";

bool starts_with_stroke(View units) {
    return !units.empty() &&
           (units[0] == kVerticalStroke || units[0] == kDot || units[0] == kHorizontalStroke);
}

void visit_jamo(char16_t jamo, FunctionRef<void(char16_t)> visit) {
    View units(&jamo, 1);
    if (const std::size_t index = kClusters.find(jamo); index != View::npos)
        units = {&kClusterParts[2 * index], 2};
    if (jamo >= kFirstVowel && jamo != kDot) units = kVowelStrokes[jamo - std::size_t{kFirstVowel}];
    for (const char16_t unit : units) visit(unit);
}

/// Removes the longest vowel that starts `units`, and returns its index; `npos` if there is none.
std::size_t consume_vowel(View& units) {
    std::size_t vowel = View::npos;
    if (!starts_with_stroke(units)) return vowel;
    std::size_t length = 0;
    for (std::size_t index = 0; index < kVowelStrokes.size(); ++index) {
        if (kVowelStrokes[index].size() <= length || !units.starts_with(kVowelStrokes[index]))
            continue;
        vowel = index;
        length = kVowelStrokes[index].size();
    }
    units.remove_prefix(length);
    return vowel;
}

/// Removes a final consonant or cluster, and returns its index from 1; 0 if there is none.
std::size_t consume_final(View& units) {
    for (std::size_t length = std::min<std::size_t>(units.size(), 2); length > 0; --length) {
        View rest = units;
        rest.remove_prefix(length);
        char16_t jamo = length == 1 ? units[0] : u'\0';
        for (std::size_t index = 0; length == 2 && index < kClusters.size(); ++index) {
            if (units.starts_with(View(&kClusterParts[2 * index], 2))) jamo = kClusters[index];
        }
        if (starts_with_stroke(rest) || !kFinals.contains(jamo)) continue;
        units = rest;
        return kFinals.find(jamo) + 1;
    }
    return 0;
}

}  // namespace

void for_each_unit(char32_t character, FunctionRef<void(char16_t)> visit) {
    if (!is_hangul(character)) return;
    if (character < char32_t{kFirstSyllable})
        return visit_jamo(static_cast<char16_t>(character), visit);
    const std::size_t index = character - char32_t{kFirstSyllable};
    visit(kInitials[index / kFinalCount / kVowelStrokes.size()]);
    visit_jamo(static_cast<char16_t>(kFirstVowel + index / kFinalCount % kVowelStrokes.size()),
               visit);
    if (index % kFinalCount != 0) visit_jamo(kFinals[index % kFinalCount - 1], visit);
}

char16_t consume_character(View& units) {
    const char16_t first = units[0];
    if (const std::size_t vowel = consume_vowel(units); vowel != View::npos)
        return static_cast<char16_t>(kFirstVowel + vowel);
    units.remove_prefix(1);
    if (!is_hangul(first)) return first;
    const std::size_t initial = kInitials.find(first);
    const std::size_t vowel = initial != View::npos ? consume_vowel(units) : View::npos;
    if (vowel == View::npos) return first;
    return static_cast<char16_t>(kFirstSyllable +
                                 (initial * kVowelStrokes.size() + vowel) * kFinalCount +
                                 consume_final(units));
}

}  // namespace ninekey::hangul
