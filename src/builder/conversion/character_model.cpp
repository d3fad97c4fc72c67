#include "builder/conversion/character_model.hpp"

#include <algorithm>
#include <stdexcept>

#include "builder/model_text.hpp"
#include "formatting/format_text.hpp"
#include "ninekey/text_error.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

constexpr auto kStartToken = static_cast<Token>(SpecialToken::kStart);
constexpr auto kEndToken = static_cast<Token>(SpecialToken::kSymbol);
constexpr auto kUnknownToken = static_cast<Token>(SpecialToken::kUnknown);

/// Each token's pseudo-count, which is all that `<unknown>` has.
constexpr double kPriorCount = 0.5;

bool is_clause_character(char32_t character) {
    // The range has 々, kana and Hangul syllables, but no fullwidth Latin letters.
    return is_chinese(character) || (character >= 0x3000 && character <= 0xD7A3 &&
                                     get_category(character) == Category::kLetter);
}

/// Returns the ConversionSource token of a Model token, or `nullopt` if there is none.
std::optional<Token> convert_token(Token token) {
    if (token >= Model::kFirstWord)
        return token - Model::kFirstWord + ConversionSource::kFirstToken;
    if (token == kStartToken) return ConversionSource::kClauseStart;
    if (token == kEndToken) return ConversionSource::kClauseEnd;
    if (token == kUnknownToken) return ConversionSource::kUnknown;
    return std::nullopt;
}

std::vector<Ngram> convert_ngrams(std::vector<Ngram> ngrams) {
    std::erase_if(ngrams, [](const Ngram& ngram) {
        return !std::ranges::all_of(ngram.tokens,
                                    [](Token token) { return convert_token(token).has_value(); });
    });
    for (Ngram& ngram : ngrams) {
        for (Token& token : ngram.tokens) token = convert_token(token).value_or(0);
    }
    return ngrams;
}

}  // namespace

void ClauseTrainer::append_word(std::string_view word) {
    if (word.starts_with('<')) return clause_.push_back(kUnknownToken);
    const auto [entry, is_new] = tokens_.try_emplace(
        std::string(word), static_cast<Token>(Model::kFirstWord + model_.words.size()));
    if (is_new) model_.words.push_back({.text = entry->first});
    clause_.push_back(entry->second);
}

void ClauseTrainer::end_clause(double weight) {
    if (clause_.size() == 1) return;
    clause_.push_back(kEndToken);
    counts_.add(clause_, static_cast<float>(weight));
    clause_.resize(1);
}

void ClauseTrainer::add_characters(std::string_view text, double weight) {
    while (!text.empty()) {
        const char* begin = text.data();
        if (is_clause_character(consume_character(text))) {
            append_word({begin, text.data()});
        } else {
            end_clause(weight);
        }
    }
    end_clause(weight);
}

void ClauseTrainer::add_words(std::string_view text, double weight) {
    check_text(text);
    for_each_line(text, [&](std::string_view line) {
        for (line = trim(line); !line.empty();) append_word(consume_field(line));
        end_clause(weight);
    });
}

Model ClauseTrainer::finish(std::size_t max_ngram_count) {
    if (model_.words.empty())
        throw std::runtime_error("the texts have no Chinese characters, kana or Hangul");
    model_.ngrams = counts_.estimate(
        std::vector(Model::kFirstWord + model_.words.size(), kPriorCount), max_ngram_count);
    for (std::size_t index = 0; index < model_.words.size(); ++index)
        model_.words[index].cost = model_.ngrams[Model::kFirstWord + index].cost;
    return std::move(model_);
}

void read_character_model(std::string_view text, ConversionSource& source) {
    Model model;
    read_model(text, model);
    source.character_tokens.clear();
    for (Token token = ConversionSource::kFirstToken; const Model::Word& word : model.words) {
        if (count_characters(word.text) != 1)
            throw TextError(text.data(),
                            format_text("the word '{}' is not one character", word.text));
        source.character_tokens[utf8::get_last(word.text)] = token++;
    }
    source.character_ngrams = convert_ngrams(std::move(model.ngrams));
}

std::vector<Model::Word> read_word_model(std::string_view text, ConversionSource& source) {
    Model model;
    read_model(text, model);
    source.word_ngrams = convert_ngrams(std::move(model.ngrams));
    return std::move(model.words);
}

}  // namespace ninekey
