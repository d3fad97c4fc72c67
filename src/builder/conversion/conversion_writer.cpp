#include "builder/conversion/conversion_writer.hpp"

#include <algorithm>

#include "builder/conversion/lexicon_writer.hpp"
#include "builder/ngram_counts.hpp"
#include "builder/pack_reader.hpp"
#include "builder/pack_writer.hpp"
#include "builder/section_writers.hpp"
#include "core/conversion/scorer.hpp"
#include "formatting/format_text.hpp"

namespace ninekey {
namespace {

static_assert(ConversionSource::kClauseStart == ConversionModel::kClauseStart &&
              ConversionSource::kClauseEnd == ConversionModel::kClauseEnd &&
              ConversionSource::kUnknown == ConversionModel::kUnknown);

constexpr std::size_t kMaxLatinNgramCount = 60'000;

void check_index(std::string_view name, std::size_t index, std::size_t size) {
    if (index >= size)
        throw std::runtime_error(format_text("{} is {}, but must be below {}", name, index, size));
}

/// Returns the count of tokens.
std::size_t check_ngrams(std::string_view name, const std::vector<Ngram>& ngrams,
                         std::size_t max_context_length) {
    const auto token_count = static_cast<std::size_t>(std::ranges::count(ngrams, 1, &Ngram::order));
    const std::string token_name = format_text("a token of the {} model", name);
    const std::string length_name = format_text("a context length of the {} model", name);
    check_index(token_name, ConversionSource::kUnknown, token_count);
    for (const Ngram& ngram : ngrams) {
        check_index(length_name, ngram.order - std::size_t{1}, max_context_length + 1);
        check_index(token_name, std::ranges::max(ngram.tokens), token_count);
    }
    return token_count;
}

void check_source(const ConversionSource& source, const std::vector<Ngram>& character_ngrams) {
    using conversion::Scorer;
    const std::size_t word_token_count =
        check_ngrams("word", source.word_ngrams, Scorer::kWordContextLength);
    const std::size_t character_token_count =
        check_ngrams("character", character_ngrams, Scorer::kCharacterContextLength);
    for (const auto& [character, token] : source.character_tokens)
        check_index("a character's token", token, character_token_count);
    for (const ConversionSource::Word& word : source.words) {
        check_index("a word's token", word.token, word_token_count);
        if (source.class_count != 0)
            check_index("a word's class", std::max(word.left_class, word.right_class),
                        source.class_count);
    }
    for (const ConversionSource::Entry& entry : source.entries)
        check_index("an entry's word", entry.word, source.words.size());
    if (source.connection_costs.size() != std::size_t{source.class_count} * source.class_count)
        throw std::runtime_error(format_text("there are {} connection costs for {} classes",
                                             source.connection_costs.size(), source.class_count));
}

/// Characters outside the Basic Multilingual Plane are unknown.
std::vector<Token> tabulate_character_tokens(const ConversionSource& source) {
    std::vector<Token> tokens;
    for (const auto& [character, token] : source.character_tokens) {
        if (character > UINT16_MAX) break;
        tokens.resize(character, ConversionSource::kUnknown);
        tokens.push_back(token);
    }
    return tokens;
}

std::string write_conversion_section(const ConversionSource& source) {
    std::vector<Ngram> character_ngrams = source.character_ngrams;
    for (Token token = 0; source.character_ngrams.empty() && token < ConversionSource::kFirstToken;
         ++token)
        character_ngrams.push_back({.tokens = {token}, .order = 1});
    check_source(source, character_ngrams);
    ArrayWriter characters;
    write_ngrams(std::move(character_ngrams), characters);
    ArrayReader character_reader(std::as_bytes(std::span(characters.bytes())));
    const ConversionLexicon lexicon = build_conversion_lexicon(source, Ngrams(character_reader));

    ArrayWriter words;
    words.write_array(std::array{
        ConversionModel::Parameters{std::to_underlying(source.method), source.class_count,
                                    source.unknown_class, source.weights}});
    words.write_array(lexicon.nodes);
    words.write_array(lexicon.entries);
    words.write_array(lexicon.strings);
    words.write_bits(lexicon.entries_by_text);
    words.write_bits(lexicon.entries_by_token);
    std::vector<Ngram> word_ngrams = source.word_ngrams;
    for (Ngram& ngram : word_ngrams) {
        for (Token& token : std::span(ngram.tokens).first(ngram.order))
            token = lexicon.tokens[token];
    }
    write_ngrams(std::move(word_ngrams), words);

    ArrayWriter tables;
    tables.write_array(source.connection_costs);
    tables.write_array(lexicon.syllables);
    tables.write_bits(tabulate_character_tokens(source));
    return words.bytes() + characters.bytes() + tables.bytes();
}

/// Returns the pack's word n-grams, pruned to kMaxLatinNgramCount.
std::vector<Ngram> prune_latin_ngrams(const Pack& pack) {
    Model model = extract_model(pack);
    const auto word_count = static_cast<Token>(model.words.size());
    std::vector<double> probabilities(Model::kFirstWord, 0.01);
    probabilities[static_cast<Token>(SpecialToken::kStart)] = 0.1;
    for (const Model::Word& word : model.words) probabilities.push_back(dequantize_cost(word.cost));
    if (model.ngrams.size() > probabilities.size() + kMaxLatinNgramCount)
        model.ngrams = NgramCounts::prune_model(model.ngrams, probabilities, kMaxLatinNgramCount);
    for (Ngram& ngram : model.ngrams) {
        for (Token& token : std::span(ngram.tokens).first(ngram.order))
            token = token < Model::kFirstWord ? word_count + token : token - Model::kFirstWord;
    }
    return model.ngrams;
}

}  // namespace

std::string write_conversion_pack(const ConversionSource& source, std::string_view language,
                                  const Pack& latin_pack) {
    std::map<SectionTag, ArrayWriter> replacements;
    replacements[SectionTag::kMetadata].write_array(language);
    replacements[SectionTag::kMetadata].write_array(
        format_text("{}\nFor text in Latin letters:\n{}", source.credits, latin_pack.credits()));
    replacements[SectionTag::kNetwork].write_array(std::vector<std::uint32_t>());
    write_ngrams(prune_latin_ngrams(latin_pack), replacements[SectionTag::kContexts]);

    // The other sections are copied, which is much faster than building a smaller lexicon.
    std::vector<PackSection> sections;
    const SectionTable table(latin_pack.bytes().data());
    for (std::size_t index = 0; index < table.size(); ++index) {
        const SectionTag tag = table.get_tag(index);
        if (tag >= SectionTag::kConversion) continue;
        const auto [offset, size] = table.find_extent(tag);
        const auto* const bytes = reinterpret_cast<const char*>(latin_pack.bytes().data());
        sections.push_back({tag, get_section_flags(tag),
                            replacements.contains(tag) ? replacements[tag].bytes()
                                                       : std::string(bytes + offset, size)});
    }
    sections.push_back({SectionTag::kConversion, get_section_flags(SectionTag::kConversion),
                        write_conversion_section(source)});
    std::string pack = assemble_pack(sections);
    if (Pack(std::as_bytes(std::span(pack))).status() != Pack::Status::kOk)
        throw std::runtime_error("the input method or a conversion weight is out of range");
    return pack;
}

}  // namespace ninekey
