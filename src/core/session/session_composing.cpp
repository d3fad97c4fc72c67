// The transitions of compose mode.
#include <algorithm>
#include <utility>

#include "base/bytes.hpp"
#include "base/utf8.hpp"
#include "core/session/session_state.hpp"
#include "core/session/word_segmentation.hpp"
#include "core/text/scripts.hpp"

namespace ninekey {

bool Session::State::press_composing_key(KeyId key) {
    Composition& composition = *composition_;
    Composer& composer = composition.composer();
    const InputMethod method = composition.method();
    if (key == kStarKey) return press_star_key();
    if (key == kHashKey) return press_hash_key();
    if (key == KeyId::kNone || key > kZeroKey ||
        (key == kZeroKey && method == InputMethod::kPinyin))
        return false;
    while (composer.full()) commit_first_word();
    if (method == InputMethod::kPinyin && key == KeyId{kPunctuationKey} &&
        (composer.empty() || composition.is_chosen() ||
         composer.units().back() == Converter::kSyllableSeparator)) {
        type_punctuation();
        return true;
    }
    // A selected kana conversion is accepted by typing on, as in other Japanese input methods.
    const bool is_accepted = method == InputMethod::kKana && composition.get_selected() != 0;
    if (composer.empty() || (is_accepted && composition.is_chosen())) commit_composition();
    is_tapping_ = composer.press_key(method, key, is_tapping_);
    is_ranked_ = has_automatic_space_ = false;
    return true;
}

/// Returns false where the key selects the next candidate.
bool Session::State::press_star_key() {
    Composition& composition = *composition_;
    if (composition.is_chosen() || composition.has_punctuation()) return false;
    if (composition.method() == InputMethod::kKana && !composition.can_undo() &&
        composition.composer().cycle_kana_form()) {
        is_tapping_ = is_ranked_ = false;
        return true;
    }
    if (composition.method() != InputMethod::kHangul ||
        (!composition.has_reading() && composition.size() != 0 && !has_automatic_space_))
        return false;
    type_punctuation();
    is_tapping_ = false;
    return true;
}

/// Returns false where the key switches the mode.
bool Session::State::press_hash_key() {
    switch (composition_->method()) {
        case InputMethod::kKana:
            type_punctuation();
            return true;
        case InputMethod::kHangul:
            return perform_composing_action(Action::kSpace);
        default:
            composition_->select_next_syllable();
            return composition_->has_reading();
    }
}

void Session::State::type_punctuation() {
    Composition& composition = *composition_;
    if (composition.has_punctuation() && is_tapping_) {
        composition.select((composition.get_selected().value_or(0) + 1) % composition.size());
    } else {
        remove_automatic_space();
        commit_composition();
        composition.open_punctuation();
    }
    is_tapping_ = true;
}

/// Returns false, and changes nothing, for an action that acts as it does in the other modes.
bool Session::State::perform_composing_action(Action action) {
    Composition& composition = *composition_;
    const std::optional<std::size_t> selected = composition.get_selected();
    const std::size_t count = composition.size();
    const bool is_spaced = composition.method() == InputMethod::kHangul;
    if (action == Action::kNextCandidate || action == Action::kPreviousCandidate) {
        const std::size_t next = selected ? *selected + 1 : 0;
        const std::size_t previous = selected.value_or(0) + count - 1;
        if (count != 0)
            select_candidate((action == Action::kNextCandidate ? next : previous) % count);
        return true;
    }
    if (action == Action::kSpace && is_spaced) {
        if (!std::exchange(has_automatic_space_, false) || selected) emit_literal(" ");
        return true;
    }
    if (!selected) return false;
    const std::size_t page_start = *selected - *selected % Composition::kPageSize;
    switch (action) {
        case Action::kSpace:
        case Action::kAccept:
            pick_conversion();
            return true;
        case Action::kNextPage:
            select_candidate(page_start + Composition::kPageSize);
            return true;
        case Action::kPreviousPage:
            select_candidate(page_start - std::min(page_start, Composition::kPageSize));
            return true;
        case Action::kLeft:
        case Action::kRight:
            if (const auto index = find_side_candidate(action)) {
                pick_conversion_with_space(*index);
            } else if (action == Action::kLeft || composition.is_chosen()) {
                composition.resize_segment(action == Action::kRight);
            }
            is_tapping_ = false;
            return true;
        case Action::kLockLetter:
            if (!pick_syllable(composition.get_reading().selected_syllable))
                select_candidate(*selected);
            return true;
        case Action::kBackspace:
            erase_composed();
            return true;
        case Action::kEraseWord:
            discard_preedit();
            return true;
        case Action::kForget:
            return forget_conversion();
        default:
            return false;
    }
}

bool Session::State::pick_syllable(std::size_t index) {
    if (!is_composing() || !composition_->fix_syllable(index)) return false;
    is_ranked_ = false;
    return true;
}

void Session::State::erase_composed() {
    Composition& composition = *composition_;
    if (!composition.has_reading()) {
        composition.clear();
    } else if (const auto size = composition.undo()) {
        std::string_view text = committed_.text();
        text.remove_prefix(text.size() - std::min(*size, text.size()));
        erase_committed(text);
    } else {
        composition.composer().erase_last();
    }
    is_tapping_ = is_ranked_ = false;
}

/// Commits the selected candidate, and leaves the rest of the reading pending.
void Session::State::pick_conversion() {
    if (!is_ranked_) rank_candidates();
    // Learning changes the history, which the converter reads, so it follows the visit.
    StaticVector<char*, Converter::kMaxInputLength> word_ends;
    const char* const begin = commit_end_;
    char* end = commit_end_;
    composition_->for_each_word(composition_->get_selected().value_or(0),
                                [&](std::string_view word) {
                                    end = std::copy(word.begin(), word.end(), end);
                                    if (!word_ends.full()) word_ends.push_back(end);
                                });
    const std::size_t phrase_size =
        composition_->consume_selected(make_string_view(begin, end).size());
    for (char* const word_end : word_ends) emit_text(word_end, Source::kAutomatic);
    if (phrase_size != 0 && phrase_size <= kMaxPhraseBytes) committed_.join_words(phrase_size);
    is_tapping_ = is_ranked_ = has_automatic_space_ = false;
}

/// Only Korean has spaces between words.
void Session::State::pick_conversion_with_space(std::size_t index) {
    select_candidate(index);
    pick_conversion();
    if (composition_->method() != InputMethod::kHangul) return;
    emit_literal(" ");
    has_automatic_space_ = true;
}

/// Frees capacity in the reading, whose end may be an unfinished syllable.
void Session::State::commit_first_word() {
    if (!std::exchange(is_ranked_, false)) rank_conversions();
    emit_text(composition_->consume_first_word(commit_end_), Source::kAutomatic);
}

void Session::State::commit_composition() {
    while (composition_->get_selected()) {
        pick_conversion();
        if (composition_->method() != InputMethod::kKana) continue;
        // The rest of a kana reading is committed as it was displayed.
        const std::string_view rest = composition_->get_reading().text;
        emit_text(std::copy(rest.begin(), rest.end(), commit_end_), Source::kAutomatic);
        composition_->clear();
    }
    is_ranked_ = false;
}

/// Forgets a text that the pack lacks, and blocks it if it is then still offered.
bool Session::State::forget_conversion() {
    if (user_ == nullptr || composition_->has_punctuation()) return false;
    const std::size_t selected = composition_->get_selected().value_or(0);
    const std::string_view text =
        make_string_view(commit_end_, composition_->write_text(selected, commit_end_));
    bool is_listed = false;
    composition_->converter().for_each_prefix_word(
        text, [&](const Converter::Segment& word) { is_listed = is_listed || word.text == text; });
    if (!is_listed) {
        user_->apply({Change::Kind::kForget, text});
        word_change_.set(WordChange::Kind::kForgotten, text);
        committed_.withdraw_choices();
        rank_conversions();
    }
    bool is_offered = false;
    for (std::size_t index = 0; index < std::min(selected + 1, composition_->size()); ++index)
        is_offered = is_offered || composition_->get_candidate(index).text() == text;
    // The reading itself is always a candidate.
    if (is_offered && text != composition_->get_reading().text &&
        user_->apply({Change::Kind::kBlock, text}))
        word_change_.set(WordChange::Kind::kBlocked, text);
    is_tapping_ = is_ranked_ = false;
    return true;
}

void Session::State::rank_conversions() {
    const std::string_view text = committed_.text();
    const bool ends_word = composition_->method() == InputMethod::kHangul
                               ? text.ends_with(' ')
                               : is_han_or_kana(utf8::get_last(text));
    composition_->rank(text, traits().is_prose && ends_word);
}

}  // namespace ninekey
