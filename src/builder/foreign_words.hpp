// Words of other languages: those that contaminate a word list, and those that a language borrows.
#pragma once

#include <vector>

#include "builder/word_mixer.hpp"
#include "ninekey/pack.hpp"

namespace ninekey {

/// Treats `list` as a mixture of `vocabulary` and the languages of `others`, and keeps the share of
/// each word's count that is not theirs. Removes a word that is almost wholly theirs.
void remove_foreign_words(const WordMixer& vocabulary, Packs others,
                          std::vector<WordMixer::Word>& list);

/// Removes the words of `model` that are far more probable in `other`, which come from its lines in
/// the training text. Keeps names and punctuation.
void remove_foreign_words(const Layout& layout, const Pack& other, Model& model);

/// Returns the names and the common words of the `english` pack, as doubtful words. Returns none
/// unless `layout` is for the Latin script.
[[nodiscard]] std::vector<WordMixer::Word> list_loanwords(const Layout& layout,
                                                          const Pack& english);

}  // namespace ninekey
