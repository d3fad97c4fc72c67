#include "builder/model_subset.hpp"

#include <algorithm>
#include <numeric>

namespace ninekey {

Model select_words(const Model& model, std::span<const Token> word_indexes) {
    Model subset = {{}, {}, model.network, model.number_suffixes, model.emoji};
    std::vector<Token> tokens(Model::kFirstWord + model.words.size(), UINT32_MAX);
    std::iota(tokens.begin(), tokens.begin() + Model::kFirstWord, 0);
    for (const Token index : word_indexes) {
        tokens[Model::kFirstWord + index] =
            static_cast<Token>(Model::kFirstWord + subset.words.size());
        subset.words.push_back(model.words[index]);
    }
    for (Ngram ngram : model.ngrams) {
        const std::span ngram_tokens(ngram.tokens.data(), ngram.order);
        for (Token& token : ngram_tokens) token = tokens[token];
        if (!std::ranges::contains(ngram_tokens, UINT32_MAX)) subset.ngrams.push_back(ngram);
    }
    return subset;
}

}  // namespace ninekey
