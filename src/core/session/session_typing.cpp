// The transitions that build the pending word, and that change the mode.
#include "base/utf8.hpp"
#include "core/session/session_state.hpp"

namespace ninekey {

void Session::State::type_key(std::uint8_t key) {
    if (key == kPunctuationKey && remove_automatic_space() && beam_.empty() &&
        reopen_committed_word())
        rank_candidates();
    has_automatic_space_ = false;
    if (key == kPunctuationKey || ends_in_punctuation()) prepare_for_punctuation();
    if (pending_.keys.full()) accept_word();
    split_at_punctuation(key);
    if (pending_.keys.empty()) {
        if (key != kPunctuationKey && beam_.empty() &&
            has_spacing(utf8::get_last(committed_.text()), Layout::kSpaceAfter))
            emit_literal(" ");
        choose_casing();
    }
    // Choosing among the punctuation does not confirm the word before it.
    pending_.is_unconfirmed = key == kPunctuationKey && pending_.locked.empty();
    pending_.keys.try_push_back(key);
    pending_.forced = {};
    is_ranked_ = false;
}

/// Punctuation ends the word, so the user's selection holds.
void Session::State::prepare_for_punctuation() {
    if (has_policy()) return accept_word();
    const bool is_corrected =
        !kIsSmall && has_word() && decoder_[selected_].kind == Candidate::Kind::kCorrection;
    if (!is_chosen_ && !is_corrected) return;
    // Locked letters keep neither an entry's text nor an irregular letter case.
    if (!get_text(selected_).empty() || (pending_.is_unconfirmed && !ends_in_punctuation()) ||
        get_surface(selected_) != apply_casing(decoder_[selected_].get_surface(), casing_))
        return accept_word();
    force_selection(kMaxWordLength);
}

/// The punctuation key may be part of a word, as in "we'll" and "check-in", until a key follows
/// that no word has after it.
void Session::State::split_at_punctuation(std::uint8_t next_key) {
    const Keys keys = pending_.keys;
    std::size_t split = keys.size;
    while (split > 0 && keys[split - 1] != kPunctuationKey) --split;
    if (split == 0 || can_extend(keys + Keys{{next_key}, 1}, split - 1)) return;
    if (split == keys.size) return accept_word();
    // The letters since the last punctuation key end a word, as in "can't."
    if (next_key == kPunctuationKey) return;

    const Spelling locked = pending_.locked;
    pending_ = {keys.slice(0, split), locked.slice(0, split), {}};
    rank_candidates();
    accept_word();
    choose_casing();
    pending_ = {keys.slice(split), locked.slice(split), {}};
}

/// Whether `keys` can be a prefix of one word, with punctuation at `joiner_index`.
bool Session::State::can_extend(const Keys& keys, std::size_t joiner_index) const {
    const bool is_locked = pending_.locked.size > joiner_index;
    const bool is_joiner = is_locked && fold_case(pending_.locked[joiner_index]) == layout().joiner;
    const bool is_letter =
        !kIsSmall && (is_locked ? !layout().is_punctuation(pending_.locked[joiner_index])
                                : traits().is_prose &&
                                      vocabulary_.get_active_layout().shares_punctuation_key() &&
                                      keys[0] != kPunctuationKey);
    if ((is_joiner || is_letter) && joiner_index > 0 && keys.back() != kPunctuationKey) return true;
    if (is_locked && !is_joiner && !is_letter && pending_.locked.size == joiner_index + 1)
        return false;
    const KeyCoder coder = vocabulary_.get_coder();
    if (traits().is_address) {
        const KeyCode begin = coder.encode(keys);
        bool is_own = false;
        vocabulary_.for_each_user_word(begin, coder.get_prefix_end(begin, keys.size),
                                       [&](UserWordId /*id*/) { is_own = true; });
        return is_own;
    }
    bool is_elision = false;
    vocabulary_.for_each_elision(keys, [&](const Spelling& elision) {
        is_elision = is_elision || elision.size == joiner_index + 1 ||
                     vocabulary_.has_prefix(keys.slice(elision.size));
    });
    const Keys suffix = keys.slice(joiner_index);
    const KeyCode code = coder.encode(suffix);
    const Lexicon& suffixes = vocabulary_.pack(vocabulary_.get_active_language()).suffixes;
    return is_elision || vocabulary_.has_prefix(keys) ||
           (joiner_index > 0 &&
            suffixes.seek(code).code() < coder.get_prefix_end(code, suffix.size));
}

void Session::State::tap_key(std::uint8_t key) {
    has_automatic_space_ = pending_.is_unconfirmed = false;
    if (selected_ != 0) force_selection(kMaxWordLength);
    Spelling& word = pending_.locked;
    if (is_tapping_ && pending_.keys.back() == key) {
        word = vocabulary_.alphabets().advance_last_letter(word);
    } else {
        if (word.full() || is_secret()) accept_word();
        if (word.empty()) choose_casing();
        const bool is_acronym = mode_ == Mode::kSpell && key != kPunctuationKey && word.size >= 2 &&
                                (word.back() & word[word.size - 2U] & kUpper) != 0;
        const bool is_capital = is_acronym || (word.empty() && casing_ == Casing::kCapitalized);
        word.try_push_back(layout().get_key_start(key) | (is_capital ? kUpper : 0));
        pending_.keys.try_push_back(key);
    }
    pending_.forced = word;
    is_tapping_ = true;
    is_ranked_ = false;
}

void Session::State::end_multi_tap() {
    is_tapping_ = false;
    if (is_secret()) accept_word();
}

bool Session::State::lock_letter() {
    if (has_policy()) return false;
    if (!has_word()) {
        open_symbols();
    } else if (is_multi_tap()) {
        end_multi_tap();
    } else {
        pending_.is_unconfirmed = false;
        const bool has_text = !get_text(selected_).empty();
        force_selection(pending_.locked.size + 1U);
        if (has_text) pending_.forced = {};  // which is only the entry's reading
    }
    return true;
}

/// Makes the selected candidate the pending word, and locks its first `locked_count` letters.
void Session::State::force_selection(std::size_t locked_count) {
    const Spelling word = get_surface(selected_);
    pending_ = {layout().get_keys(word), word.slice(0, locked_count), word,
                pending_.is_unconfirmed};
    selected_ = 0;
    is_ranked_ = false;
}

void Session::State::select_next_mode() {
    if (field_ == Field::kNumber) return emit_literal("#");
    if (mode_ == Mode::kDigits && can_compose()) return set_mode(Mode::kCompose);
    const Mode next =
        mode_ >= Mode::kDigits ? traits().mode : static_cast<Mode>(static_cast<int>(mode_) + 1);
    set_mode(next == Mode::kShift && !layout().has_case() ? Mode::kMultiTap : next);
}

/// With an input method, cycles through compose, predict and spell.
bool Session::State::toggle_spelling() {
    if (has_policy() || field_ == Field::kNumber) return false;
    const Mode other = can_compose() && !is_composing() ? Mode::kCompose : traits().mode;
    set_mode(mode_ <= Mode::kShift ? Mode::kSpell : other);
    return true;
}

bool Session::State::request_mode(Mode mode) {
    if (mode == Mode::kSymbols || mode > Mode::kCompose || mode < traits().mode || has_policy() ||
        (mode == Mode::kCompose && !can_compose()) ||
        (mode == Mode::kSpell && traits().mode != Mode::kPredict))
        return false;
    symbols_.close();
    if (mode != mode_) set_mode(mode);
    return true;
}

void Session::State::set_mode(Mode mode) {
    if (mode == Mode::kDigits || is_composing() || (kHasConversion && mode == Mode::kCompose) ||
        (mode >= Mode::kMultiTap && has_word() && !get_text(selected_).empty()))
        commit_preedit();
    const bool was_multi_tap = is_multi_tap();
    // Spelling continues the word as it is displayed.
    if (mode == Mode::kSpell && has_word()) force_selection(kMaxWordLength);
    mode_ = mode;
    is_tapping_ = false;
    choose_casing();
    if (!has_word() || mode == Mode::kSpell || was_multi_tap) {
        is_ranked_ = false;
    } else if (mode == Mode::kMultiTap) {
        pending_.forced = {};
        force_selection(kMaxWordLength);
    } else {
        if (!pending_.forced.empty())
            pending_.forced = apply_casing(decoder_[0].get_surface(), casing_);
        refresh_ranking();
    }
}

}  // namespace ninekey
