#include "core/session/committed_text.hpp"

#include <cstring>

#include "base/utf8.hpp"
#include "core/session/token_reader.hpp"
#include "core/session/word_segmentation.hpp"

namespace ninekey {
namespace {

/// These bound the part of a chunk that an edit reads again, and so the cost of an event.
constexpr std::size_t kMaxTailBytes = 1024;
constexpr unsigned kMaxTailTokenCount = 64;

constexpr std::size_t get_following_capacity(std::size_t capacity) {
    return kIsSmall ? 0 : capacity / 2;
}

}  // namespace

/// At most `max_size` bytes, from the start of a word if there is one.
std::string_view CommittedText::get_suffix(std::string_view text, std::size_t max_size) {
    if (text.size() <= max_size) return text;
    text.remove_prefix(text.size() - max_size);
    if (const std::size_t space = text.find(' '); space <= max_size / 2) text.remove_prefix(space);
    while (!text.empty() && utf8::is_continuation(text.front())) text.remove_prefix(1);
    return text;
}

std::size_t CommittedText::memory_needed(Packs packs, std::size_t capacity) {
    return Arena::get_size<char>(capacity) + Arena::get_size<ByteState>(capacity) +
           2 * Arena::get_size<char>(get_following_capacity(capacity)) +
           ContextStack::memory_needed(packs);
}

CommittedText::CommittedText(const Vocabulary& vocabulary, std::size_t capacity, Arena& arena)
    : vocabulary_(vocabulary),
      text_(arena.allocate<char>(capacity)),
      states_(arena.allocate<ByteState>(capacity)),
      following_text_(arena.allocate<char>(get_following_capacity(capacity))),
      following_states_(arena.allocate<ByteState>(get_following_capacity(capacity))),
      context_(vocabulary, arena) {}

/// Returns the offset of the chunk that ends at `end`, or of its last tokens if it is very long.
std::size_t CommittedText::find_tail(std::size_t end) const {
    if (kIsSmall) return find_last_chunk({text_.data(), end});
    const std::size_t min_offset = end - std::min(end, kMaxTailBytes);
    const std::size_t chunk_offset =
        min_offset + find_last_chunk({text_.data() + min_offset, end - min_offset});
    unsigned token_count = 0;
    std::size_t token_offset = 0;
    for (std::size_t offset = end; offset > chunk_offset && token_count < kMaxTailTokenCount;) {
        if (!states_[--offset].starts_token) continue;
        token_offset = offset;
        ++token_count;
    }
    // `min_offset` may be inside a character.
    const bool is_whole = min_offset == 0 || chunk_offset > min_offset + 3;
    if (is_whole && token_count < kMaxTailTokenCount) return chunk_offset;
    // A longer token is divided, at an offset that stays in range for many more events.
    return token_count != 0 ? token_offset
                            : utf8::truncate({text_.data(), end}, end - kMaxTailBytes / 2).size();
}

TextToken CommittedText::get_last_token() const {
    TextToken last;
    for (TokenReader tokens(*this, find_tail(size_), size_); const auto token = tokens.next();)
        last = *token;
    return last;
}

std::string_view CommittedText::get_last_word() const {
    const std::string_view trimmed = trim_whitespace_end(text());
    std::size_t offset = find_tail(trimmed.size());
    bool has_unspaced_run = false;
    if (kIsSmall) return {text_.data() + offset, size_ - offset};
    for (TokenReader tokens(*this, offset, trimmed.size()); const auto token = tokens.next();) {
        has_unspaced_run = has_unspaced_run || is_unspaced_run(*token);
        if (has_unspaced_run) offset = get_offset(token->text);
    }
    return {text_.data() + offset, size_ - offset};
}

CommittedText::Source CommittedText::get_source(std::string_view part) const {
    Source source = Source::kExact;
    for (const ByteState state : states_.subspan(get_offset(part), part.size()))
        source = std::min(source, Source{state.source});
    return source;
}

void CommittedText::reset(std::string_view text_before, UserHistory* history) {
    restore_following(following_size_);
    history_ = history;
    size_ = history_count_ = 0;
    external_gap_ = text_before.size();
    is_dropped_typed_ = text_before.empty();
    extend(text_before);
}

// The history holds a message as a stack, so moving left erases text and moving right appends it.
bool CommittedText::move_cursor(std::string_view text_before, std::size_t old_size) {
    if (kIsSmall) return false;
    if (text_before.size() >= old_size) {
        const std::string_view passed = text_before.substr(old_size);
        const std::size_t known_size = std::min(passed.size(), following_size_);
        if (!passed.starts_with({following_text_.last(following_size_).data(), known_size}))
            return false;
        restore_following(known_size);
        append(passed.substr(known_size), Source::kExternal, Division::kByVocabulary);
        return true;
    }
    const std::size_t distance = old_size - text_before.size();
    if (distance > std::min(size_, following_text_.size())) return false;
    if (following_size_ + distance > following_text_.size()) {
        // The furthest text stays unlearned, so that the message can still be erased from.
        const std::string_view following(following_text_.last(following_size_).data(),
                                         following_size_);
        const std::size_t kept_size =
            find_last_chunk(utf8::truncate(following, (following_text_.size() - distance) / 2));
        std::memmove(following_text_.last(kept_size).data(), following.data(), kept_size);
        std::memmove(following_states_.last(kept_size).data(),
                     following_states_.last(following_size_).data(), kept_size);
        following_size_ = kept_size;
    }
    following_size_ += distance;
    for (std::size_t index = 0; index < distance; ++index) {
        following_text_.last(following_size_)[index] = text_[size_ - distance + index];
        following_states_.last(following_size_)[index] = states_[size_ - distance + index];
    }
    truncate(size_ - distance);
    if (size_ < std::min(text_before.size(), 2 * kContextBytes)) extend(text_before);
    return true;
}

/// Appends the first `size` bytes of the following text.
void CommittedText::restore_following(std::size_t size) {
    while (!kIsSmall && size > 0) {
        const std::span states = following_states_.last(following_size_);
        const char* const run = following_text_.last(following_size_).data();
        std::size_t run_size = 1;
        while (run_size < size && states[run_size].source == states[0].source &&
               !states[run_size].starts_word)
            ++run_size;
        following_size_ -= run_size;
        size -= run_size;
        append({run, run_size}, states[0].source,
               states[0].starts_word ? Division::kOneWord : Division::kContinuedWord);
    }
}

void CommittedText::extend(std::string_view text_before) {
    const std::string_view suffix = get_suffix(text_before, text_.size() / 2);
    keep_suffix(std::min(size_, suffix.size()));
    const std::size_t added_size = suffix.size() - size_;
    std::memmove(&states_[added_size], states_.data(), size_);
    std::fill_n(states_.begin(), added_size,
                ByteState{is_dropped_typed_ ? Source::kExact : Source::kExternal, 0});
    // An empty view may have a null pointer, which is undefined behavior in memmove.
    if (!suffix.empty()) std::memmove(text_.data(), suffix.data(), suffix.size());
    size_ = suffix.size();
    has_message_start_ = suffix.size() == text_before.size();
    // The exact counts were dropped with the text. `truncate` corrects any difference at offset 0.
    const std::size_t external_size = std::min(external_gap_, added_size);
    external_gap_ -= external_size;
    if (!kIsSmall) mark_words(0, added_size);
    for (TokenReader tokens(*this, 0, added_size - external_size);
         const auto token = tokens.next();) {
        states_[get_offset(token->text)].history_count = 1;
        states_[get_offset(token->text)].starts_token = true;
    }
    invalidate_context();
}

void CommittedText::keep_suffix(std::size_t size) {
    const std::size_t dropped_size = size_ - size;
    for (const ByteState state : states_.first(dropped_size)) {
        external_gap_ = state.is_typed() ? 0 : external_gap_ + 1;
        is_dropped_typed_ = is_dropped_typed_ && state.is_typed();
    }
    std::memmove(text_.data(), text_.data() + dropped_size, size);
    std::memmove(states_.data(), states_.data() + dropped_size, size);
    size_ = size;
    has_message_start_ = false;
    context_.clear_states();
    const bool has_context =
        context_size_ >= dropped_size && context_size_ != ContextStack::kNoState;
    context_size_ = has_context ? context_size_ - dropped_size : ContextStack::kNoState;
}

void CommittedText::mark_words(std::size_t begin, std::size_t end) {
    for_each_unspaced_word(
        vocabulary_, converter_, {text_.data() + begin, end - begin},
        [&](std::string_view word) { states_[get_offset(word)].starts_word = true; });
}

void CommittedText::join_words(std::size_t size) {
    std::array<char, kMaxWordBytes> word;
    if (size > std::min(size_, word.size()) || find_tail(size_) > size_ - size) return;
    std::copy_n(&text_[size_ - size], size, word.begin());
    truncate(size_ - size);
    append({word.data(), size}, Source::kExact);
}

void CommittedText::append(std::string_view text, Source source, Division division) {
    while (!text.empty()) {
        std::string_view piece(text.data(), std::min(text.size(), text_.size() / 2));
        if (piece.size() < text.size()) {
            const std::size_t chunk = find_last_chunk(piece);
            piece = chunk != 0 ? std::string_view(piece.data(), chunk) : utf8::drop_last(piece, 1);
            if (piece.empty()) return;  // not UTF-8
        }
        if (size_ + piece.size() > text_.size())
            keep_suffix(get_suffix(this->text(), text_.size() / 2).size());
        std::copy(piece.begin(), piece.end(), &text_[size_]);
        std::fill_n(&states_[size_], piece.size(), ByteState{source, 0});
        if (!kIsSmall) {
            states_[size_].starts_word = division != Division::kContinuedWord;
            if (division == Division::kByVocabulary) mark_words(size_, size_ + piece.size());
        }
        apply_edit(size_ + piece.size());
        text.remove_prefix(piece.size());
    }
}

void CommittedText::truncate(std::size_t size) {
    apply_edit(size);
    if (size == 0 && has_message_start_) retract_tokens(history_count_);
}

}  // namespace ninekey
