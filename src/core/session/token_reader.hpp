// Private to CommittedText.
#pragma once

#include "base/utf8.hpp"
#include "core/session/committed_text.hpp"
#include "core/text/scripts.hpp"

namespace ninekey {

/// A link is one symbol, whatever it starts with.
inline bool is_unspaced_run(const TextToken& token) {
    return token.special != SpecialToken::kSymbol && is_unspaced(utf8::get_first(token.text));
}

/// A Tokenizer of part of the text that also divides it at the recorded starts of words.
class CommittedText::TokenReader {
public:
    TokenReader(const CommittedText& text, std::size_t begin, std::size_t end)
        : text_(text),
          tokenizer_(text.vocabulary_.alphabets(), {text.text_.data() + begin, end - begin}) {}

    std::optional<TextToken> next() { return kIsSmall ? tokenizer_.next() : next_word(); }

private:
    std::optional<TextToken> next_word() {
        if (run_.empty()) {
            const auto token = tokenizer_.next();
            if (!token || !is_unspaced_run(*token)) return token;
            run_ = token->text;
            chunk_ = token->chunk;
        }
        const std::span states = text_.states_.subspan(text_.get_offset(run_));
        std::size_t size = 1;
        while (size < run_.size() && !states[size].starts_word) ++size;
        auto token = Tokenizer(text_.vocabulary_.alphabets(), {run_.data(), size}).next();
        if (token) token->chunk = chunk_;
        run_.remove_prefix(size);
        return token;
    }

    const CommittedText& text_;
    Tokenizer tokenizer_;
    std::string_view run_;  // the rest of a token in an unspaced script
    std::string_view chunk_;
};

}  // namespace ninekey
