#include "core/user/user_history.hpp"

#include "base/utf8.hpp"
#include "core/text/scripts.hpp"
#include "core/user/contact_names.hpp"
#include "core/user/entries.hpp"

namespace ninekey {
namespace {

using Kind = Change::Kind;

/// The history holds only words, but commands also take the text of an entry.
bool is_valid_text(Kind kind, std::string_view text) {
    if (kIsSmall) return kind <= Kind::kRetract && is_word(text);
    if (kind == Kind::kAddShortcut) return is_shortcut_record(text);
    const bool is_command = kind == Kind::kAdd || kind == Kind::kForget || kind == Kind::kBlock ||
                            kind == Kind::kUnblock;
    return kind <= Kind::kRetract && (is_word(text) || (is_command && is_entry_text(text)));
}

}  // namespace

std::size_t UserHistory::memory_needed(UserModel::Limits limits) {
    return UserWords::memory_needed(limits.words) + Arena::get_size<Use>(limits.history) +
           Arena::get_size<WriterId>(kIsSmall ? 1 : limits.history);
}

// The words' pool is mostly unused, so it is allocated last, which keeps the used pages together.
UserHistory::UserHistory(Alphabets alphabets, UserModel::Limits limits, Arena& arena)
    : UserHistory{alphabets, limits.words, arena.allocate<Use>(limits.history),
                  arena.allocate<WriterId>(kIsSmall ? 1 : limits.history), arena} {}

bool UserHistory::apply(const Change& change) {
    if (!kIsSmall && is_frozen_) return true;
    const NormalizedWord word(change.word);
    Change normalized = {change.kind, word.view(), change.writer};
    if (change.kind == Kind::kStart) {
        start_message(change.writer);
    } else if (change.kind == Kind::kRetract) {
        retract(change.writer);
    } else if (change.kind == Kind::kClear) {
        clear();
    } else if (change.kind == Kind::kLearn &&
               (change.word.empty() || (!kIsSmall && is_only_contact_name(word.view())))) {
        if (!kIsSmall) normalized.word = {};
        open_message(change.writer);
        push(kOtherToken, change.writer);
    } else if (!change_word(normalized)) {
        return false;
    }
    // The kinds above ignore the text.
    if (!is_valid_text(change.kind, normalized.word)) normalized.word = {};
    if (sink_ != nullptr) sink_->receive(normalized);
    return true;
}

/// Such a word is not learned, so that it is removed with its contact.
bool UserHistory::is_only_contact_name(std::string_view word) const {
    const ContactNames* const names = get_contact_names();
    if (names == nullptr || !names->is_unlisted_name(word)) return false;
    const UserWordId id = words_.find(word);
    return id == kNoUserWord || !words_[id].is_learned();
}

bool UserHistory::change_word(const Change& change) {
    const std::string_view word = change.word;
    if (!is_valid_text(change.kind, word)) return false;
    const Kind kind = !kIsSmall && change.kind == Kind::kAddShortcut ? Kind::kAdd : change.kind;
    if ((kind == Kind::kAdd || kind == Kind::kBlock) && !can_pin(word)) return false;
    if (kind != Kind::kLearn) ++generation_;
    if (kind == Kind::kForget) {
        forget(word);
        return true;
    }
    const bool is_removal = kind == Kind::kUnlearn || kind == Kind::kUnblock;
    const UserWordId id = is_removal ? words_.find(word) : insert(word, kind == Kind::kAdd);
    if (id == kNoUserWord) return is_removal;

    if (kind == Kind::kLearn) {
        if (!words_[id].is_pinned()) respell(id, word);
        open_message(change.writer);
        push(id, change.writer);
    } else if (kind == Kind::kUnlearn) {
        unlearn(id, change.writer);
    } else {
        mark_word(kind, id, word);
    }
    return true;
}

/// Adds, remembers, blocks or unblocks a word.
void UserHistory::mark_word(Kind kind, UserWordId id, std::string_view word) {
    if (kind == Kind::kAdd || !words_[id].is_live()) respell(id, word);
    if (kind != Kind::kAdd && kind != Kind::kRemember)
        return set_blocked(word, kind == Kind::kBlock);
    set_flags(id,
              words_[id].flags | (kind == Kind::kAdd ? UserWord::kAdded : UserWord::kRemembered));
    if (!kIsSmall) words_.update_reading(id);
}

void UserHistory::set_blocked(std::string_view word, bool is_blocked) {
    words_.for_each_same(word, [&](UserWordId id) {
        const unsigned others = words_[id].flags & ~unsigned{UserWord::kBlocked};
        set_flags(id, is_blocked ? others | UserWord::kBlocked : others);
    });
}

/// An eighth of the entries and of the pool is reserved for learning.
bool UserHistory::can_pin(std::string_view word) const {
    const auto get_limit = [](std::size_t capacity) { return capacity - capacity / 8; };
    const UserWordId id = words_.find(word);
    return (id != kNoUserWord && words_[id].is_pinned()) ||
           (pinned_count_ < get_limit(words_.capacity()) &&
            pinned_bytes_ + UserWords::get_record_size(word) <= get_limit(words_.pool_capacity()));
}

void UserHistory::set_flags(UserWordId id, unsigned flags) {
    const auto record_size =
        static_cast<std::uint32_t>(UserWords::get_record_size(words_.text(id)));
    if (words_[id].is_pinned()) {
        --pinned_count_;
        pinned_bytes_ -= record_size;
    }
    words_[id].flags = static_cast<std::uint8_t>(flags);
    if (words_[id].is_pinned()) {
        ++pinned_count_;
        pinned_bytes_ += record_size;
    }
}

void UserHistory::respell(UserWordId id, std::string_view word) {
    const std::size_t old_size = words_.text(id).size();
    words_.respell(id, word);
    if (words_[id].is_pinned())
        pinned_bytes_ += static_cast<std::uint32_t>(words_.text(id).size() - old_size);
}

void UserHistory::forget(std::string_view word) {
    if (!kIsSmall) forget_entries(word);
    // No space delimits the word in a phrase, or before a Korean particle. One character is in too
    // many words.
    const bool is_infix = !kIsSmall && is_converted_word(word) && !utf8::drop_last(word, 1).empty();
    for (const auto entry : words_.all()) {
        const UserWordId id = UserWords::get_id(entry);
        const bool has_word =
            is_form_of(words_.text(id), word) ||
            (is_infix && !words_[id].is_added() && words_.text(id).contains(word));
        if (!has_word || (!kIsSmall && !is_word(words_.text(id)))) continue;
        set_flags(id, words_[id].flags & UserWord::kBlocked);
        if (words_[id].use_count != 0) erase_occurrences(id, begin_, end_);
    }
    if (!kIsSmall && (has_punctuation(word) || is_unspaced(utf8::get_first(word))))
        erase_token_runs(word);
}

/// Removes the entries that have `text` as their text or their shortcut, and their uses.
void UserHistory::forget_entries(std::string_view text) {
    // Backward, since `update_reading` moves an entry toward the end.
    for (std::size_t index = words_.all().size(); index-- > 0;) {
        const UserWordId id = UserWords::get_id(words_.all()[index]);
        if (!words_[id].is_added()) continue;
        const EntryRecord record(words_.text(id));
        const bool has_text =
            is_word(record.text) ? is_form_of(record.text, text) : is_same_word(record.text, text);
        if (!has_text && !is_same_word(record.shortcut, text)) continue;
        set_flags(id, words_[id].flags & UserWord::kBlocked);
        words_.update_reading(id);
        if (!has_text) erase_token_runs(record.text);
    }
}

// Evicts first the words that left the history longest ago, and then the oldest tokens.
UserWordId UserHistory::insert(std::string_view text, bool is_added) {
    for (;;) {
        if (const UserWordId id = words_.insert(text, is_added); id != kNoUserWord) return id;
        const std::size_t before = words_.all().size();
        bool has_removable = false;
        std::uint64_t total_age = 0;
        std::uint32_t expired_count = 0;
        const auto is_expired = [](const UserWord& word) {
            return word.use_count == 0 && word.flags == UserWord::kRemembered;
        };
        for (const auto entry : words_.all()) {
            const UserWord& word = words_[UserWords::get_id(entry)];
            has_removable = has_removable || !word.is_pinned();
            total_age += is_expired(word) ? end_ - word.last_use : 0;
            expired_count += is_expired(word) ? 1U : 0U;
        }
        if (!has_removable) return kNoUserWord;
        for (const auto entry : words_.all()) {
            UserWord& word = words_[UserWords::get_id(entry)];
            if (is_expired(word) &&
                std::uint64_t{end_ - word.last_use} * expired_count >= total_age)
                word.flags = 0;
        }
        words_.sweep();
        ++generation_;
        if (words_.all().size() < before) continue;
        for (Position remaining = (end_ - begin_ + 7) / 8; remaining > 0; --remaining)
            expire_oldest();
    }
}

void UserHistory::clear() {
    words_.clear();
    begin_ = end_ = 0;
    pinned_count_ = pinned_bytes_ = 0;
    ++generation_;
}

void UserHistory::describe(ChangeSink& sink) const {
    for (const auto entry : words_.all()) {
        const UserWordId id = UserWords::get_id(entry);
        const std::uint8_t flags = words_[id].flags;
        if ((flags & UserWord::kAdded) != 0) {
            const bool has_shortcut = !kIsSmall && words_.text(id).contains(kShortcutSeparator);
            sink.receive({has_shortcut ? Kind::kAddShortcut : Kind::kAdd, words_.text(id)});
        } else if ((flags & UserWord::kRemembered) != 0) {
            sink.receive({Kind::kRemember, words_.text(id)});
        }
        if ((flags & UserWord::kBlocked) != 0) sink.receive({Kind::kBlock, words_.text(id)});
    }
    for (Position position = begin_; position != end_; ++position) {
        sink.receive({at(position) == kMessageStart ? Kind::kStart : Kind::kLearn,
                      words_.text(at(position))});
    }
}

}  // namespace ninekey
