// The transitions that end a word and commit text.
#include <utility>

#include "base/bytes.hpp"
#include "base/utf8.hpp"
#include "core/session/session_state.hpp"

namespace ninekey {
namespace {

bool joins_next_word(const Layout& layout, const Spelling& word) {
    const char16_t last = layout.characters[word.back()];
    return last == u'¿' || last == u'¡' || layout.is_elision(word);
}

}  // namespace

void Session::State::type_space() {
    // The user typed the space from habit, or to keep it before punctuation.
    if (std::exchange(has_automatic_space_, false) && !has_word()) return;
    if (has_word() && layout().is_punctuation(get_surface(selected_).back())) commit_preedit();
    accept_word();
    if (!beam_.empty() && !beam_.full() &&
        beam_.back().space_count < SentenceBeam::kMaxSpaceCount) {
        ++beam_.back().space_count;
    } else {
        emit_literal(" ");
    }
    if (mode_ == Mode::kSpell) mode_ = Mode::kPredict;
    is_ranked_ = false;
}

bool Session::State::type_digit(char digit) {
    if (digit < '0' || digit > '9') return false;
    emit_literal({&digit, 1});
    return true;
}

bool Session::State::accept_preedit() {
    if (!remove_automatic_space() && !has_word() && beam_.empty()) return false;
    select_candidate(has_word() ? selected_ : SIZE_MAX);
    commit_preedit();
    if (mode_ == Mode::kSpell) mode_ = Mode::kPredict;
    return true;
}

bool Session::State::take_side_candidate(Action side) {
    const auto index = find_side_candidate(side);
    if (index) accept_with_space(*index);
    return index.has_value();
}

void Session::State::accept_with_space(std::size_t index) {
    select_candidate(index);
    if (traits().is_address || (kHasSpacing && joins_next_word(layout(), get_surface(index))) ||
        (!kIsSmall && is_spaceless(layout().characters[get_surface(index).back()]))) {
        accept_preedit();
    } else {
        type_space();
        has_automatic_space_ = true;
    }
}

/// Must precede any commit of the event. Returns false if there is no such space.
bool Session::State::remove_automatic_space() {
    if (!std::exchange(has_automatic_space_, false) || has_word()) return false;
    if (!beam_.empty()) {
        --beam_.back().space_count;
    } else {
        erase_committed(" ");
    }
    is_ranked_ = false;
    return true;
}

bool Session::State::pick_candidate(std::size_t index) {
    if (symbols_.is_open()) return pick_symbol(index);
    return select_candidate(index) &&
           (is_composing() ? perform_composing_action(Action::kAccept) : accept_preedit());
}

bool Session::State::pick_with_space(std::size_t index) {
    if (index >= get_candidate_count()) return false;
    const Candidate candidate = get_candidate(index);
    const bool is_open_ended =
        std::u32string_view(U"-'\"(@/").contains(utf8::get_last(candidate.text()));
    if (symbols_.is_open() || candidate.kind == Candidate::Kind::kSymbol || is_at_cursor_ ||
        is_open_ended)
        return pick_candidate(index);
    if (is_composing()) {
        pick_conversion_with_space(index);
    } else {
        accept_with_space(index);
    }
    return true;
}

/// Ends the pending word. In sentence mode it joins the beam, where later words may change it.
void Session::State::accept_word() {
    if (!has_word()) return;
    if (!is_ranked_) rank_candidates();
    if (beam_.full() || !traits().is_prose || !get_text(selected_).empty() ||
        needs_space_before(get_surface(selected_)))
        return commit_preedit();
    if (is_chosen_) force_selection(kMaxWordLength);
    if (!is_ranked_ || is_stale_) rank_candidates();
    beam_.push_word({pending_, casing_}, decoder_);
    end_word();
}

void Session::State::commit_preedit() {
    if (is_composing()) commit_composition();
    if (!is_ranked_ && !pending_.keys.empty()) rank_candidates();
    if (has_policy() && has_word()) policy_->count_use(vocabulary_, get_surface(selected_));
    // Written at once, since each word that is committed changes the spacing rules' input.
    char* const end = write_preedit(commit_end_);
    if (!beam_.empty()) {
        beam_.for_each_word(get_hypothesis(),
                            [&](const Spelling& word, const SentenceBeam::TypedWord& typed) {
                                emit_text(write_word(word, commit_end_) + typed.space_count,
                                          get_source(typed.pending, !typed.pending.forced.empty()));
                            });
    }
    emit_text(end, get_source(pending_, is_chosen_));
    beam_.clear();
    if (has_word()) end_word();
    symbols_.close();
    is_ranked_ = has_automatic_space_ = false;
}

void Session::State::end_word() {
    clear_pending();
    if (mode_ == Mode::kShift) mode_ = Mode::kPredict;
}

CommittedText::Source Session::State::get_source(const PendingWord& word, bool is_chosen) const {
    if (word.is_unconfirmed || (!is_chosen && word.locked.empty())) return Source::kUnchosen;
    return mode_ == Mode::kShift || field_ == Field::kName ? Source::kExact : Source::kAutomatic;
}

/// Commits the output from `commit_end_` to `end`.
void Session::State::emit_text(char* end, Source source) {
    std::string_view text = make_string_view(std::exchange(commit_end_, end), end);
    if (std::exchange(is_external_, false)) {
        const std::string_view word(text.data(), std::min(text.find(' '), text.size()));
        committed_.append(word, Source::kExternal);
        text.remove_prefix(word.size());
    }
    committed_.append(text, source);
}

void Session::State::emit_literal(std::string_view text) {
    commit_preedit();
    emit_text(std::copy(text.begin(), text.end(), commit_end_), Source::kExact);
    if (mode_ == Mode::kSpell && text == "\n") mode_ = Mode::kPredict;
}

void Session::State::insert_text(std::string_view text, Source source) {
    commit_preedit();
    committed_.append(text, source, CommittedText::Division::kByVocabulary);
}

void Session::State::clear_pending() {
    pending_ = {};
    selected_ = 0;
    is_chosen_ = is_tapping_ = is_ranked_ = is_at_cursor_ = has_automatic_space_ = false;
}

void Session::State::discard_preedit() {
    clear_pending();
    if (is_composing()) composition_->clear();
    beam_.clear();
    symbols_.close();
}

}  // namespace ninekey
