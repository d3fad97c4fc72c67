#include "builder/word_mixer.hpp"

namespace ninekey {

WordMixer::WordMixer(const Layout& layout, Model& model)
    : layout_(layout), model_(model), unigrams_(Model::kFirstWord + model.words.size()) {
    for (const Model::Word& word : model.words) {
        const Spelling spelling = layout.spell(word.text).value_or(Spelling());
        indices_.try_emplace(fold_case(spelling), words_.size());
        words_.push_back({spelling, dequantize_cost(word.cost), word.status});
    }
    for (const Ngram& ngram : model.ngrams) {
        if (ngram.order == 1) unigrams_[ngram.tokens[0]] = dequantize_cost(ngram.cost);
    }
}

const WordMixer::Word* WordMixer::find(const Spelling& spelling) const {
    const auto found = indices_.find(fold_case(spelling));
    return found == indices_.end() ? nullptr : &words_[found->second];
}

void WordMixer::mix(const std::vector<Word>& words, double weight) {
    double total = 0;
    for (const Word& word : words) total += word.probability;
    if (total <= 0) return;
    for (std::size_t index = 0; index < words_.size(); ++index) {
        words_[index].probability *= 1 - weight;
        unigrams_[Model::kFirstWord + index] *= 1 - weight;
    }
    indices_.reserve(indices_.size() + words.size());
    for (const auto& [spelling, probability, status] : words) {
        const auto [position, is_new] = indices_.try_emplace(fold_case(spelling), words_.size());
        if (is_new) {
            words_.push_back({spelling, 0, status});
            unigrams_.push_back(0);
        }
        Word& word = words_[position->second];
        word.probability += weight * probability / total;
        unigrams_[Model::kFirstWord + position->second] += weight * probability / total;
        if (word.status == WordStatus::kDoubtful) word.status = status;
    }
}

void WordMixer::finish() {
    for (std::size_t index = 0; index < words_.size(); ++index) {
        if (index == model_.words.size()) {
            model_.words.push_back({std::string(WordText(layout_, words_[index].spelling).view())});
            if (!model_.ngrams.empty())
                model_.ngrams.push_back({{static_cast<Token>(Model::kFirstWord + index)}, 1});
        }
        model_.words[index].cost = quantize_probability(words_[index].probability);
        model_.words[index].status = words_[index].status;
    }
    for (Ngram& ngram : model_.ngrams) {
        if (ngram.order == 1) ngram.cost = quantize_probability(unigrams_[ngram.tokens[0]]);
    }
}

}  // namespace ninekey
