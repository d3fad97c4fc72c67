#include "keypad_view.hpp"

#include <algorithm>

#include "core/pack/pack_view.hpp"

namespace ninekey::phone {
namespace {

constexpr std::string_view kKeys = "123456789*0#";
constexpr std::string_view kSymbolKeys = "1234567890";
constexpr std::string_view kSpaceLegend = "space";
constexpr int kMaxKeyWidth = 15;
constexpr int kFrameWidth = 4;
constexpr int kDigitWidth = 2;

char16_t get_first_letter(const Layout& layout) {
    return layout.characters[layout.first[2]];
}

/// Whether `letters` fit in the two rows of a key.
bool fits_on_key(std::string_view letters, int key_width) {
    const int row_width = key_width - kFrameWidth;
    letters.remove_prefix(wrap_text(letters, row_width - kDigitWidth).front().size());
    return get_display_width(letters) <= row_width;
}

}  // namespace

KeypadView::KeypadView(Packs packs, InputMethod method) : method_(method) {
    const Layout& layout = *PackView(packs[0]).layout;
    const auto other = std::ranges::find_if(packs, [&](const Pack& pack) {
        return get_first_letter(*PackView(pack).layout) != get_first_letter(layout);
    });
    letters_[0] = {std::string(kSpaceLegend)};
    for (std::size_t key = 1; key < letters_.size(); ++key) {
        letters_[key] = format_key_letters(layout, key);
        if (key == kPunctuationKey) continue;
        auto& [primary, secondary] = letters_[key];
        if (other != packs.end())
            secondary = format_key_letters(*PackView(*other).layout, key).primary;
        while (key_width_ < kMaxKeyWidth && !fits_on_key(primary, key_width_)) ++key_width_;
    }
}

KeyLegend KeypadView::get_legend(char key, const Session* session) const {
    if (session == nullptr)
        return key < '2' ? KeyLegend() : letters_[static_cast<std::size_t>(key - '0')];
    if (session->mode() == Session::Mode::kCompose) return get_composing_legend(key, *session);
    if (session->mode() == Session::Mode::kSymbols) {
        if (key < '0') return {key == '*' ? "more" : "close"};
        return {};
    }
    if (key < '0') return {key == '*' ? "next" : "mode"};
    return letters_[static_cast<std::size_t>(key - '0')];
}

KeyLegend KeypadView::get_composing_legend(char key, const Session& session) const {
    const bool has_reading = !session.reading().text.empty();
    const bool has_predictions = !session.selected() && session.candidate_count() != 0;
    if (key == '*' && (has_predictions || method_ == InputMethod::kPinyin)) return {"next"};
    const auto digit = static_cast<std::size_t>(key - '0');
    if (method_ != InputMethod::kPinyin && key >= '0') return {format_key_units(method_, digit)};
    if (method_ == InputMethod::kKana)
        return key == '*' ? KeyLegend{"゛゜", "小"} : KeyLegend{"、。"};
    if (method_ == InputMethod::kHangul) return {std::string(key == '*' ? ".,?!" : kSpaceLegend)};
    switch (key) {
        case '1':
            return {has_reading ? "split" : "，。"};
        case '0':
            return {std::string(has_reading ? "take" : kSpaceLegend)};
        case '#':
            return {has_reading ? "syll." : "ABC"};
        default:
            return {letters_[digit].primary};
    }
}

void KeypadView::draw(Area area, char32_t pressed_key, const Session* session) const {
    constexpr int kKeyHeight = kHeight / 4;
    const bool has_symbols = session != nullptr && session->mode() == Session::Mode::kSymbols;
    for (int index = 0; const char key : kKeys) {
        const KeyLegend legend = get_legend(key, session);
        const bool is_pressed = static_cast<char32_t>(key) == pressed_key ||
                                (pressed_key == ' ' && legend.primary == kSpaceLegend);
        const Area key_area = Area{area.top + index / 3 * kKeyHeight,
                                   area.left + index % 3 * key_width_, kKeyHeight, key_width_}
                                  .draw_frame({}, is_pressed ? Style::kBold : Style::kDim);
        ++index;
        const std::string_view first_row =
            wrap_text(legend.primary, key_area.width - kDigitWidth).front();
        key_area.get_writer(0)
            .write({&key, 1}, is_pressed ? Style::kSelected : Style::kBold)
            .write(" ")
            .write(first_row);
        // Letters continue in the second row, but punctuation is only a sample.
        const std::string overflow = key == '1' ? "" : legend.primary.substr(first_row.size());
        if (overflow.empty()) {
            key_area.get_writer(1, kDigitWidth).write(legend.secondary, Style::kDim);
        } else {
            key_area.get_writer(1).write(overflow);
        }
        // A page's sample needs the width of the second row.
        if (has_symbols && kSymbolKeys.find(key) < session->candidate_count())
            key_area.get_writer(1).write(
                make_visible(session->candidate(kSymbolKeys.find(key)).text()));
    }
}

}  // namespace ninekey::phone
