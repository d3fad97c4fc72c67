#include "hints.hpp"

#include <array>
#include <initializer_list>
#include <utility>

#include "base/utf8.hpp"
#include "candidates.hpp"
#include "core/text/scripts.hpp"
#include "engine/key_legends.hpp"

namespace ninekey::fcitx5 {
namespace {

using Mode = Session::Mode;

struct KeyHint {
    std::string_view key;
    std::string_view action;
    std::string_view prefix = {};
};

/// Appends to `text`, with a separator.
std::string append_hints(std::string text, std::initializer_list<KeyHint> hints) {
    for (const auto& [key, action, prefix] : hints) {
        if (!text.empty()) text += "  ·  ";
        text.append(prefix).append(key).append(": ").append(action);
    }
    return text;
}

/// Names the side candidates that are not on the selected candidate's page.
std::string append_hidden_sides(std::string text, const Session& session) {
    const std::size_t page_size = get_page_size(session);
    const std::size_t page = session.selected().value_or(0) / page_size;
    for (const Action side : {Action::kLeft, Action::kRight}) {
        const auto index = session.find_side_candidate(side);
        if (!index || *index / page_size == page) continue;
        text = append_hints(
            text, {{side == Action::kLeft ? "←" : "→", session.candidate(*index).text()}});
    }
    return text;
}

std::string format_symbol_hint(const Session& session, const KeyNames& keys) {
    if (session.candidate_count() != 0 && session.candidate(0).kind == Candidate::Kind::kPage)
        return append_hints({}, {{"0–9", "open page"}, {keys.soft, "close"}});
    return append_hints({}, {{"*", "next page"}, {keys.clear, "index"}, {keys.soft, "close"}});
}

std::string format_composing_hint(const Session& session, InputMethod method,
                                  const KeyNames& keys) {
    const KeyHint page = {"← →", "page", keys.hold};
    const KeyHint english = {keys.mode, "English", keys.hold};
    const KeyHint accept = {keys.accept, "accept"};
    if (!session.selected()) {
        if (method == InputMethod::kPinyin)
            return append_hints({}, {{"*", "select"}, {"1", "，。"}, {keys.mode, "English"}});
        if (method == InputMethod::kKana)
            return append_hints({}, {{"↓", "select"}, {keys.mode, "、。"}, english});
        return append_hints({}, {{"↓", "select"}, {keys.mode, "space"}, english});
    }
    if (session.selected() != 0U || session.reading().text.empty()) {
        if (method == InputMethod::kKana && !session.reading().text.empty())
            return append_hints({}, {accept, {"← →", "segment"}, page});
        return append_hints(append_hidden_sides({}, session), {accept, {"↑ ↓", "select"}, page});
    }
    if (method == InputMethod::kPinyin) {
        return append_hints({}, {{"0", "accept"},
                                 {"*", "next"},
                                 {"1", "split"},
                                 {keys.mode, "next syllable"},
                                 {keys.soft, "fix it"}});
    }
    if (method == InputMethod::kKana)
        return append_hints({}, {accept, {"↓", "convert"}, {"*", "゛゜小"}, {"→", "next kana"}});
    return append_hints({},
                        {{keys.mode, "space"}, {"*", ".,?!"}, {keys.soft, "next jamo"}, accept});
}

}  // namespace

KeyNames select_key_names(bool uses_number_pad, const Settings& settings) {
    if (uses_number_pad) return {"/", "+", "-", "Enter", *settings.hold ? "hold " : ". then "};
    const std::string_view hold = *settings.hold ? "hold " : "Green then ";
    if (*settings.number_row) return {"#", ">", "Backspace", "Enter", hold};
    return {"#", "Red", "Clear", "OK", hold};
}

std::string_view get_method_label(InputMethod method) {
    constexpr std::array<std::string_view, 4> kLabels = {"", "中", "あ", "한"};
    return kLabels.at(std::to_underlying(method));
}

std::string_view get_mode_name(Mode mode, InputMethod method) {
    constexpr std::array<std::string_view, 4> kNames = {"", "pinyin", "kana", "Hangul"};
    return mode == Mode::kCompose ? kNames.at(std::to_underlying(method)) : name_of(mode);
}

std::string format_key_legend(Mode mode, InputMethod method, const Layout& layout) {
    constexpr char32_t kFirstIndicCharacter = 0x900;
    // This runs at each key, so other scripts return before anything is formatted.
    if (mode != Mode::kCompose && layout.characters[layout.first[2]] < kFirstIndicCharacter)
        return {};
    std::string legend;
    const auto append_key = [&](std::size_t digit, const std::string& letters) {
        legend += (legend.empty() ? "" : "  ") + std::to_string(digit) + ' ' + letters;
    };
    if (mode == Mode::kCompose && method != InputMethod::kPinyin) {
        for (std::size_t key = 1; key <= 10; ++key)
            append_key(key % 10, format_key_units(method, key % 10));
    } else if (mode != Mode::kSymbols) {
        for (std::size_t key = 1; key <= kLastPhoneKey; ++key) {
            const std::string letters = format_key_letters(layout, key).primary;
            if (utf8::get_first(letters) >= kFirstIndicCharacter) append_key(key, letters);
        }
    }
    return legend;
}

std::string format_hint(const Session& session, InputMethod method, const KeyNames& keys) {
    const Mode mode = session.mode();
    if (mode == Mode::kCompose) return format_composing_hint(session, method, keys);
    if (mode == Mode::kSymbols) return format_symbol_hint(session, keys);
    const std::string name(mode == Mode::kPredict ? "" : name_of(mode));
    if (mode == Mode::kDigits) return append_hints(name, {{keys.mode, "letters"}});
    const bool can_compose = method != InputMethod::kNone;
    const std::string_view first_mode =
        get_mode_name(can_compose ? Mode::kCompose : Mode::kPredict, method);
    if (mode == Mode::kSpell && !can_compose)
        return append_hints(name, {{keys.soft, "next letter"}, {"*", "case"}, {"0", "done"}});
    if (mode >= Mode::kMultiTap) {
        return append_hints(
            name, {{keys.soft, "next letter"}, {"*", "case"}, {keys.mode, first_mode, keys.hold}});
    }
    if (!session.selected() && can_compose && mode != Mode::kCapitals) {
        return append_hints(name,
                            {{"*", "select"},
                             {"1", "punctuation"},
                             {keys.mode, "spell, then " + std::string(first_mode), keys.hold}});
    }
    if (!session.selected()) {
        return append_hints(
            name,
            {{"*", "select"}, {"1", "punctuation"}, {keys.soft, "symbols"}, {keys.mode, "mode"}});
    }
    // A user who has passed the first candidate may be looking for a way to change the list.
    if (session.selected() != 0U) {
        return append_hints(
            append_hidden_sides(name, session),
            {{"↑", "back"}, {keys.soft, "lock letter"}, {keys.soft, "forget", keys.hold}});
    }
    if (session.candidate_count() != 0 &&
        is_unspaced(utf8::get_last(session.candidate(0).text()))) {
        return append_hints(name, {{"*", "next"},
                                   {keys.accept, "accept"},
                                   {"0", "space"},
                                   {keys.mode, "spell", keys.hold}});
    }
    return append_hints(name, {{"*", "next"},
                               {"0", "space"},
                               {keys.accept, "no space"},
                               {keys.mode, "spell", keys.hold}});
}

std::string format_preview_hint(const KeyNames& keys) {
    return append_hints(
        {}, {{"*", "change word"}, {keys.clear, "erase"}, {"← →", "by word", keys.hold}});
}

std::string format_long_press_hint(const KeyNames& keys) {
    return append_hints("long press", {{"*", "symbols"},
                                       {keys.mode, "spell"},
                                       {keys.soft, "forget"},
                                       {keys.clear, "erase word"},
                                       {keys.accept, "↵"}});
}

std::string format_arrow_hint() {
    return append_hints({}, {{"4", "←"}, {"6", "→"}, {"8", "↑"}, {"2", "↓"}});
}

std::string format_forget_notice(Session::WordChange change, Mode mode, const KeyNames& keys) {
    using Kind = Session::WordChange::Kind;
    const auto [kind, word] = change;
    if (kind == Kind::kNone) return {};
    const std::string quoted = "“" + std::string(word) + "”";
    if (kind == Kind::kUnblocked) return "Unblocked " + quoted;
    if (mode == Mode::kCompose) {
        if (kind == Kind::kForgotten) return "Forgot " + quoted;
        return "Blocked " + quoted + ". To undo: ninekey user unblock " + std::string(word);
    }
    const std::string hold(keys.hold);
    const std::string spell = ". To undo: " + hold + std::string(keys.mode) + ", spell it, ";
    if (kind == Kind::kForgotten) return "Forgot " + quoted + spell + "press 0";
    return "Blocked " + quoted + spell + hold + std::string(keys.soft);
}

}  // namespace ninekey::fcitx5
