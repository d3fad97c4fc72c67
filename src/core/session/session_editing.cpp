// The transitions that erase text, move the cursor, and reopen a committed word.
#include <utility>

#include "base/utf8.hpp"
#include "core/session/session_state.hpp"
#include "core/text/graphemes.hpp"

namespace ninekey {

bool Session::State::erase_backward() {
    has_automatic_space_ = false;
    if (has_word() || (beam_.empty() && reopen_committed_word())) {
        shorten_pending();
    } else if (!beam_.empty()) {
        const bool has_space = beam_.back().space_count > 0;
        if (has_space) --beam_.back().space_count;
        if (beam_.back().space_count > 0) return true;
        if (std::exchange(is_stale_, false)) beam_.replay_words(decoder_);
        const SentenceBeam::TypedWord typed = beam_.pop_word();
        reopen_word(typed.pending.forced, typed.casing);
        pending_.is_unconfirmed = typed.pending.is_unconfirmed || typed.pending.locked.empty();
        if (!has_space) shorten_pending();
    } else if (committed_.text().empty()) {
        return false;
    } else {
        erase_committed(get_last_grapheme(committed_.text()));
        reopen_committed_word();
    }
    is_ranked_ = false;
    return true;
}

bool Session::State::erase_word() {
    if (!has_word() && !beam_.empty()) {
        beam_.pop_word();
    } else if (!has_word()) {
        if (committed_.text().empty()) return false;
        erase_committed(committed_.get_last_word());
    }
    clear_pending();
    return true;
}

/// The committed text ends in `suffix`.
void Session::State::erase_committed(std::string_view suffix) {
    for (const char byte : suffix) erase_count_ += utf8::is_continuation(byte) ? 0U : 1U;
    committed_.truncate(committed_.text().size() - suffix.size());
}

bool Session::State::move_cursor(std::string_view text, std::size_t old_offset,
                                 std::size_t new_offset) {
    if (std::max(old_offset, new_offset) > text.size()) return false;
    discard_preedit();
    if (mode_ == Mode::kSpell) mode_ = Mode::kPredict;
    const std::string_view text_before(text.data(), new_offset);
    if (!committed_.move_cursor(text_before, old_offset))
        committed_.reset(text_before, traits().learns ? user_ : nullptr);
    text.remove_prefix(new_offset);
    precedes_word_ = continues_word(layout(), text);
    is_at_cursor_ = reopen_committed_word();
    return true;
}

void Session::State::erase_text(std::size_t character_count) {
    discard_preedit();
    committed_.truncate(utf8::drop_last(committed_.text(), character_count).size());
}

void Session::State::shorten_pending() {
    if (pending_.keys.empty()) return clear_pending();
    const std::size_t size = pending_.keys.size - 1U;
    // Decoding again would lose the spelling of a word that no pack has.
    const bool is_unlisted = !pending_.forced.empty() && !pending_.is_unconfirmed &&
                             !vocabulary_.find_word(pending_.forced).is_listed;
    const Spelling locked = (is_unlisted ? pending_.forced : pending_.locked).slice(0, size);
    pending_ = {pending_.keys.slice(0, size), locked, locked.size == size ? locked : Spelling()};
    is_tapping_ = is_chosen_ = false;
}

/// Returns false unless the committed text ends in a word that can be reopened.
bool Session::State::reopen_committed_word() {
    if (mode_ == Mode::kDigits || is_composing() || is_secret() || has_policy() || precedes_word_)
        return false;
    const TextToken last = committed_.get_last_token();
    // A curly apostrophe or a decomposed accent would be rewritten.
    if (!last.is_word || vocabulary_.write(last.spelling).view() != last.text) return false;

    const Source source = committed_.get_source(last.text);
    const Word found = vocabulary_.find_word(last.spelling);
    const Spelling& word = found.spelling;
    is_external_ = source == Source::kExternal;
    erase_committed(last.text);
    choose_casing();
    Casing casing = casing_;
    for (const Casing other : {Casing::kLowerCase, Casing::kCapitalized, Casing::kAllCaps}) {
        if (apply_casing(word, casing) != last.spelling &&
            apply_casing(word, other) == last.spelling)
            casing = other;
    }
    reopen_word(last.spelling, casing);
    pending_.is_unconfirmed = source == Source::kUnchosen && !found.is_known;
    return true;
}

void Session::State::reopen_word(const Spelling& word, Casing casing) {
    pending_ = {layout().get_keys(word), is_multi_tap() ? word : Spelling(), word};
    casing_ = casing;
}

}  // namespace ninekey
