#include "engine/key_moves.hpp"

#include <algorithm>

#include "base/utf8.hpp"
#include "core/pack/pack_view.hpp"
#include "core/session/composition.hpp"
#include "core/text/graphemes.hpp"
#include "core/text/scripts.hpp"
#include "core/text/word_identity.hpp"

namespace ninekey {
namespace {

using Mode = Session::Mode;

constexpr std::string_view kDigits = "0123456789";
/// The keys that pick the items of a symbol page.
constexpr std::string_view kItemKeys = "1234567890";
/// Switching to digits mode and back takes five presses, and saves one for each digit.
constexpr std::size_t kMinDigitRunLength = 6;
constexpr std::size_t kMaxKeywordCount = 3;

/// The presses that move the selection forward by `distance`, in a cycle of `count` candidates.
std::string select_keys(std::size_t distance, std::size_t count, Mode mode) {
    if (distance == 0) return {};
    // When spelling, '*' changes the letter case.
    return mode != Mode::kSpell && distance <= count - distance
               ? std::string(distance, '*')
               : std::string(count - distance, '^');
}

/// A digit needs a long press, unless a keymap has moved the letters off its key.
std::string make_digit_move(const Layout& layout, char digit) {
    return std::string(layout.has_keymap() && digit >= '2' ? "" : "_") + digit;
}

/// Such a text needs no other mode than compose, in which Hangul also has a key for the space.
bool starts_with_converted_word(std::string_view text, bool is_hangul) {
    if (is_hangul && text.starts_with(' ')) text.remove_prefix(1);
    const char32_t character = utf8::get_first(text);
    return is_han_or_kana(character) || hangul::is_hangul(character);
}

}  // namespace

MoveGenerator::MoveGenerator(TrialSession& trial, Packs packs, const UserHistory& user)
    : trial_(trial), packs_(packs.begin(), packs.end()), alphabets_(user.words().alphabets()) {
    if (const Language language = find_composed_language(packs); language < packs.size())
        composing_moves_.emplace(trial, packs[language], user);
    const auto start = trial.save();
    for (const char page : kItemKeys.substr(0, 9)) {
        trial.press_keys(std::string{'>', page});
        for (std::size_t index = 0; index < trial.session().candidate_count(); ++index) {
            symbols_.emplace_back(trial.session().candidate(index).text(),
                                  std::string{page, kItemKeys[index]});
        }
        trial.restore(*start);
    }
}

/// The keys of the letters and punctuation that `text` starts with.
std::string MoveGenerator::get_keys(std::string_view text) const {
    std::string keys;
    while (!text.empty() && keys.size() < kMaxWordLength) {
        const std::string_view before = text;
        utf8::consume(text);
        const auto letter = alphabets_.spell(before.substr(0, before.size() - text.size()));
        if (!letter) break;
        keys += alphabets_.front().get_label(letter->back());
    }
    return keys;
}

/// Adds each way to take a candidate that extends the match. `keys` have been pressed.
void MoveGenerator::add_selections(const std::string& keys, MoveTarget target, Moves& moves) const {
    const Session& session = trial_.session();
    const std::string& committed = trial_.screen().committed;
    if (!target.text.starts_with(committed)) return;
    const std::string_view expected = target.text.substr(committed.size());
    const std::size_t count = session.candidate_count();
    // The first '*' selects the first prediction.
    const std::string first_keys = session.selected() ? keys : keys + '*';
    const std::size_t selected = session.selected().value_or(0);
    for (std::size_t index = 0; index < count; ++index) {
        const Candidate candidate = session.candidate(index);
        std::string_view prefix = candidate.text();
        if (prefix.ends_with("…")) prefix = utf8::drop_last(prefix, 1);
        if (std::string_view text = expected;
            committed.size() + prefix.size() <= target.offset || !consume_prefix(text, prefix))
            continue;
        const bool has_same_case = expected.starts_with(prefix);
        for (const std::string_view case_keys : {"", "#", "##"}) {
            if (case_keys.empty() != has_same_case) continue;
            for (std::size_t side = 0; side <= 2; ++side) {
                const std::size_t distance = (index + 3 * count - selected - side) % count;
                std::string move = first_keys + select_keys(distance, count, session.mode());
                move += case_keys;
                if (side != 0) move += "[]"[side - 1];
                // A change of case may also change the mode.
                moves.emplace_back(std::move(move),
                                   has_same_case ? committed.size() + prefix.size() : 0, side != 0);
            }
        }
    }
}

/// Presses `keys` one at a time, and adds the selections after each.
void MoveGenerator::add_words(std::string_view keys, MoveTarget target, Moves& moves) {
    // A word that begins with these keys is seldom offered again after so many misses.
    constexpr std::size_t kMaxMissCount = 8;
    std::string pressed;
    for (std::size_t miss_count = 0; !keys.empty() && miss_count < kMaxMissCount;) {
        pressed += keys.front();
        const bool has_committed = trial_.consume_press(keys);
        // The rest belongs to the moves of a later state.
        if (has_committed && pressed.size() > 1) return;
        const std::size_t move_count = moves.size();
        add_selections(pressed, target, moves);
        miss_count = moves.size() == move_count ? miss_count + 1 : 0;
    }
}

/// Adds the multi-tap presses of the first character of `remaining`.
void MoveGenerator::add_letter(std::string_view remaining, Moves& moves) {
    const std::string key = get_keys(remaining).substr(0, 1);
    if (key.empty()) return;
    std::string move =
        trial_.screen().is_tapping && get_keys(get_last_grapheme(trial_.screen().preedit)) == key
            ? ">"
            : "";
    trial_.press_keys(move);
    for (std::size_t count = 0; count < kUpper; ++count) {
        trial_.press_keys(key);
        move += key;
        const std::string& preedit = trial_.screen().preedit;
        const std::string_view letter =
            std::string_view(preedit).substr(utf8::drop_last(preedit, 1).size());
        if (std::string_view rest = remaining; !consume_prefix(rest, letter)) continue;
        moves.emplace_back(remaining.starts_with(letter) ? move : move + '*');
        return;
    }
}

void MoveGenerator::add_symbols(std::string_view remaining, bool has_preedit, Moves& moves) const {
    for (const auto& [symbol, digits] : symbols_) {
        if (remaining.starts_with(symbol)) moves.emplace_back((has_preedit ? "_*" : ">") + digits);
    }
}

/// Returns the keys of the emoji's shortest keywords.
const std::vector<std::string>& MoveGenerator::find_keywords(std::string_view emoji) {
    const auto [entry, is_new] = keywords_.try_emplace(std::string(emoji));
    std::vector<std::string>& keywords = entry->second;
    if (!is_new) return keywords;
    for (const Pack& pack : packs_) {
        const PackView view(pack);
        for (WordId id = 0; view.emoji.size() != 0 && id < view.words.size(); ++id) {
            for (const std::size_t index : view.emoji.find(id)) {
                if (view.emoji[index] == emoji)
                    keywords.push_back(
                        get_keys(WordText(*view.layout, view.words.at(id).spelling()).view()));
            }
        }
    }
    std::ranges::stable_sort(keywords, {}, &std::string::size);
    keywords.resize(std::min(keywords.size(), kMaxKeywordCount));
    return keywords;
}

/// Adds the emoji's position on the pages, and its keywords.
void MoveGenerator::add_emoji(const TrialSession::Snapshot& start, MoveTarget target,
                              Moves& moves) {
    const std::string_view remaining = target.text.substr(target.offset);
    const std::string_view emoji = get_first_grapheme(remaining);
    const Session& session = trial_.session();
    trial_.restore(start);
    std::string move = start.screen.preedit.empty() ? ">0" : "_*0";
    trial_.press_keys(move);
    for (bool is_found = false; !is_found && session.candidate(0).kind == Candidate::Kind::kSymbol;
         move += '*') {
        for (std::size_t index = 0; index < session.candidate_count(); ++index) {
            const Candidate candidate = session.candidate(index);
            if (!remaining.starts_with(candidate.text())) continue;
            moves.emplace_back(move + kItemKeys[index]);
            is_found = is_found || candidate.text() == emoji;
        }
        trial_.press_keys("*");
    }
    trial_.restore(start);
    if (!start.screen.preedit.empty() || session.mode() == Mode::kCompose) return;
    for (const std::string& keys : find_keywords(emoji)) {
        trial_.restore(start);
        add_words(keys, target, moves);
    }
}

Moves MoveGenerator::list_moves(const TrialSession::Snapshot& start, MoveTarget target) {
    const std::string_view remaining = target.text.substr(target.offset);
    const Mode mode = trial_.session().mode();
    const bool has_preedit = !start.screen.preedit.empty();
    const bool has_automatic_space = start.screen.has_automatic_space;
    const std::size_t digit_count =
        std::min(remaining.find_first_not_of(kDigits), remaining.size());
    if (mode == Mode::kSymbols) return {{"="}};
    if (mode == Mode::kDigits) return {{digit_count != 0 ? std::string(1, remaining[0]) : "#"}};

    const bool is_composed = mode == Mode::kCompose;
    const bool is_hangul = is_composed && trial_.session().input_method() == InputMethod::kHangul;
    Moves moves;
    if (!is_composed || !starts_with_converted_word(remaining, is_hangul)) moves.emplace_back("_#");
    if (has_preedit || has_automatic_space) moves.emplace_back("=");
    if (remaining.starts_with(' ') || has_automatic_space)
        moves.emplace_back(is_hangul ? "#" : "0");
    if (remaining.starts_with('\n')) moves.emplace_back("_=");
    if (digit_count != 0) moves.emplace_back(make_digit_move(alphabets_.front(), remaining[0]));
    if (digit_count >= kMinDigitRunLength) moves.emplace_back("####");
    add_symbols(remaining, has_preedit, moves);
    if (is_composed) {
        composing_moves_.value().add_moves(start, target, moves);
    } else if (mode == Mode::kSpell) {
        moves.emplace_back("#");
        add_selections("", target, moves);
        add_letter(remaining, moves);
    } else {
        if (!has_preedit) add_selections("", target, moves);
        add_words(get_keys(remaining), target, moves);
    }
    if (is_emoji(get_first_grapheme(remaining))) add_emoji(start, target, moves);
    return moves;
}

}  // namespace ninekey
