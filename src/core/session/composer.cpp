#include "core/session/composer.hpp"

#include <algorithm>
#include <array>

#include "core/conversion/pinyin.hpp"
#include "core/text/hangul.hpp"

namespace ninekey {
namespace {

namespace pinyin = conversion::pinyin;
using View = std::u16string_view;

constexpr std::array<View, 10> kKanaKeys = {
    u"あいうえおぁぃぅぇぉ", u"かきくけこ", u"さしすせそ",   u"たちつてとっ", u"なにぬねの",
    u"はひふへほ",           u"まみむめも", u"やゆよゃゅょ", u"らりるれろ",   u"わをんゎー"};
constexpr std::array<View, 10> kHangulKeys = {u"ㅣ",     u"ㆍ",     u"ㅡ",     u"ㄱㅋㄲ", u"ㄴㄹ",
                                              u"ㄷㅌㄸ", u"ㅂㅍㅃ", u"ㅅㅎㅆ", u"ㅈㅊㅉ", u"ㅇㅁ"};

/// Each cycle repeats its first kana at its end.
constexpr View kKanaForms =
    u"あぁあいぃいうぅゔうえぇえおぉおかがかきぎきくぐくけげけこごこさざさしじしすずすせぜせそぞそ"
    u"ただたちぢちつっづつてでてとどとはばぱはひびぴひふぶぷふへべぺへほぼぽほやゃやゆゅゆよょよ"
    u"わゎわ";

}  // namespace

View get_key_units(InputMethod method, KeyId key) {
    return (method == InputMethod::kKana ? kKanaKeys
                                         : kHangulKeys)[static_cast<std::size_t>(key) - 1];
}

char16_t get_next_form(char16_t kana) {
    const std::size_t index = kKanaForms.find(kana);
    return index == View::npos ? kana : kKanaForms[index + 1];
}

bool Composer::press_key(InputMethod method, KeyId key, bool is_tapping) {
    if (method == InputMethod::kPinyin) {
        const auto digit = static_cast<char16_t>(u'0' + static_cast<unsigned>(key));
        units_.push_back(digit == u'1' ? Converter::kSyllableSeparator : digit);
        return false;
    }
    const View cycle = get_key_units(method, key);
    const std::size_t index = is_tapping && !empty() ? cycle.find(units_.back()) : View::npos;
    if (index != View::npos) {
        units_[units_.size() - 1] = cycle[(index + 1) % cycle.size()];
    } else if (cycle[0] == hangul::kDot && units().ends_with(u"ㆍㆍ")) {
        erase_last();  // No vowel has three dots.
    } else {
        units_.push_back(cycle[0]);
    }
    return cycle.size() > 1;
}

bool Composer::cycle_kana_form() {
    if (empty() || get_next_form(units_.back()) == units_.back()) return false;
    units_[units_.size() - 1] = get_next_form(units_.back());
    return true;
}

std::size_t Composer::find_unfixed_offset() const {
    return std::min(units().find_first_of(u"23456789"), units_.size());
}

void Composer::fix_syllable(std::string_view letters) {
    char16_t* const end = std::copy(letters.begin(), letters.end(), &units_[find_unfixed_offset()]);
    if (end != units_.end() && *end == Converter::kSyllableSeparator) return;
    units_.push_back(Converter::kSyllableSeparator);
    std::rotate(end, units_.end() - 1, units_.end());
}

void Composer::remove_prefix(std::size_t count) {
    std::move(units_.begin() + count, units_.end(), units_.begin());
    units_.truncate(units_.size() - count);
}

void Composer::erase_last() {
    units_.truncate(units_.size() - 1);
    // A fixed syllable requires its separator.
    for (std::size_t index = units_.size(); index > 0 && pinyin::is_letter(units_[index - 1]);
         --index)
        units_[index - 1] = pinyin::get_digit(units_[index - 1]);
}

}  // namespace ninekey
