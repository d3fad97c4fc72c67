// A language's statistics, independent of any layout and of the pack format.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/pack/pack_view.hpp"

namespace ninekey {

/// Returns the cost of `probability` in units of kCostStep, clamped to 0..255.
[[nodiscard]] inline std::uint8_t quantize_probability(double probability) {
    return static_cast<std::uint8_t>(
        std::clamp(std::round(-std::log2(probability) * kBit / kCostStep), 0.0, 255.0));
}

/// Returns the probability of a cost in units of kCostStep.
[[nodiscard]] inline double dequantize_cost(int quantized_cost) {
    return std::exp2(-quantized_cost * kCostStep / double{kBit});
}

/// Costs here and in Model are in units of kCostStep.
struct Ngram {
    std::array<Token, Ngrams::kMaxContextLength + 1> tokens{};
    std::uint8_t order = 0;  ///< The count of `tokens` in use; the rest are 0.
    std::uint8_t cost = 0;
    std::int8_t back_off = 0;  ///< Added for a next token that is not a successor of this n-gram.
};

struct Model {
    /// In `ngrams`, the SpecialToken values come first, and `words` follow in order.
    static constexpr auto kFirstWord = static_cast<Token>(SpecialToken::kCount);
    static constexpr std::array<std::string_view, kFirstWord> kSpecialNames = {
        "<start>", "<number>", "<symbol>", "<unknown>", "<name>"};

    struct Word {
        std::string text;
        std::uint8_t cost = 0;
        WordStatus status = WordStatus::kGood;
        std::uint64_t count = 0;  ///< The exact count from a list, for classic typing; otherwise 0.
    };

    struct NetworkRow {
        std::string name;
        Network::RowHeader header{};
        std::vector<std::int8_t> weights;
    };

    struct Emoji {
        std::vector<std::string> texts;
        /// Indexes into `texts`, by the text of a word. Words that the model lacks are ignored.
        std::unordered_map<std::string, EmojiTable::Matches> matches;
    };

    [[nodiscard]] std::string_view get_token_name(Token token) const {
        return token < kFirstWord ? kSpecialNames[token] : words[token - kFirstWord].text;
    }

    std::vector<Word> words;
    std::vector<Ngram> ngrams;  ///< Empty, or a unigram for every token and any longer n-grams.
    std::vector<NetworkRow> network;
    std::string number_suffixes;  ///< Separated by spaces.
    Emoji emoji;
    /// Whether the doubtful words are predicted or borrowed. They then do not train the models for
    /// out-of-vocabulary words, and the letter model is larger, since the true vocabulary is small.
    bool has_synthetic_words = false;
};

}  // namespace ninekey
