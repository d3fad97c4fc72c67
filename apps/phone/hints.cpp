#include "hints.hpp"

#include <array>

#include "base/utf8.hpp"
#include "core/text/scripts.hpp"

namespace ninekey::phone {
namespace {

using enum Session::Mode;

constexpr auto kWordHelp = std::to_array<KeyHelp>({{"Esc", "leave and print"},
                                                   {"Tab", "dialer"},
                                                   {"↑↓", "choose"},
                                                   {"←→", "take, or move"},
                                                   {"Enter", "accept, new line"},
                                                   {"Backspace", "erase"},
                                                   {">", "symbols, lock"},
                                                   {"_", "hold a key:"},
                                                   {"_5", "the digit 5"},
                                                   {"_#", "spell"},
                                                   {"_*", "symbols"},
                                                   {"_>", "forget"},
                                                   {"_←→", "move by words"}});

constexpr auto create_composing_help(std::string_view arrows, std::string_view soft_key) {
    return std::to_array<KeyHelp>({{"Esc", "leave and print"},
                                   {"Tab", "dialer"},
                                   {"↑↓", "choose"},
                                   {"PgUp PgDn", "page"},
                                   {"←→", arrows},
                                   {"Enter", "accept"},
                                   {"Backspace", "erase, undo"},
                                   {">", soft_key},
                                   {"_", "hold a key:"},
                                   {"_5", "the digit 5"},
                                   {"_#", "English"},
                                   {"_*", "symbols"},
                                   {"_>", "forget"}});
}

constexpr auto kPinyinHelp = create_composing_help("take, or move", "fix syllable");
constexpr auto kKanaHelp = create_composing_help("segment, or move", "next kana");
constexpr auto kHangulHelp = create_composing_help("take, or move", "next jamo");

std::string_view get_composing_hint(const TextBuffer& buffer, InputMethod method) {
    const Session& session = buffer.session();
    if (!session.reading().text.empty()) {
        if (method == InputMethod::kPinyin)
            return "0 takes the selection. Wrong pinyin? Select a syllable with #, and fix it: >";
        if (method == InputMethod::kKana)
            return "→ starts another kana on the same key. * makes it voiced or small. ↓ converts.";
        return "> starts another consonant on the same key. ← or → takes the marked word.";
    }
    if (session.selected()) return "↑ and ↓ change the selection. Type on, or press Enter.";
    if (!buffer.text().empty())
        return session.candidate_count() != 0 ? "Type on, or press ↓ for a suggestion." : "";
    if (method == InputMethod::kPinyin)
        return "Press each pinyin letter's key once: 64426 is 你好.";
    if (method == InputMethod::kKana)
        return "Tap a key until its kana shows: 1 is あ, and 11 is い.";
    return "Tap a key until its consonant shows. 1, 2 and 3 are vowel strokes: 412 is 가.";
}

std::string_view get_word_hint(const TextBuffer& buffer, InputMethod method) {
    const Session& session = buffer.session();
    if (session.find_side_candidate(Action::kRight)) {
        return is_unspaced(utf8::get_last(buffer.pending()))
                   ? "Enter ends the word, and 0 adds a space. ← or → takes the marked word."
                   : "← or → takes the marked word. Not your word? Press *, or erase it and "
                     "spell: _#";
    }
    if (session.selected()) return "* changes this word, and digits continue it.";
    if (method != InputMethod::kNone) return "_# spells a word, and _# again leaves English.";
    if (buffer.text().empty()) return "Press each letter's key once: in English, 43556 is Hello.";
    return session.candidate_count() != 0 ? "Type on, or press * for a suggestion." : "";
}

}  // namespace

std::span<const KeyHelp> get_message_help(const Session& session, InputMethod method) {
    if (session.mode() != kCompose) return kWordHelp;
    if (method == InputMethod::kPinyin) return kPinyinHelp;
    return method == InputMethod::kKana ? kKanaHelp : kHangulHelp;
}

std::string_view get_message_hint(const TextBuffer& buffer, Session::Field field,
                                  InputMethod method) {
    const Session::Mode mode = buffer.session().mode();
    if (mode == kCompose) return get_composing_hint(buffer, method);
    if (mode == kSymbols)
        return "Press a digit. * or the arrows turn the page, and Backspace goes back.";
    if (field == Session::Field::kNumber) return "Keys type digits.";
    if (mode == kDigits) return "Keys type digits. # goes back to letters.";
    if (field == Session::Field::kPassword)
        return "Tap a key until its letter shows. * changes its case.";
    if (method != InputMethod::kNone && mode >= kMultiTap)
        return "Tap a key until its letter shows. * changes its case. _# leaves English.";
    if (mode == kSpell)
        return "Tap a key until its letter shows. * changes its case. 0 ends the word.";
    if (mode == kMultiTap)
        return "Tap a key until its letter shows. * changes its case. _# goes back to words.";
    if (mode == kCapitals)
        return method == InputMethod::kNone ? "_# goes back to lower case." : "_# leaves English.";
    return get_word_hint(buffer, method);
}

}  // namespace ninekey::phone
