// Interpolates a model's words with other distributions of words.
#pragma once

#include <vector>

#include "builder/model.hpp"
#include "builder/spelling_map.hpp"

namespace ninekey {

/// Changes the unigrams of a model, and leaves its longer n-grams. Keeps references to the layout
/// and the model, which must not change until `finish`. Not thread-safe.
class WordMixer {
public:
    struct Word {
        Spelling spelling;
        double probability;
        WordStatus status = WordStatus::kGood;
    };

    WordMixer(const Layout& layout, Model& model);

    [[nodiscard]] const Layout& layout() const { return layout_; }

    /// In the order of the model. A word that the layout cannot type has an empty spelling.
    [[nodiscard]] const std::vector<Word>& words() const { return words_; }

    /// Ignores letter case. Returns null if the word is absent. Valid until the next `mix`.
    [[nodiscard]] const Word* find(const Spelling& spelling) const;

    /// Gives `words`, whose probabilities need not sum to 1, the share `weight` of the total. A
    /// word that is present keeps its letter case, and is no longer doubtful if `words` has it as
    /// good.
    void mix(const std::vector<Word>& words, double weight);

    /// Writes the result to the model.
    void finish();

private:
    const Layout& layout_;
    Model& model_;
    std::vector<Word> words_;
    std::vector<double> unigrams_;      // by token; smoothing makes them differ from the words'
    SpellingMap<std::size_t> indices_;  // by folded spelling
};

}  // namespace ninekey
