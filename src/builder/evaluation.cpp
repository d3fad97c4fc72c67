#include "builder/evaluation.hpp"

#include <span>
#include <utility>
#include <vector>

#include "builder/thai_segmentation.hpp"
#include "core/text/tokenizer.hpp"
#include "core/user/user_history.hpp"
#include "engine/text_buffer.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

/// The candidates that one key press can select.
constexpr std::size_t kVisibleCandidateCount = 4;
/// A word that is not among this many candidates is typed by multi-tap.
constexpr std::size_t kMaxCandidateRank = 10;

struct MessageToken {
    bool has_leading_space;
    TextToken token;
};

class TypingSimulator {
public:
    TypingSimulator(Packs packs, bool is_sentence_mode, Evaluation& result)
        : user_(packs),
          alphabets_(user_.model().memory().words().alphabets()),
          layout_(alphabets_.front()),
          buffer_(packs, user_.model(), {.sentence = is_sentence_mode}),
          result_(result) {}

    [[nodiscard]] const Alphabets& alphabets() const { return alphabets_; }

    void type_by_word(std::span<const MessageToken> message) {
        buffer_.reset();
        for (const auto& [has_leading_space, token] : message) {
            if (has_leading_space) buffer_.press('0');
            if (token.is_word) {
                type_word(token);
            } else {
                buffer_.insert(token.text);
            }
        }
    }

    void type_by_clause(std::span<const MessageToken> message) {
        buffer_.reset();
        while (!message.empty()) {
            std::size_t size = 1;
            const bool is_clause = message[0].token.is_word;
            while (is_clause && size < std::min(message.size(), kMaxClauseLength) &&
                   message[size].token.is_word && message[size].has_leading_space)
                ++size;
            if (message[0].has_leading_space) buffer_.insert(" ");
            if (is_clause) type_clause(message.first(size));
            buffer_.insert({message[0].token.text.begin(), message[size - 1].token.text.end()});
            message = message.subspan(size);
        }
    }

private:
    static constexpr std::size_t kMaxClauseLength = 60;

    [[nodiscard]] bool is_same_word(std::string_view text, const Spelling& word) const {
        return fold_case(alphabets_.spell(text).value_or(Spelling())) == fold_case(word);
    }

    /// Returns kMaxCandidateRank if `word` is not among that many candidates.
    std::size_t find_rank(const Spelling& word) {
        for (std::size_t rank = 0; rank < std::min(buffer_.candidate_count(), kMaxCandidateRank);
             ++rank) {
            if (is_same_word(buffer_.candidate(rank).text(), word)) return rank;
        }
        return kMaxCandidateRank;
    }

    [[nodiscard]] std::size_t count_multi_tap_presses(const Spelling& word) const {
        std::size_t press_count = 0;
        std::uint8_t last_key = 0;
        for (const Letter letter : word) {
            const std::uint8_t key = layout_.get_key(letter);
            press_count += fold_case(letter) + 1U - layout_.get_key_start(key) +
                           (key == std::exchange(last_key, key) ? 1U : 0U);
        }
        return press_count;
    }

    void type_word(const TextToken& token) {
        const Spelling& word = token.spelling;
        std::size_t min_press_count = SIZE_MAX;
        std::size_t rank = 0;
        for (std::size_t key_count = 0; key_count <= word.size; ++key_count) {
            if (key_count > 0) buffer_.press(layout_.get_label(word[key_count - 1]));
            rank = find_rank(word);
            if (rank < kVisibleCandidateCount)
                min_press_count = std::min(min_press_count, key_count + 1);
        }
        if (rank < kMaxCandidateRank) {
            buffer_.pick(rank);
        } else {
            buffer_.cancel();
            buffer_.insert(token.text);
        }
        ++result_.word_count;
        result_.error_count += rank != 0 ? 1 : 0;
        result_.character_count += word.size + 1U;
        result_.press_count += std::min(
            min_press_count,
            word.size + 1U + (rank < kMaxCandidateRank ? rank : count_multi_tap_presses(word) + 1));
    }

    void type_clause(std::span<const MessageToken> clause) {
        const std::size_t start = buffer_.text().size();
        for (const MessageToken& element : clause) {
            if (&element != clause.data()) buffer_.press('0');
            for (const Letter letter : element.token.spelling)
                buffer_.press(layout_.get_label(letter));
        }
        std::string_view preedit = buffer_.text().substr(start);
        for (const MessageToken& element : clause) {
            const std::string_view word = preedit.substr(0, preedit.find(' '));
            preedit.remove_prefix(std::min(word.size() + 1, preedit.size()));
            result_.sentence_error_count += is_same_word(word, element.token.spelling) ? 0U : 1U;
        }
        buffer_.cancel();
    }

    OwnedUserModel user_;
    Alphabets alphabets_;
    const Layout& layout_;
    TextBuffer buffer_;
    Evaluation& result_;
};

}  // namespace

Evaluation evaluate(Packs packs, std::string_view text) {
    Evaluation result;
    TypingSimulator by_word(packs, false, result);
    TypingSimulator by_clause(packs, true, result);
    const Layout& layout = by_word.alphabets().front();
    for_each_line(text, [&](std::string_view raw_line) {
        const std::string line = segment_thai(packs, normalize_nfc(trim(raw_line)));
        std::vector<MessageToken> message;
        for (Tokenizer tokens(by_word.alphabets(), line); const auto token = tokens.next();) {
            TextToken* last = message.empty() ? nullptr : &message.back().token;
            const std::string_view gap(last != nullptr ? last->text.end() : token->text.begin(),
                                       token->text.begin());
            const bool has_leading_space = !gap.empty() && gap != kZeroWidthSpace;
            if (last != nullptr && gap.empty() && token->is_word &&
                layout.is_elision(last->spelling)) {
                last->text = {last->text.begin(), token->text.end()};
                last->spelling = last->spelling + token->spelling;
            } else {
                message.push_back({has_leading_space, *token});
            }
        }
        by_word.type_by_word(message);
        by_clause.type_by_clause(message);
    });
    return result;
}

}  // namespace ninekey
