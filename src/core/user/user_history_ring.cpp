// The ring of tokens of a UserHistory, in which each word's occurrences form a backward list.
#include <utility>

#include "base/ascii.hpp"
#include "core/user/user_history.hpp"

namespace ninekey {
namespace {

/// Removes a leading number such as "221B", which the history holds as kOtherToken.
bool consume_number(std::string_view& text) {
    const auto is_digit = [](char byte) { return byte >= '0' && byte <= '9'; };
    if (!is_digit(text.front())) return false;
    while (!text.empty() &&
           (is_digit(text.front()) || is_ascii_letter(static_cast<unsigned char>(text.front()))))
        text.remove_prefix(1);
    return true;
}

}  // namespace

WriterId UserHistory::allocate_writer() {
    // Depends on the history, so that it differs from run to run with no source of randomness.
    const WriterId last_writer = begin_ == end_ ? 0 : get_writer(end_ - 1);
    writer_seed_ = (writer_seed_ + last_writer + end_) * 1664525U + 1013904223U;
    return writer_seed_ != kNoWriter ? writer_seed_ : 1;
}

void UserHistory::start_message(WriterId writer) {
    if (begin_ != end_ && at(end_ - 1) == kMessageStart) unlink_from(end_ - 1);
    push(kMessageStart, writer);
}

/// Moves the writer's latest message to the end of the history. False if it has none.
bool UserHistory::resume_message(WriterId writer) {
    Position message_end = end_;
    while (message_end != begin_ && get_writer(message_end - 1) != writer) --message_end;
    if (message_end == begin_) return false;
    if (kIsSmall || message_end == end_) return true;

    Position message_begin = message_end - 1;
    while (!starts_saved_message(message_begin)) --message_begin;
    const Position history_end = end_;
    unlink_from(message_begin);
    // If its start has expired, its first token expires too, and a new start reuses that slot.
    words_[at(message_begin)].flags |= UserWord::kRemembered;
    slot(message_begin).word = kMessageStart;
    const auto reverse = [&](Position first, Position last) {
        for (Position count = (last - first) / 2; count > 0; --count, ++first) {
            --last;
            std::swap(slot(first), slot(last));
            std::swap(get_writer(first), get_writer(last));
        }
    };
    reverse(message_begin, message_end);
    reverse(message_end, history_end);
    reverse(message_begin, history_end);
    link_until(history_end);
    return true;
}

/// Makes the last message the writer's, so that its next token can be pushed.
void UserHistory::open_message(WriterId writer) {
    if (writer == kNoWriter || resume_message(writer)) return;
    // Its start was cleared or has expired.
    start_message(writer);
    push(kOtherToken, writer);
}

void UserHistory::retract(WriterId writer) {
    if (!resume_message(writer) || at(end_ - 1) == kMessageStart) return;
    unlink_from(end_ - 1);
}

void UserHistory::unlearn(UserWordId id, WriterId writer) {
    for_each_use(id, [&](Position position) {
        if (get_writer(position) != writer) return true;
        erase_occurrences(id, position, position + 1);
        return false;
    });
}

/// Replaces the word's occurrences in [begin, end) with kOtherToken.
void UserHistory::erase_occurrences(UserWordId id, Position begin, Position end) {
    const Position history_end = end_;
    unlink_from(begin);
    for (Position position = begin; position != end; ++position) {
        if (at(position) == id) slot(position).word = kOtherToken;
    }
    link_until(history_end);
}

/// Replaces each run of tokens that spells `text`, as "Jean", "-" and "Luc" do, with kOtherToken.
void UserHistory::erase_token_runs(std::string_view text) {
    const Position history_end = end_;
    unlink_from(begin_);
    for (Position first = begin_; first != history_end; ++first) {
        std::string_view remaining = text;
        Position last = first;
        while (!remaining.empty() && last != history_end &&
               (at(last) == kOtherToken ? consume_number(remaining)
                                        : at(last) != kMessageStart &&
                                              consume_prefix(remaining, words_.text(at(last))))) {
            ++last;
            while (remaining.starts_with(' ')) remaining.remove_prefix(1);
        }
        if (!remaining.empty()) continue;
        for (Position position = first; position != last; ++position)
            slot(position).word = kOtherToken;
    }
    link_until(history_end);
}

void UserHistory::push(UserWordId id, WriterId writer) {
    if (writer == kNoWriter && id != kMessageStart && begin_ != end_) writer = get_writer(end_ - 1);
    if (end_ - begin_ == ring_.size()) expire_oldest();
    slot(end_).word = id;
    get_writer(end_) = writer;
    link_until(end_ + 1);
}

/// Removes the tokens from `position` on, but leaves them in their slots for `link_until`.
void UserHistory::unlink_from(Position position) {
    while (end_ != position) {
        const Use use = slot(--end_);
        words_[use.word].last_use -= use.since_last;
        --words_[use.word].use_count;
        count_revision();
    }
}

void UserHistory::link_until(Position end) {
    for (; end_ != end; ++end_) {
        UserWord& word = words_[at(end_)];
        slot(end_).since_last = static_cast<std::uint16_t>(end_ - word.last_use);
        word.last_use = end_;
        ++word.use_count;
    }
}

void UserHistory::expire_oldest() {
    UserWord& word = words_[at(begin_++)];
    --word.use_count;
    word.flags |= UserWord::kRemembered;
}

}  // namespace ninekey
