// Trains and reads the character and word n-gram models of languages that are typed by conversion.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "builder/conversion/conversion_source.hpp"
#include "builder/ngram_counts.hpp"

namespace ninekey {

/// Counts the n-grams of clauses. In the model, a clause is between `<start>` and `<symbol>`. Not
/// thread-safe.
class ClauseTrainer {
public:
    static constexpr std::size_t kMaxOrder = Ngrams::kMaxContextLength + 1;

    /// Requires `2 <= order <= kMaxOrder`.
    explicit ClauseTrainer(std::size_t order) : counts_(order) {}

    /// A clause is a maximal run of Chinese characters, kana and Hangul, and each character is a
    /// word. Throws TextError unless `text` is UTF-8.
    void add_characters(std::string_view text, double weight);

    /// Each line is a clause, with spaces between its words. A word that starts with '<' counts as
    /// `<unknown>`. Throws TextError unless `text` passes `check_text`.
    void add_words(std::string_view text, double weight);

    /// Returns a model with at most `max_ngram_count` n-grams besides the unigrams. Throws
    /// std::runtime_error if the texts have no clause. Call it only once.
    [[nodiscard]] Model finish(std::size_t max_ngram_count);

private:
    void append_word(std::string_view word);
    void end_clause(double weight);

    NgramCounts counts_;
    Model model_;
    std::unordered_map<std::string, Token> tokens_;
    std::vector<Token> clause_ = {static_cast<Token>(SpecialToken::kStart)};
};

/// Sets `character_ngrams` and `character_tokens` of `source` from a ClauseTrainer's model in
/// the format of `write_model`. Throws TextError if `text` is malformed.
void read_character_model(std::string_view text, ConversionSource& source);

/// Sets `word_ngrams` of `source` from a model in that format, and returns its words, whose tokens
/// start at `ConversionSource::kFirstToken`. Throws TextError if `text` is malformed.
[[nodiscard]] std::vector<Model::Word> read_word_model(std::string_view text,
                                                       ConversionSource& source);

}  // namespace ninekey
