#include "builder/model_text.hpp"

#include <algorithm>
#include <unordered_map>

#include "builder/arpa.hpp"
#include "builder/number_field.hpp"
#include "formatting/format_text.hpp"
#include "ninekey/text_error.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

constexpr std::string_view kSignature = "ninekey model 1";
constexpr std::array<std::string_view, 3> kStatusSuffixes = {"", " doubtful", " offensive"};

template <class Number>
Number consume_number(std::string_view& line, std::string_view field_name) {
    return parse_number<Number>(consume_field(line), field_name);
}

WordStatus parse_status(std::string_view name) {
    const auto* status = std::ranges::find_if(
        kStatusSuffixes, [&](std::string_view suffix) { return trim(suffix) == name; });
    if (status == kStatusSuffixes.end())
        throw TextError(name.data(),
                        format_text("status '{}' is not `doubtful` or `offensive`", name));
    return static_cast<WordStatus>(status - kStatusSuffixes.begin());
}

}  // namespace

void write_model(const Model& model, Output& output) {
    output.write_line(kSignature);
    for (const Model::Word& word : model.words) {
        output.write_line(word.text + ' ' + std::to_string(word.cost) +
                          std::string(kStatusSuffixes[static_cast<std::size_t>(word.status)]));
    }
    // In depth-first order, so that each n-gram needs only its last token.
    std::vector<Ngram> ngrams = model.ngrams;
    std::ranges::sort(ngrams, [](const Ngram& a, const Ngram& b) {
        return std::tie(a.tokens, a.order) < std::tie(b.tokens, b.order);
    });
    for (const Ngram& ngram : ngrams) {
        output.write(std::string(ngram.order, '\t'));
        output.write(model.get_token_name(ngram.tokens[ngram.order - 1U]));
        output.write_line(' ' + std::to_string(ngram.cost) +
                          (ngram.back_off != 0 ? ' ' + std::to_string(ngram.back_off) : ""));
    }
}

void read_model(std::string_view text, Model& model) {
    if (!text.starts_with(kSignature) && is_arpa_model(text)) return read_arpa_model(text, model);
    check_text(text);
    if (!text.starts_with(kSignature))
        throw TextError(text.data(),
                        "not a model; it must start with `ninekey model 1`, or be an ARPA model");
    std::unordered_map<std::string_view, Token> tokens;
    for (Token token = 0; token < Model::kFirstWord; ++token)
        tokens[Model::kSpecialNames[token]] = token;
    Ngram ngram;
    Token next_token = 0;
    for_each_line(text.substr(kSignature.size()), [&](std::string_view line) {
        const std::size_t order = line.find_first_not_of('\t');
        // A unigram without a token is that of the next token.
        const bool is_implicit = line.starts_with("\t ") && next_token < tokens.size();
        line = trim(line);
        const std::string_view name = is_implicit ? line.substr(0, 0) : consume_field(line);
        const auto cost = consume_number<std::uint8_t>(line, "cost");
        if (order == 0) {
            if (!tokens.emplace(name, tokens.size()).second)
                throw TextError(name.data(), format_text("the word '{}' is listed twice", name));
            model.words.push_back({std::string(name), cost, parse_status(line)});
            return;
        }
        const auto token = tokens.find(name);
        if (!is_implicit && token == tokens.end())
            throw TextError(name.data(),
                            format_text("the token '{}' is not among the words above", name));
        const std::size_t max_order = std::min<std::size_t>(ngram.order + 1U, ngram.tokens.size());
        if (order > max_order)
            throw TextError(name.data(),
                            format_text("the n-gram is indented by {} tabs; the limit here is {}",
                                        order, max_order));
        std::fill(ngram.tokens.begin() + order, ngram.tokens.end(), 0);
        ngram.tokens[order - 1] = is_implicit ? next_token : token->second;
        if (order == 1) next_token = ngram.tokens[0] + 1;
        ngram = {ngram.tokens, static_cast<std::uint8_t>(order), cost,
                 line.empty() ? std::int8_t{0} : consume_number<std::int8_t>(line, "back-off")};
        model.ngrams.push_back(ngram);
    });
}

void read_network(std::string_view text, Model& model) {
    check_text(text);
    for_each_line(text, [&](std::string_view line) {
        Model::NetworkRow& row = model.network.emplace_back();
        row.name = consume_field(line);
        row.header = {consume_number<Network::Value>(line, "bias"),
                      consume_number<std::uint16_t>(line, "scale")};
        while (!line.empty()) row.weights.push_back(consume_number<std::int8_t>(line, "weight"));
    });
}

}  // namespace ninekey
