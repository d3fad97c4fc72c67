// The language model context of the committed text, which is updated once for each event.
#include <utility>

#include "core/session/token_reader.hpp"
#include "core/text/graphemes.hpp"

namespace ninekey {
namespace {

/// An update runs the models over at most this many tokens. Earlier ones have little effect.
constexpr std::size_t kMaxUpdatedTokenCount = 8;

}  // namespace

void CommittedText::invalidate_context() {
    context_size_ = ContextStack::kNoState;
    is_context_stale_ = true;
}

/// The tokens from `offset` on have changed.
void CommittedText::rewind_context(std::size_t offset) {
    if (context_size_ > offset && context_size_ != ContextStack::kNoState)
        context_size_ = context_.restore_state(offset);
    is_context_stale_ = true;
}

/// Returns the offset of the last few tokens, or `begin` if they are all that follow it.
std::size_t CommittedText::find_context_window(std::size_t begin) const {
    std::array<std::size_t, kMaxUpdatedTokenCount> offsets;
    std::size_t count = 0;
    for (TokenReader tokens(*this, begin, size_); const auto token = tokens.next();)
        offsets[count++ % offsets.size()] = get_offset(token->text);
    return count <= offsets.size() ? begin : offsets[count % offsets.size()];
}

void CommittedText::update_context() {
    if (!std::exchange(is_context_stale_, false)) return;
    Context& context = context_.get_context();
    const bool is_near =
        context_size_ <= size_ && (kIsSmall || size_ - context_size_ <= 4 * kContextBytes);
    std::size_t begin = is_near ? context_size_ : size_ - get_suffix(text(), kContextBytes).size();
    if (!kIsSmall) begin = find_context_window(begin);
    std::size_t min_saved_offset = 0;
    if (begin != context_size_) {
        context.clear();
        context_.clear_states();
        if (begin == 0 && has_message_start_)
            context.advance(vocabulary_.get_word(SpecialToken::kStart));
        // The first states of a truncated window have too little context to be restored later.
        if (begin == 0)
            context_.push_state(0);
        else
            min_saved_offset = (begin + size_) / 2;
        context_size_ = begin;
    }
    for (TokenReader tokens(*this, begin, size_); const auto token = tokens.next();) {
        advance_context(*token);
        context_size_ = get_offset(token->text) + token->text.size();
        if (context_size_ >= min_saved_offset) context_.push_state(context_size_);
    }
    context.collect_successors();
}

void CommittedText::advance_context(const TextToken& token) {
    // The models know no emoji, which people use as they do an exclamation mark.
    const Spelling spelling = !kIsSmall && token.spelling.empty() && is_emoji(token.text)
                                  ? vocabulary_.alphabets().spell("!").value_or(Spelling())
                                  : token.spelling;
    context_.get_context().advance(spelling.empty() ? vocabulary_.get_word(token.special)
                                                    : vocabulary_.find_word(spelling));
}

}  // namespace ninekey
