// Keeps the user's history in step with the committed text.
#include <utility>

#include "core/session/secrets.hpp"
#include "core/session/sentence_start.hpp"
#include "core/session/token_reader.hpp"
#include "core/session/word_segmentation.hpp"
#include "core/text/graphemes.hpp"

namespace ninekey {
namespace {

constexpr unsigned kMinNameUseCount = 3;

/// An emoji is stored for the page of recent ones, and an entry so that its use raises its rank.
bool is_learned_verbatim(const Vocabulary& vocabulary, const TextToken& token) {
    if (is_emoji(token.text) && get_first_grapheme(token.text) == token.text) return true;
    const UserWords& words = vocabulary.user().words();
    const UserWordId id = words.find(token.text);
    return id != kNoUserWord && words[id].is_added();
}

}  // namespace

/// A chunk that the cursor divides is incomplete, and may be the start of a secret. So is the tail
/// of a chunk, if it continues a secret or a token.
bool CommittedText::is_withheld(std::string_view chunk) const {
    const std::size_t offset = get_offset(chunk);
    if (!kIsSmall) {
        if (following_size_ != 0 && offset + chunk.size() == size_ &&
            static_cast<unsigned char>(following_text_.last(following_size_)[0]) > ' ')
            return true;
        if ((states_[offset].is_secret || !states_[offset].starts_token) &&
            continues_chunk({text_.data(), offset}, chunk))
            return true;
    }
    return is_secret(vocabulary_, chunk);
}

// An edit can merge or split the adjacent tokens, or make their chunk a secret. So the tokens of
// that chunk are compared before and after, and only the difference is unlearned and learned.
void CommittedText::apply_edit(std::size_t new_size) {
    const std::size_t old_size = std::exchange(size_, new_size);
    const std::size_t begin = find_tail(std::min(old_size, new_size));
    TokenReader old_tokens(*this, begin, old_size);
    TokenReader new_tokens(*this, begin, new_size);
    auto old_token = old_tokens.next();
    auto token = new_tokens.next();

    // Tests each chunk once, however many tokens it has.
    auto check_chunk = [this, tested = static_cast<const char*>(nullptr),
                        result = false](std::string_view chunk) mutable {
        if (std::exchange(tested, chunk.data()) != chunk.data()) result = is_withheld(chunk);
        return result;
    };
    const bool has_secret_changed = history_ != nullptr && old_token && token &&
                                    old_token->chunk != token->chunk &&
                                    check_chunk(token->chunk) != states_[begin].is_secret;
    while (!has_secret_changed && old_token && token && token->text == old_token->text) {
        old_token = old_tokens.next();
        token = new_tokens.next();
    }

    const std::size_t changed_offset =
        old_token ? get_offset(old_token->text) : std::min(old_size, new_size);
    if (old_token || token) rewind_context(changed_offset);
    for (ByteState& state : states_.first(old_size).subspan(changed_offset)) {
        retract_tokens(state.history_count);
        state.history_count = 0;
        state.starts_token = false;
    }
    for (; token; token = new_tokens.next()) {
        if (history_ != nullptr) learn_token(*token, check_chunk(token->chunk));
        states_[get_offset(token->text)].starts_token = true;
    }
}

bool CommittedText::follows_external_text(std::string_view token) const {
    const std::string_view before = trim_whitespace_end({text_.data(), get_offset(token)});
    return before.empty() ? !has_message_start_ : !states_[before.size() - 1].is_typed();
}

/// The letter case in which a token is learned; empty if its text is not learned.
Spelling CommittedText::choose_spelling(const TextToken& token, Source source) const {
    const Spelling& spelling = token.spelling;
    if (spelling.empty() || source == Source::kExternal) return {};
    const Word word = vocabulary_.find_word(spelling);
    if (source == Source::kUnchosen && token.is_word && !word.is_known) return {};
    const bool is_forced =
        spelling.size > 1 && spelling.back() >= kUpper
            ? source != Source::kExact
            : starts_sentence(vocabulary_, {text_.data(), get_offset(token.text)});
    // One use in lower case does not change the spelling of a frequent name.
    const bool is_typo = word.user_id != kNoUserWord &&
                         vocabulary_.user().words()[word.user_id].use_count >= kMinNameUseCount &&
                         spelling == fold_case(spelling);
    if (word.is_listed || is_typo || (is_forced && word.is_known)) return word.spelling;
    return is_forced && source != Source::kExact ? fold_case(spelling) : spelling;
}

void CommittedText::learn_token(const TextToken& token, bool is_secret) {
    ByteState& state = states_[get_offset(token.text)];
    state.is_secret = is_secret;
    // A secret chunk adds one token with no text. So does a run of external tokens, once a typed
    // one follows it.
    if ((is_secret && token.text.data() != token.chunk.data()) ||
        !states_[get_offset(token.text) + token.text.size() - 1].is_typed())
        return;
    const Source source = is_secret ? Source::kExternal : get_source(token.text);
    const WordText word = vocabulary_.write(choose_spelling(token, source));
    const bool keeps_text = !kIsSmall && token.spelling.empty() &&
                            get_source(token.text) != Source::kExternal &&
                            (is_learned_verbatim(vocabulary_, token) ||
                             (converter_ != nullptr && is_converted_word(token.text)));
    if (writer_ == kNoWriter) writer_ = history_->allocate_writer();
    if (history_count_ == 0) history_->apply({Change::Kind::kStart, {}, writer_});
    state.history_count = follows_external_text(token.text) ? 2 : 1;
    history_count_ += state.history_count;
    const Change other = {Change::Kind::kLearn, {}, writer_};
    if (state.history_count == 2) history_->apply(other);
    // If the word cannot be stored, a token with no text keeps the counts correct.
    if (!history_->apply({Change::Kind::kLearn, keeps_text ? token.text : word.view(), writer_}))
        history_->apply(other);
}

void CommittedText::retract_tokens(std::size_t count) {
    for (; count > 0 && history_count_ > 0; --count, --history_count_)
        history_->apply({Change::Kind::kRetract, {}, writer_});
}

void CommittedText::unlearn(std::string_view text) {
    if (writer_ == kNoWriter || history_ == nullptr) return;
    const auto unlearn_word = [&](std::string_view word) {
        history_->apply({Change::Kind::kUnlearn, word, writer_});
    };
    for (Tokenizer tokenizer(vocabulary_.alphabets(), text); const auto token = tokenizer.next();) {
        if (is_unspaced_run(*token)) {
            for_each_unspaced_word(vocabulary_, converter_, token->text, unlearn_word);
        } else {
            unlearn_word(token->spelling.empty() ? token->text
                                                 : vocabulary_.write(token->spelling).view());
        }
    }
}

void CommittedText::withdraw_choices() {
    for (ByteState& state : states_.first(size_))
        state.source = std::min(Source{state.source}, Source::kUnchosen);
    for (ByteState& state : following_states_.last(following_size_))
        state.source = std::min(Source{state.source}, Source::kUnchosen);
}

}  // namespace ninekey
