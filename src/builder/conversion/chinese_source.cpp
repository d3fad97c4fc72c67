#include "builder/conversion/chinese_source.hpp"

#include <charconv>
#include <cmath>
#include <unordered_map>

#include "formatting/format_text.hpp"
#include "ninekey/text_error.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

/// The probability of one word outside the model, relative to that of `<unk>`.
constexpr double kUnknownWordProbability = 1.0 / 16;
/// The word model has only a part of the total weight, but no other model scores the reading.
constexpr double kReadingExponent = 2;
/// The probability that the input stops after any character, and after the first of a clause.
constexpr double kPartialClauseProbability = 1.0 / 32;
constexpr double kSingleCharacterProbability = 0.5;

/// Tuned on text messages. The word model has no clause ends, so the character model's weigh more.
constexpr ConversionWeights kWeights = {.character_weight = 72,
                                        .adaptation_weight = 112,
                                        .word_end_weight = 0,
                                        .character_end_weight = 200,
                                        .completion_penalty = 6 * kBit,
                                        .beam_size = 6,
                                        .beam_margin = 8 * kBit};

double parse_reading_probability(std::string_view field) {
    double logarithm = 0;
    const auto [end, error] = std::from_chars(field.begin(), field.end(), logarithm);
    if (error != std::errc() || end != field.end() || !std::isfinite(logarithm))
        throw TextError(field.data(), format_text("log probability '{}' is not a number", field));
    return std::pow(10, logarithm);
}

/// libime's model has no clause boundaries, so they get unigrams of cost 0.
std::vector<Ngram> add_boundary_tokens(std::vector<Ngram> ngrams) {
    for (Ngram& ngram : ngrams) {
        for (Token& token : std::span(ngram.tokens).first(ngram.order))
            token += ConversionSource::kUnknown;
    }
    for (const Token token : {ConversionSource::kClauseStart, ConversionSource::kClauseEnd})
        ngrams.push_back({.tokens = {token}, .order = 1});
    return ngrams;
}

}  // namespace

ConversionSource build_chinese_source(std::string_view lexicon, KenlmModel word_model) {
    check_text(lexicon);
    ConversionSource source;
    source.method = InputMethod::kPinyin;
    source.weights = kWeights;
    source.word_ngrams = add_boundary_tokens(std::move(word_model.ngrams));
    std::unordered_map<std::string_view, Token> tokens;
    for (Token token = ConversionSource::kUnknown; const std::string_view word : word_model.words)
        tokens.emplace(word, token++);

    std::unordered_map<std::string_view, std::uint32_t> word_indexes;
    for_each_line(lexicon, [&](std::string_view line) {
        const std::string_view text = consume_field(line);
        const std::string_view reading = consume_field(line);
        double probability = std::pow(parse_reading_probability(line), kReadingExponent);
        const auto found = tokens.find(text);
        if (found == tokens.end()) probability *= kUnknownWordProbability;
        const auto [index, is_new] =
            word_indexes.try_emplace(text, static_cast<std::uint32_t>(source.words.size()));
        if (is_new) {
            source.words.push_back({std::string(text), found == tokens.end()
                                                           ? ConversionSource::kUnknown
                                                           : found->second});
        }
        source.entries.push_back(
            {index->second, std::string(reading), quantize_probability(probability)});
    });
    return source;
}

void allow_partial_clauses(std::vector<Ngram>& character_ngrams) {
    constexpr Token kStart = ConversionSource::kClauseStart;
    constexpr Token kEnd = ConversionSource::kClauseEnd;
    std::erase_if(character_ngrams, [](const Ngram& ngram) {
        return ngram.order == 3 && ngram.tokens[0] == kStart && ngram.tokens[2] == kEnd;
    });
    std::vector<Ngram> single_characters;
    for (Ngram& ngram : character_ngrams) {
        if (ngram.tokens[ngram.order - 1U] == kEnd) {
            ngram.cost =
                quantize_probability(dequantize_cost(ngram.cost) + kPartialClauseProbability);
        } else if (ngram.order == 2 && ngram.tokens[0] == kStart) {
            single_characters.push_back({{kStart, ngram.tokens[1], kEnd},
                                         3,
                                         quantize_probability(kSingleCharacterProbability)});
        }
    }
    character_ngrams.insert(character_ngrams.end(), single_characters.begin(),
                            single_characters.end());
}

}  // namespace ninekey
