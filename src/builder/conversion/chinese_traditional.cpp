#include "builder/conversion/chinese_traditional.hpp"

#include <algorithm>
#include <stdexcept>
#include <unordered_map>

#include "builder/system_data.hpp"
#include "formatting/format_text.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

/// Added for each form of a character after the first, which is the most frequent.
constexpr int kAlternativeFormCost = 3 * kBit / kCostStep;

std::vector<std::string> convert_lines(const std::string& opencc_path, const char* configuration,
                                       const std::vector<std::string>& lines) {
    std::string input;
    for (const std::string& line : lines) input += line + '\n';
    std::vector<std::string> converted_lines;
    for_each_line(capture_output({opencc_path, "--noflush", "1", "-c", configuration}, input),
                  [&](std::string_view line) { converted_lines.emplace_back(line); });
    if (converted_lines.size() != lines.size())
        throw std::runtime_error(format_text("{} printed {} lines, expected {}", opencc_path,
                                             converted_lines.size(), lines.size()));
    return converted_lines;
}

/// Copies the entries of each character once for each of its forms after the first. Appends the
/// Simplified words to `source`, and returns their Traditional texts.
std::vector<std::string> add_alternative_forms(ConversionSource& source,
                                               std::string_view character_forms) {
    std::unordered_map<std::string_view, std::string_view> alternatives;
    for_each_line(character_forms, [&](std::string_view line) {
        const std::string_view character = consume_field(line);
        consume_field(line);
        alternatives[character] = line;
    });
    std::vector<std::string> texts;
    for (ConversionSource::Entry entry : std::vector(source.entries)) {
        const ConversionSource::Word word = source.words[entry.word];
        const auto found = alternatives.find(word.text);
        if (found == alternatives.end()) continue;
        entry.cost = static_cast<std::uint8_t>(std::min(entry.cost + kAlternativeFormCost, 255));
        for (std::string_view forms = found->second; !forms.empty();) {
            texts.emplace_back(consume_field(forms));
            entry.word = static_cast<std::uint32_t>(source.words.size());
            source.words.push_back(word);
            source.entries.push_back(entry);
        }
    }
    return texts;
}

/// Gives the text of each single character the token of its most probable Simplified form.
std::map<char32_t, Token> map_character_tokens(const ConversionSource& source,
                                               const std::vector<std::string>& texts) {
    std::unordered_map<Token, std::uint8_t> costs;
    for (const Ngram& ngram : source.character_ngrams) {
        if (ngram.order == 1) costs[ngram.tokens[0]] = ngram.cost;
    }
    std::map<char32_t, Token> tokens = source.character_tokens;
    for (std::size_t index = 0; index < texts.size(); ++index) {
        if (count_characters(texts[index]) != 1) continue;
        const auto simplified =
            source.character_tokens.find(utf8::get_last(source.words[index].text));
        if (simplified == source.character_tokens.end()) continue;
        Token& token =
            tokens.emplace(utf8::get_last(texts[index]), simplified->second).first->second;
        if (costs[simplified->second] < costs[token]) token = simplified->second;
    }
    return tokens;
}

}  // namespace

void convert_to_traditional(ConversionSource& source, std::string_view character_forms,
                            const std::string& opencc_path) {
    std::vector<std::string> texts(source.words.size());
    std::ranges::transform(source.words, texts.begin(), &ConversionSource::Word::text);
    texts = convert_lines(opencc_path, "s2tw.json", texts);
    for (std::string& text :
         convert_lines(opencc_path, "t2tw.json", add_alternative_forms(source, character_forms)))
        texts.push_back(std::move(text));
    source.character_tokens = map_character_tokens(source, texts);
    for (std::size_t index = 0; index < texts.size(); ++index)
        source.words[index].text = std::move(texts[index]);
}

}  // namespace ninekey
