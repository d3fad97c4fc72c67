#include "builder/arpa.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>
#include <set>
#include <unordered_map>

#include "formatting/format_text.hpp"
#include "ninekey/text_error.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

constexpr std::string_view kDataMarker = "\\data\\";
constexpr std::size_t kMaxOrder = 3;
/// For a special token that the model lacks: a probability of 2^-10.
constexpr std::uint8_t kDefaultSpecialCost = 80;
/// Ninekey does not predict the end of a message.
constexpr Token kEndToken = UINT32_MAX;

/// Converts a decimal logarithm to units of kCostStep, clamped to `min_cost`..`max_cost`.
int parse_cost(std::string_view field, std::string_view name, double min_cost, double max_cost) {
    double logarithm = NAN;
    if (std::from_chars(field.begin(), field.end(), logarithm).ptr != field.end() ||
        std::isnan(logarithm))
        throw TextError(field.data(), format_text("{} '{:.100}' is not a number", name, field));
    const double cost = -logarithm * std::numbers::ln10 / std::numbers::ln2 * kBit / kCostStep;
    return static_cast<int>(std::lround(std::clamp(cost, min_cost, max_cost)));
}

std::size_t parse_size(std::string_view text) {
    std::size_t size = 0;
    std::from_chars(trim(text).begin(), text.end(), size);
    return size;
}

class ArpaParser {
public:
    explicit ArpaParser(Model& model) : model_(model) {
        for (Token token = 0; token < Model::kFirstWord; ++token) {
            tokens_[Model::kSpecialNames[token]] = token;
            model.ngrams.push_back({{token}, 1, kDefaultSpecialCost});
        }
        tokens_["<s>"] = static_cast<Token>(SpecialToken::kStart);
        tokens_["<unk>"] = tokens_["<UNK>"] = static_cast<Token>(SpecialToken::kUnknown);
        tokens_["</s>"] = kEndToken;
    }

    void parse_line(std::string_view line) {
        if (is_finished_) return;
        if (line.starts_with('\\')) return start_section(line);
        if (order_ == 0) {
            if (!line.starts_with("ngram ") || !line.contains('='))
                throw TextError(line.data(), "expected `ngram ORDER=COUNT`");
            counts_.push_back(parse_size(line.substr(line.find('=') + 1)));
            return;
        }
        ++line_count_;
        if (order_ <= kMaxOrder) parse_ngram(line);
    }

    [[nodiscard]] bool is_finished() const { return is_finished_; }

private:
    void start_section(std::string_view line) {
        if (order_ != 0 && line_count_ != counts_[order_ - 1])
            throw TextError(line.data(), format_text("there are {} {}-grams, but the header has {}",
                                                     line_count_, order_, counts_[order_ - 1]));
        is_finished_ = order_ == counts_.size();
        const std::string expected =
            is_finished_ ? "\\end\\" : format_text("\\{}-grams:", ++order_);
        if (line != expected) throw TextError(line.data(), format_text("expected `{}`", expected));
        line_count_ = 0;
    }

    void parse_ngram(std::string_view line) {
        const char* const start = line.data();
        Ngram ngram = {.order = static_cast<std::uint8_t>(order_)};
        ngram.cost = static_cast<std::uint8_t>(
            parse_cost(consume_field(line), "the log probability", 0, UINT8_MAX));
        for (std::size_t index = 0; index < order_; ++index)
            ngram.tokens[index] = get_token(consume_field(line), ngram.cost);
        if (!line.empty() && order_ < kMaxOrder)
            ngram.back_off =
                static_cast<std::int8_t>(parse_cost(line, "the back-off", -INT8_MAX, INT8_MAX));
        if (std::ranges::contains(ngram.tokens, kEndToken)) return;
        if (order_ == 1 && ngram.tokens[0] < Model::kFirstWord) {
            model_.ngrams[ngram.tokens[0]] = ngram;
            return;
        }
        if (!seen_.insert({order_, ngram.tokens}).second)
            throw TextError(start, format_text("this {}-gram is listed twice", order_));
        // Some tools prune a context and keep its extensions, which a pack cannot store.
        if (order_ < kMaxOrder || seen_.contains({2, {ngram.tokens[0], ngram.tokens[1]}}))
            model_.ngrams.push_back(ngram);
    }

    /// A unigram adds its word, with `cost`.
    Token get_token(std::string_view word, std::uint8_t cost) {
        if (word.empty())
            throw TextError(word.data(), format_text("expected {} words in this section", order_));
        if (const auto found = tokens_.find(word); found != tokens_.end()) return found->second;
        if (order_ != 1)
            throw TextError(word.data(), format_text("the word '{:.100}' has no unigram", word));
        model_.words.push_back({normalize_nfc(word), cost});
        return tokens_[word] = static_cast<Token>(Model::kFirstWord + model_.words.size() - 1);
    }

    Model& model_;
    std::unordered_map<std::string_view, Token> tokens_;
    std::set<std::pair<std::size_t, decltype(Ngram::tokens)>> seen_;  // with their orders
    std::vector<std::size_t> counts_;                                 // by order, from 1
    std::size_t order_ = 0;                                           // of the current section
    std::size_t line_count_ = 0;
    bool is_finished_ = false;
};

/// Models for speech recognition have every word in capitals.
void lower_all_caps(Model& model) {
    for (const Model::Word& word : model.words) {
        for (std::string_view text = word.text; !text.empty();) {
            const char32_t character = utf8::consume(text);
            if (to_upper(character) != character) return;
        }
    }
    for (Model::Word& word : model.words) word.text = to_lower_case(word.text);
}

}  // namespace

bool is_arpa_model(std::string_view text) {
    return text.contains(kDataMarker);
}

void read_arpa_model(std::string_view text, Model& model) {
    check_text(text);
    ArpaParser parser(model);
    for_each_line(text.substr(text.find(kDataMarker) + kDataMarker.size()),
                  [&](std::string_view line) { parser.parse_line(trim(line)); });
    if (!parser.is_finished())
        throw TextError(text.end(), "the last line must be `\\end\\`; the file may be truncated");
    lower_all_caps(model);
}

}  // namespace ninekey
