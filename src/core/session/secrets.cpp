#include "core/session/secrets.hpp"

#include <utility>

#include "base/ascii.hpp"
#include "base/utf8.hpp"
#include "core/text/scripts.hpp"
#include "core/text/tokenizer.hpp"

namespace ninekey {
namespace {

/// Prose does not attach these to a word.
constexpr std::string_view kCodeSymbols = "_#$%^&+=|\\~<>{}@`";
/// Prose attaches these only to the outside of a word.
constexpr std::string_view kOuterSymbols = "!*[]";
/// One of these alone joins the parts of a passphrase. "mother-in-law" has only two.
constexpr std::string_view kSeparators = "-./:";
constexpr unsigned kMaxSeparatorCount = 2;
/// "iPhone" and "McDonald" have one.
constexpr unsigned kMaxInnerCapitalCount = 1;

/// The minimum letter counts at which the letter model tests a chunk's unknown words: for
/// one word, for one with an inner capital, and for several.
constexpr std::size_t kMinWordLength = 12;
constexpr std::size_t kMinLengthWithCapitals = 6;
constexpr std::size_t kMinLengthOfParts = 8;
/// The letter model's mean cost per letter, above which a spelling is classified as random.
constexpr Cost kRandomLetterCost = 11 * kBit / 2;
/// A margin on the total, since one rare letter raises the mean of a short name.
constexpr Cost kMarginCost = 4 * kBit;

bool contains(std::string_view symbols, char32_t character) {
    return character < 0x80 && symbols.contains(static_cast<char>(character));
}

bool is_outer_symbol(char32_t character) {
    return contains(kOuterSymbols, character) || (character >= U'¢' && character <= U'§') ||
           character == U'€';
}

bool has_secret_shape(const Layout& layout, std::string_view chunk) {
    bool has_letter = false;
    bool has_code_character = chunk.front() == '/';  // a path
    bool follows_letter = false;
    bool follows_separator = false;
    bool follows_outer_symbol = false;
    bool follows_lower_case = false;
    unsigned separator_count = 0;
    unsigned inner_capital_count = 0;
    unsigned capital_run_length = 0;
    unsigned lower_case_run_length = 0;
    while (!chunk.empty()) {
        const char32_t character = utf8::consume(chunk);
        // These scripts attach numbers and symbols to their words, so only other letters count.
        if (is_unspaced(character)) continue;
        if (is_ascii_digit(character) || !is_in_word(layout, character)) {
            has_code_character |= is_ascii_digit(character) || contains(kCodeSymbols, character);
            follows_separator =
                std::exchange(follows_letter, false) && contains(kSeparators, character);
            follows_outer_symbol |= has_letter && is_outer_symbol(character);
            follows_lower_case = false;
            capital_run_length = 0;
            continue;
        }
        const bool is_capital =
            is_ascii_upper(character) || layout.find_letter(character) >= kUpper;
        if (is_capital && follows_lower_case) capital_run_length = 0;
        capital_run_length += static_cast<unsigned>(is_capital);
        lower_case_run_length = is_capital ? 0 : lower_case_run_length + 1;
        // "DVDs" and "OKed" are words, and "PASSword" is not.
        if (follows_outer_symbol || (capital_run_length > 2 && lower_case_run_length > 2))
            return true;
        separator_count += static_cast<unsigned>(follows_separator);
        inner_capital_count += is_capital && follows_lower_case ? 1 : 0;
        has_letter = follows_letter = true;
        follows_separator = false;
        follows_lower_case = !is_capital;
    }
    return has_letter && (has_code_character || separator_count > kMaxSeparatorCount ||
                          inner_capital_count > kMaxInnerCapitalCount);
}

/// Uses the language in which `spelling` costs least.
Cost compute_spelling_cost(const Vocabulary& vocabulary, const Spelling& spelling) {
    Cost min_cost = 2 * kRandomLetterCost * spelling.size;
    vocabulary.for_each_language([&](Language language) {
        const Ngrams& model = vocabulary.pack(language).letters;
        const Spelling letters = fold_case(vocabulary.spell_in(language, spelling));
        Ngrams::State state = model.advance({}, kWordStart);
        Cost cost = 0;
        for (const Letter letter : letters) {
            cost += model.cost(state, letter);
            state = model.advance(state, letter);
        }
        if (!letters.empty()) min_cost = std::min(min_cost, cost);
    });
    return min_cost;
}

bool has_random_letters(const Vocabulary& vocabulary, std::string_view chunk) {
    std::size_t min_length = kMinWordLength;
    std::size_t length = 0;
    Cost excess_cost = 0;
    for (Tokenizer tokens(vocabulary.alphabets(), chunk); const auto token = tokens.next();) {
        const Spelling& spelling = token->spelling;
        const bool is_ascii = token->text.size() == spelling.size;
        if (!token->is_word || !is_ascii) continue;
        // A part that was learned while the chunk was still short does not count as known.
        const Word word = vocabulary.find_word(spelling);
        if (word.is_listed || (word.is_known && token->text.size() == chunk.size())) continue;
        if (length != 0) min_length = std::min(min_length, kMinLengthOfParts);
        if (spelling.slice(1) != fold_case(spelling.slice(1))) min_length = kMinLengthWithCapitals;
        length += spelling.size;
        excess_cost +=
            compute_spelling_cost(vocabulary, spelling) - kRandomLetterCost * spelling.size;
    }
    return length >= min_length && excess_cost > kMarginCost;
}

}  // namespace

bool is_secret(const Vocabulary& vocabulary, std::string_view chunk) {
    return has_secret_shape(vocabulary.layout(), chunk) ||
           (chunk.size() >= kMinLengthWithCapitals && has_random_letters(vocabulary, chunk));
}

}  // namespace ninekey
