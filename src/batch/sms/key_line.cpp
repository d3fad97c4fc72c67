#include "batch/sms/key_line.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string>

#include "base/bytes.hpp"
#include "batch/scanner/kernels.hpp"
#include "ninekey/keypad.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

/// Bounds the memory. Later selections are parsed twice.
constexpr std::size_t kMaxStoredCount = (std::size_t{6} << 20) / sizeof(Selection);

/// Returns the end of the run of bytes from `kFirst` to `kFirst + kCount - 1` at `cursor`.
template <std::uint8_t kFirst, std::uint8_t kCount>
[[gnu::always_inline]] inline const char* skip_run(const char* cursor, const char* end) {
    static_assert(std::has_single_bit(kCount));
    for (; end - cursor >= 8; cursor += 8) {
        // A borrow only affects the bytes after a mismatch.
        const std::uint64_t mismatches =
            (load<std::uint64_t>(cursor) - repeat_byte(kFirst)) & ~repeat_byte(kCount - 1);
        if (mismatches != 0)
            return cursor + static_cast<unsigned>(std::countr_zero(mismatches)) / 8;
    }
    while (cursor != end && *cursor >= kFirst && *cursor < kFirst + kCount) ++cursor;
    return cursor;
}

/// Parses presses in batches, so that the index's cache misses for a batch can overlap.
class PressParser {
public:
    static constexpr std::size_t kBatchSize = 64;

    struct Token {
        Selection selection;  ///< The sequence of a word is 0.
        std::uint64_t code;   ///< of a word
        std::string_view keys;
        const char* first_key;
    };

    explicit PressParser(std::string_view presses)
        : cursor_(presses.data()), end_(presses.data() + presses.size()) {}

    /// Returns no tokens at the end or at an invalid key. They are valid until the next call.
    std::span<Token> parse_batch(const SequenceIndex& index) {
        std::size_t count = 0;
        const char* cursor = cursor_;
        buffer_.clear();
        while (count < tokens_.size() && buffer_.empty() && parse_token(cursor, tokens_[count])) {
            if (tokens_[count].selection.is_word()) index.prefetch_slot(tokens_[count].code);
            ++count;
        }
        cursor_ = cursor;
        return {tokens_.data(), count};
    }

    [[nodiscard]] const char* get_cursor() const { return cursor_; }

private:
    [[gnu::always_inline]] bool parse_token(const char*& cursor, Token& token) {
        const char* const end = end_;
        const auto peek = [&] { return cursor == end ? kNoKey : *cursor; };
        const char* const first_key = cursor;
        const char* keys_end = cursor;
        const auto skip_stars_from = [&](const char* position) {
            cursor = keys_end = position;
            if (peek() == '*') cursor = skip_run<'*', 1>(cursor, end);
        };
        std::uint32_t sequence = 0;
        if (is_letter_key(peek())) {
            std::size_t run_count = 0;
            for (; is_letter_key(peek()); ++run_count)
                skip_stars_from(skip_run<'2', 8>(cursor, end));
            // A word before an invalid key is never accepted, so it need not match.
            if (cursor != end && *cursor != ' ' && *cursor != '1') return false;
            std::string_view keys(first_key, keys_end);
            if (run_count > 1 || keys.size() > kMaxLineBytes ||
                end - first_key < std::ptrdiff_t{kMaxExactKeyCount}) [[unlikely]]
                keys = copy_letter_keys(keys);
            token.keys = keys;
            token.code = encode_keys(keys);
        } else if (peek() == '1') {
            sequence = Selection::kPunctuationMark;
            skip_stars_from(cursor + 1);
        } else if (peek() == ' ' || peek() == '*') {
            sequence = Selection::kNothing;
            skip_stars_from(cursor);
        } else {
            return false;
        }
        token.first_key = first_key;
        token.selection = {sequence, static_cast<std::uint32_t>(cursor - keys_end), peek() == ' '};
        if (peek() == ' ') ++cursor;
        return true;
    }

    /// Omits the stars, and adds the padding that `encode_keys` requires.
    [[gnu::noinline]] std::string_view copy_letter_keys(std::string_view presses) {
        for (const char key : presses) {
            if (key != '*' && buffer_.size() <= kMaxLineBytes)
                buffer_ += key;  // No word is longer.
        }
        buffer_.append(kMaxExactKeyCount, kNoKey);
        return {buffer_.data(), buffer_.size() - kMaxExactKeyCount};
    }

    const char* cursor_;
    const char* end_;
    std::array<Token, kBatchSize> tokens_;
    std::string buffer_;  // holds the keys of at most the last token of a batch
};

/// Calls `visit(token)`, with the sequence of a word set, while it returns true.
template <class Visit>
void for_each_token(std::string_view presses, const SequenceIndex& index, Visit visit) {
    PressParser parser(presses);
    for (std::span<PressParser::Token> tokens; !(tokens = parser.parse_batch(index)).empty();) {
        for (PressParser::Token& token : tokens) {
            if (token.selection.is_word())
                token.selection.sequence = index.find(token.code, token.keys);
            if (!visit(token)) return;
        }
    }
}

}  // namespace

KeyLine::KeyLine(std::string_view presses, std::size_t max_word_count)
    : presses_(presses), sequences_(std::min({max_word_count, presses.size() / 16, 65'000UZ})) {
    stored_selections_.reserve(std::min(presses.size(), kMaxStoredCount + PressParser::kBatchSize));
    depths_.reserve(std::min(presses.size() / 2 + 1, kMaxStoredCount / 2));
    PressParser parser(presses);
    for (std::span<PressParser::Token> tokens;
         sequences_.size() <= max_word_count &&
         !(tokens = parser.parse_batch(sequences_)).empty();) {
        for (PressParser::Token& token : tokens) {
            if (!token.selection.is_word()) continue;
            const std::uint32_t sequence = sequences_.add(token.code, token.keys);
            if (sequence == depths_.size()) depths_.push_back(1);
            if (token.selection.star_count != 0)
                depths_[sequence] = std::max(depths_[sequence], token.selection.star_count + 1);
            token.selection.sequence = sequence;
        }
        const std::size_t stored_count = stored_selections_.size();
        if (stored_count >= kMaxStoredCount) continue;
        stored_selections_.resize(stored_count + tokens.size());
        std::ranges::transform(tokens, &stored_selections_[stored_count],
                               &PressParser::Token::selection);
        stored_size_ = static_cast<std::size_t>(parser.get_cursor() - presses.data());
    }
    parsed_size_ = static_cast<std::size_t>(parser.get_cursor() - presses.data());
}

const char* KeyLine::find_first_use(std::uint32_t sequence) const {
    const char* position = nullptr;
    for_each_token(presses_, sequences_, [&](const PressParser::Token& token) {
        position = token.first_key;
        return token.selection.sequence != sequence;
    });
    return position;
}

void KeyLine::for_each_batch(FunctionRef<void(std::span<const Selection>)> visit) const {
    for (std::span remaining = stored_selections_; !remaining.empty();) {
        const auto batch = remaining.first(std::min(remaining.size(), kMaxBatchSize));
        visit(batch);
        remaining = remaining.subspan(batch.size());
    }
    HugePageVector<Selection> batch;
    for_each_token(presses_.substr(stored_size_), sequences_, [&](const PressParser::Token& token) {
        if (batch.size() == kMaxBatchSize) {
            visit(batch);
            batch.clear();
        }
        batch.push_back(token.selection);
        return true;
    });
    visit(batch);
}

}  // namespace ninekey
