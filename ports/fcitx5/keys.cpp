#include "keys.hpp"

#include <string_view>

namespace ninekey::fcitx5 {
namespace {

/// XF86Numeric0, which remotes send. The other digits, star and pound follow it.
constexpr std::uint32_t kRemoteZero = 0x10081200;
constexpr std::uint32_t kRemoteOk = 0x10081160;      // XF86OK
constexpr std::uint32_t kRemoteSelect = 0x1008FFA0;  // XF86Select
constexpr std::uint32_t kRemoteClear = 0x1008FF55;   // XF86Clear

char find_key(std::string_view keys, std::uint32_t first_symbol, std::uint32_t symbol) {
    return symbol - first_symbol < keys.size() ? keys[symbol - first_symbol] : '\0';
}

char get_navigation_label(const fcitx::Key& key) {
    if (key.states().test(fcitx::KeyState::Shift)) return 0;
    switch (static_cast<std::uint32_t>(key.sym())) {
        case FcitxKey_Left:
        case FcitxKey_KP_Left:
            return '[';
        case FcitxKey_Right:
        case FcitxKey_KP_Right:
            return ']';
        case FcitxKey_Return:
        case FcitxKey_KP_Enter:
        case kRemoteSelect:
        case kRemoteOk:
            return '=';
        default:
            return 0;
    }
}

}  // namespace

bool is_shortcut(const fcitx::Key& key) {
    return key.states().testAny(
        fcitx::KeyStates(fcitx::KeyState::SimpleMask).unset(fcitx::KeyState::Shift));
}

bool is_modifier(const fcitx::Key& key) {
    return key.isModifier() || key.sym() == FcitxKey_Num_Lock || key.sym() == FcitxKey_Caps_Lock ||
           key.sym() == FcitxKey_ISO_Level3_Shift;
}

char get_keypad_label(const fcitx::Key& key, const Settings& settings) {
    if (is_shortcut(key)) return 0;
    const std::uint32_t symbol = key.sym();
    switch (symbol) {
        case FcitxKey_KP_Multiply:
            return '*';
        case FcitxKey_KP_Divide:
            return '#';
        case FcitxKey_KP_Add:
        case FcitxKey_Red:
            return '>';
        case FcitxKey_KP_Subtract:
        case FcitxKey_Clear:
        case kRemoteClear:
            return '<';
        case FcitxKey_KP_Decimal:
        case FcitxKey_KP_Separator:
            return *settings.hold ? kArrowModifier : kHoldPrefix;
        case FcitxKey_Green:
            return kHoldPrefix;
        case FcitxKey_asterisk:
        case FcitxKey_numbersign:
        case FcitxKey_greater:
            return *settings.number_row ? static_cast<char>(symbol) : '\0';
        default:
            break;
    }
    if (const char label = get_navigation_label(key); label != 0) return label;
    const std::string_view number_pad_keys =
        *settings.top_row == TopRow::k123 ? "0789456123" : "0123456789";
    if (const char digit = find_key(number_pad_keys, FcitxKey_KP_0, symbol); digit != 0)
        return digit;
    if (const char remote = find_key("0123456789*#", kRemoteZero, symbol); remote != 0)
        return remote;
    return *settings.number_row ? find_key("0123456789", FcitxKey_0, symbol) : '\0';
}

std::optional<fcitx::Key> find_printed_arrow(const fcitx::Key& key) {
    switch (key.sym()) {
        case FcitxKey_KP_2:
            return fcitx::Key(FcitxKey_Down);
        case FcitxKey_KP_4:
            return fcitx::Key(FcitxKey_Left);
        case FcitxKey_KP_6:
            return fcitx::Key(FcitxKey_Right);
        case FcitxKey_KP_8:
            return fcitx::Key(FcitxKey_Up);
        default:
            return std::nullopt;
    }
}

bool is_on_number_pad(const fcitx::Key& key) {
    return key.sym() >= FcitxKey_KP_Space && key.sym() <= FcitxKey_KP_Equal;
}

std::string get_typed_text(const fcitx::Key& key) {
    std::string text = is_shortcut(key) ? "" : fcitx::Key::keySymToUTF8(key.sym());
    const bool is_control =
        text.empty() || static_cast<unsigned char>(text[0]) < ' ' || text == "\x7F";
    return is_control ? "" : text;
}

KeyEffect get_key_effect(const fcitx::Key& key) {
    switch (key.sym()) {
        case FcitxKey_BackSpace:
            return is_shortcut(key) ? KeyEffect::kDelete : KeyEffect::kBackspace;
        case FcitxKey_Delete:
        case FcitxKey_KP_Delete:
            return KeyEffect::kDelete;
        case FcitxKey_Insert:
            return KeyEffect::kReplace;
        case FcitxKey_Return:
        case FcitxKey_KP_Enter:
            return KeyEffect::kEnter;
        case FcitxKey_Left:
        case FcitxKey_KP_Left:
        case FcitxKey_Right:
        case FcitxKey_KP_Right:
            return key.states().test(fcitx::KeyState::Shift) ? KeyEffect::kOther : KeyEffect::kMove;
        default:
            break;
    }
    if (!get_typed_text(key).empty()) return KeyEffect::kInsert;
    if (!key.states().test(fcitx::KeyState::Ctrl)) return KeyEffect::kOther;
    // Fcitx5 normalizes the letter of a shortcut to upper case.
    const std::string letter = fcitx::Key::keySymToUTF8(key.sym());
    if (letter == "A") return KeyEffect::kSelectAll;
    if (letter == "X") return KeyEffect::kDelete;
    // Paste, undo, redo, and the Emacs-style deletions.
    const bool may_replace = letter.size() == 1 && std::string_view("VZYDHKUW").contains(letter);
    return may_replace ? KeyEffect::kReplace : KeyEffect::kOther;
}

}  // namespace ninekey::fcitx5
