// Construction, and the dispatch of events.
#include "core/session/session_state.hpp"

#include <utility>

#include "base/bytes.hpp"

namespace ninekey {
namespace {

constexpr std::uint32_t kMultiTapTimeoutMs = 900;

constexpr std::size_t get_beam_capacity(Session::Options options) {
    return kHasSentenceMode && options.sentence ? SentenceBeam::kMaxWordCount : 0;
}

std::span<const PackView> make_views(Packs packs, Arena& arena) {
    const std::span<PackView> views = arena.allocate<PackView>(packs.size());
    for (std::size_t index = 0; index < packs.size(); ++index)
        std::construct_at(&views[index], packs[index]);
    return views;
}

}  // namespace

/// One event can commit the beam and both parts of a split word, and still display a word. In
/// compose mode, it can commit a preedit and display another.
std::size_t Session::State::get_output_size(Options options) {
    return get_beam_capacity(options) * (kMaxWordBytes + SentenceBeam::kMaxSpaceCount) +
           4 * kMaxCandidateBytes + (kHasConversion ? 2 * Composition::kMaxPreeditBytes : 0);
}

std::size_t Session::State::memory_needed(Packs packs, Options options) {
    const bool composes = kHasConversion && find_composed_language(packs) < packs.size();
    return Arena::get_size<State>() + (composes ? Composition::memory_needed() : 0) +
           Arena::get_size<PackView>(packs.size()) + WordCache::memory_needed(packs.size()) +
           WordDecoder::memory_needed(packs) +
           CommittedText::memory_needed(packs, options.text_bytes) +
           SentenceBeam::memory_needed(packs, get_beam_capacity(options)) +
           Arena::get_size<char>(get_output_size(options));
}

Session::State::State(Packs packs, UserHistory& user, Options options, Arena& arena)
    : user_(options.learn ? &user : nullptr),
      vocabulary_(make_views(packs, arena), user, WordCache(packs.size(), arena)),
      committed_(vocabulary_, options.text_bytes, arena),
      beam_(vocabulary_, committed_.context(), get_beam_capacity(options), arena),
      decoder_(vocabulary_, arena),
      policy_(options.ranking_policy),
      keymap_(options.keymap),
      output_(arena.allocate<char>(get_output_size(options))),
      generation_(user.get_generation()),
      capitals_(options.capitals) {
#if NINEKEY_CONVERSION
    if (const Language language = find_composed_language(packs);
        language < packs.size() && !has_policy()) {
        composition_ = arena.make<Composition>(vocabulary_, language, arena);
        committed_.set_converter(composition_->converter());
    }
#endif
    set_field(options.field);
}

void Session::State::begin_event() {
    erase_count_ = 0;
    commit_end_ = output_.data();
    word_change_.set(WordChange::Kind::kNone);
    if (kHasConversion && composition_ != nullptr) composition_->clear_cached_reading();
    check_generation();
}

Session::Result Session::State::finish_event(bool consumed) {
    check_generation();
    if (!is_ranked_) rank_candidates();
    if (is_stale_) refresh_ranking();
    if (!has_word() && beam_.empty()) is_external_ = false;
    // A password's letter is displayed until it is committed.
    const bool needs_timeout = is_tapping_ || (!kIsSmall && is_secret() && has_word());
    return {consumed, erase_count_, make_string_view(output_.data(), commit_end_),
            make_string_view(commit_end_, write_preedit(commit_end_)),
            needs_timeout ? kMultiTapTimeoutMs : 0};
}

/// The candidates stay until they are next ranked, so that a pick commits what was displayed.
void Session::State::check_generation() {
    const std::uint32_t generation = vocabulary_.user().get_generation();
    if (std::exchange(generation_, generation) != generation) {
        committed_.invalidate_context();
        is_stale_ = true;
    }
    committed_.update_context();
}

bool Session::State::press_label(char label) {
    for (const KeyBinding& binding : keymap_) {
        if (binding.label != label) continue;
        if (get_mode() == Mode::kDigits && type_digit(label)) return true;
        return press_key(binding.key) || perform_action(binding.action);
    }
    return press_keymap_key(label);
}

bool Session::State::hold_label(char label) {
    if (type_digit(label)) return true;
    for (const KeyBinding& binding : keymap_) {
        if (binding.label == label) return perform_action(binding.hold_action);
    }
    return false;
}

bool Session::State::press_key(KeyId key) {
    if (is_composing() && !symbols_.is_open()) return press_composing_key(key);
    const auto number = static_cast<std::uint8_t>(key);
    if (number < kPunctuationKey || number > kLastPhoneKey)
        return press_keymap_key(static_cast<char>(number));
    if (symbols_.is_open()) {
        pick_symbol(number - 1U);
    } else if (mode_ == Mode::kDigits || (layout().has_keymap() && number != kPunctuationKey)) {
        type_digit(static_cast<char>('0' + number));
    } else {
        press_layout_key(number);
    }
    return true;
}

bool Session::State::press_keymap_key(char label) {
    const std::uint8_t key = layout().has_keymap() ? layout().find_key(label) : 0;
    if (key <= kPunctuationKey || mode_ == Mode::kDigits) return false;
    symbols_.close();
    press_layout_key(key);
    return true;
}

bool Session::State::perform_action(Action action) {
    if (symbols_.is_open()) return perform_on_symbols(action);
    if (is_composing() && perform_composing_action(action)) return true;
    switch (action) {
        case Action::kSpace:
            type_space();
            return true;
        case Action::kNextCandidate:
            if (field_ == Field::kNumber) {
                emit_literal("*");
                return true;
            }
            [[fallthrough]];
        case Action::kPreviousCandidate:
            move_selection(action == Action::kNextCandidate);
            return true;
        case Action::kNextMode:
            if (has_policy()) return false;
            select_next_mode();
            return true;
        case Action::kSpell:
            return toggle_spelling();
        case Action::kBackspace:
            return erase_backward();
        case Action::kEraseWord:
            return erase_word();
        case Action::kLockLetter:
            return lock_letter();
        case Action::kAccept:
            return accept_preedit();
        case Action::kLeft:
        case Action::kRight:
            return take_side_candidate(action);
        case Action::kSymbols:
            open_symbols();
            return true;
        case Action::kForget:
            return forget_selected();
        case Action::kNewline:
            remove_automatic_space();
            emit_literal("\n");
            return true;
        default:
            return false;
    }
}

void Session::State::set_field(Field field) {
    field_ = field;
    decoder_.set_field(get_traits(field));
}

void Session::State::reset(std::string_view text_before) {
    discard_preedit();
    const bool starts_composing = can_compose() && !traits().is_address &&
                                  vocabulary_.pack(0).conversion.get_method() != InputMethod::kNone;
    mode_ = starts_composing ? Mode::kCompose : traits().mode;
    precedes_word_ = false;
    committed_.reset(text_before, traits().learns ? user_ : nullptr);
}

}  // namespace ninekey
