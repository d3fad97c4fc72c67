// Ranks, selects and displays the candidates.
#include <utility>

#include "base/ascii.hpp"
#include "base/bytes.hpp"
#include "base/utf8.hpp"
#include "core/session/candidate_text.hpp"
#include "core/session/sentence_start.hpp"
#include "core/session/session_state.hpp"
#include "core/text/scripts.hpp"

namespace ninekey {

void Session::State::choose_casing() {
    const Capitals capitals = std::max(capitals_, traits().capitals);
    const bool is_capitalized =
        capitals == Capitals::kAutomatic &&
        (field_ == Field::kName ||
         (beam_.empty() && starts_sentence(vocabulary_, committed_.text())));
    casing_ = is_capitalized ? Casing::kCapitalized : Casing::kDefault;
    if (mode_ == Mode::kShift) casing_ = is_capitalized ? Casing::kLowerCase : Casing::kInverted;
    if (capitals == Capitals::kLowerCase)
        casing_ = mode_ == Mode::kShift ? Casing::kCapitalized : Casing::kLowerCase;
    if (mode_ == Mode::kCapitals) casing_ = Casing::kAllCaps;
}

void Session::State::rank_candidates() {
    committed_.update_context();
    if (std::exchange(is_stale_, false)) beam_.replay_words(decoder_);
    selected_ = 0;
    is_chosen_ = !pending_.forced.empty();
    is_ranked_ = true;
    if (is_composing()) return rank_conversions();
    if (has_policy()) {
        policy_candidate_count_ =
            pending_.keys.empty() ? 0 : policy_->rank(vocabulary_, pending_.keys);
        return;
    }
    const std::string_view text = committed_.text();
    if (pending_.keys.empty()) {
        // A prediction includes no space, so one must precede it.
        const bool has_space = beam_.empty() ? !ends_in_chunk(text) ||
                                                   (!kIsSmall && is_spaceless(utf8::get_last(text)))
                                             : beam_.back().space_count > 0;
        if (!has_space || mode_ >= Mode::kMultiTap || !traits().is_prose) return decoder_.clear();
        choose_casing();
    }
    pending_.follows_digit = beam_.empty() && is_ascii_digit(utf8::get_last(text));
    vocabulary_.set_active_language(beam_.hypotheses()[0].context->find_best_language());
    decoder_.rank(pending_, casing_, beam_.hypotheses());
}

/// Keeps the user's selection, if that word is still a candidate.
void Session::State::refresh_ranking() {
    if (is_composing()) return composition_->keep_selection([this] { rank_candidates(); });
    std::array<char, kMaxCandidateBytes> chosen_bytes;
    std::array<char, kMaxCandidateBytes> other_bytes;
    const auto write = [&](std::size_t index, auto& bytes) {
        return make_string_view(bytes.data(), write_candidate(index, bytes.data()));
    };
    const std::string_view chosen = is_chosen_ ? write(selected_, chosen_bytes) : "";
    rank_candidates();
    for (std::size_t index = 0; !chosen.empty() && index < get_candidate_count(); ++index) {
        if (write(index, other_bytes) != chosen) continue;
        selected_ = index;
        is_chosen_ = true;
        return;
    }
}

bool Session::State::select_candidate(std::size_t index) {
    if (symbols_.is_open() || index >= get_candidate_count()) return false;
    is_tapping_ = false;
    if (is_composing()) {
        composition_->select(index);
        return true;
    }
    selected_ = index;
    is_chosen_ = true;
    if (!ends_in_punctuation()) pending_.is_unconfirmed = false;
    return true;
}

void Session::State::move_selection(bool is_forward) {
    if (is_stale_) refresh_ranking();
    const std::size_t count = get_candidate_count();
    if (is_forward && is_multi_tap() && !pending_.keys.empty()) {
        pending_.locked[pending_.locked.size - 1U] ^= kUpper;
        pending_.forced = pending_.locked;
        is_ranked_ = false;
    } else if (count != 0) {
        const std::size_t next = has_word() ? selected_ + 1 : 0;
        select_candidate((is_forward ? next : selected_ + count - 1) % count);
    }
}

std::optional<std::size_t> Session::State::find_side_candidate(Action side) const {
    const std::size_t count = get_candidate_count();
    const std::optional<std::size_t> selected = get_selected();
    // In a kana reading, these keys resize the segment.
    if (!selected || is_at_cursor_ || count == 0 ||
        (side != Action::kLeft && side != Action::kRight) ||
        (is_composing() && composition_->method() == InputMethod::kKana &&
         composition_->has_reading()))
        return std::nullopt;
    return (*selected + (side == Action::kLeft ? 1 : 2)) % count;
}

/// Forgets a word that only the user has, and blocks any other. A blocked word, which the user has
/// spelled, is unblocked.
bool Session::State::forget_selected() {
    if (user_ == nullptr || !has_word() || has_policy() || is_secret()) return false;
    const Word word = decoder_[selected_].word;
    if (word.spelling.empty()) return false;
    const WordText letters = vocabulary_.write(word.spelling);
    const std::string_view text =
        get_text(selected_).empty() ? letters.view() : get_text(selected_);
    const auto record_change = [&](WordChange::Kind kind) {
        if (!kIsSmall) word_change_.set(kind, get_candidate(selected_).text());
    };
    if (word.is_blocked) {
        record_change(WordChange::Kind::kUnblocked);
        return user_->apply({Change::Kind::kUnblock, text});
    }

    // A word that was just spelled or reopened is not in the history.
    const bool is_own =
        !word.is_listed &&
        (word.is_known ? word.user_id != kNoUserWord : selected_ == 0 && !pending_.forced.empty());
    // Recorded first, since forgetting an entry frees its text.
    record_change(is_own ? WordChange::Kind::kForgotten : WordChange::Kind::kBlocked);
    if (!user_->apply({is_own ? Change::Kind::kForget : Change::Kind::kBlock, text})) {
        word_change_.set(WordChange::Kind::kNone);
        return false;
    }
    if (!kIsSmall && is_own) committed_.withdraw_choices();
    if (is_multi_tap()) pending_.keys = {};
    pending_ = {pending_.keys, {}, {}};
    is_chosen_ = is_tapping_ = is_ranked_ = false;
    return true;
}

std::size_t Session::State::get_candidate_count() const {
    if (symbols_.is_open()) return symbols_.size();
    if (is_composing()) return composition_->size();
    if (has_policy()) return policy_candidate_count_;
    return is_secret() ? 0 : decoder_.size();
}

Candidate Session::State::get_candidate(std::size_t index) const {
    Candidate candidate;
    if (symbols_.is_open()) {
        candidate.kind =
            symbols_.get_page() == 0 ? Candidate::Kind::kPage : Candidate::Kind::kSymbol;
        candidate.size = fill_field(symbols_[index], candidate.bytes);
        candidate.reading_size = candidate.keys_consumed = 0;
        return candidate;
    }
    if (is_composing()) {
        candidate = composition_->get_candidate(index);
        return candidate;
    }
    std::array<char, kMaxCandidateBytes> bytes;
    char* const reading = candidate.reading_bytes.data();
    candidate.kind = has_policy() ? Candidate::Kind::kMatch : decoder_[index].kind;
    candidate.size = fill_field(
        make_string_view(bytes.data(), write_candidate(index, bytes.data())), candidate.bytes);
    candidate.reading_size =
        static_cast<std::uint8_t>(write_word(fold_case(get_surface(index)), reading) - reading);
    candidate.keys_consumed = has_policy() ? pending_.keys.size : decoder_[index].keys_consumed;
    return candidate;
}

std::optional<std::size_t> Session::State::get_selected() const {
    if (is_composing()) return composition_->get_selected();
    return has_word() ? std::optional(selected_) : std::nullopt;
}

Spelling Session::State::get_surface(std::size_t index) const {
    if (has_policy()) {
        return index < policy_candidate_count_ ? policy_->get_word(index)
                                               : layout().get_first_letters(pending_.keys);
    }
    if (index == 0 && !pending_.forced.empty()) return pending_.forced;
    return apply_casing(decoder_[index].get_surface(), casing_);
}

/// As WordDecoder::get_text.
std::string_view Session::State::get_text(std::size_t index) const {
    return kIsSmall || has_policy() ? std::string_view() : decoder_.get_text(decoder_[index]);
}

/// Whether it is a letter of the layout, in a script that puts no spaces between words.
bool Session::State::is_spaceless(char32_t character) const {
    return is_unspaced(character) && layout().find_letter(character) != 0;
}

/// Spacing is a rule of the language that is being typed.
bool Session::State::has_spacing(char32_t character, Layout::Role role) const {
    if (!kHasSpacing) return false;
    const Layout& language = *vocabulary_.pack(vocabulary_.get_active_language()).layout;
    return language.has_role(language.find_letter(character), role) && traits().is_prose &&
           !is_multi_tap() && !has_policy();
}

/// Whether a space precedes the last letter of `word`.
bool Session::State::needs_space_before(const Spelling& word) const {
    if (!kHasSpacing || word.empty()) return false;
    const Letter mark = word.back();
    if (!layout().is_punctuation(mark) ||
        !has_spacing(layout().characters[mark], Layout::kSpaceBefore))
        return false;
    if (word.size > 1) return true;
    if (!beam_.empty()) return beam_.back().space_count == 0;
    const std::string_view text = committed_.text();
    const char32_t previous = utf8::get_last(text);
    // Not in "18:30", "?!" or "(¿".
    const bool is_attached =
        (is_ascii_digit(previous) && layout().characters[mark] == ':') || previous == '(' ||
        (has_spacing(previous, Layout::kSpaceBefore) &&
         layout().has_role(layout().find_letter(previous), Layout::kEncloses) ==
             layout().has_role(mark, Layout::kEncloses));
    return ends_in_chunk(text) && !is_attached;
}

char* Session::State::write_word(const Spelling& word, char* output) const {
    const Layout& alphabet = vocabulary_.alphabets().get_layout(word);
    // Dutch capitalizes both letters of the digraph "ij".
    if (!kIsSmall && word.size >= 2 && alphabet.characters[word[0]] == u'I' &&
        alphabet.characters[word[1]] == u'j' && !traits().is_address &&
        vocabulary_.pack(vocabulary_.get_active_language()).language == "nl") {
        Spelling capitalized = word;
        capitalized[1] |= kUpper;
        return alphabet.write(capitalized, output);
    }
    return alphabet.write(word, output);
}

/// An entry keeps its letter case, except that it can start a sentence.
char* Session::State::write_text(std::string_view text, char* output) const {
    std::string_view rest = text;
    const Letter initial = layout().find_letter(utf8::consume(rest));
    if (initial != 0 && initial < kUpper && casing_ != Casing::kDefault &&
        casing_ != Casing::kLowerCase && !is_link(text.substr(0, text.find(' ')))) {
        output = utf8::encode(layout().characters[initial | kUpper], output);
        text = rest;
    }
    return std::copy(text.begin(), text.end(), output);
}

char* Session::State::write_candidate(std::size_t index, char* output) const {
    const Spelling surface = get_surface(index);
    const bool is_spaced = needs_space_before(surface);
    std::size_t suffix_index = surface.size - (is_spaced ? 1U : 0U);
    if (const std::string_view text = get_text(index); text.empty()) {
        if (!is_spaced) return write_word(surface, output);
        output = write_word(surface.slice(0, suffix_index), output);
    } else {
        const ScoredCandidate& candidate = decoder_[index];
        if (candidate.elision != nullptr)
            output = write_word(surface.slice(0, candidate.elision->spelling.size), output);
        output = write_text(text, output);
        if (candidate.punctuation == 0) return output;
        suffix_index = surface.size - 1U;
    }
    if (is_spaced) *output++ = ' ';
    return write_word(surface.slice(suffix_index), output);
}

/// The hypothesis of the beam that is displayed.
std::size_t Session::State::get_hypothesis() const {
    return has_word() && !beam_.empty() ? decoder_[selected_].hypothesis : 0;
}

char* Session::State::write_preedit(char* output) const {
    if (is_composing()) return composition_->write_preedit(output);
    if (!beam_.empty()) {
        beam_.for_each_word(
            get_hypothesis(), [&](const Spelling& word, const SentenceBeam::TypedWord& typed) {
                output = std::fill_n(write_word(word, output), typed.space_count, ' ');
            });
    }
    return has_word() ? write_candidate(selected_, output) : output;
}

}  // namespace ninekey
