// Ranks a model's words by the typing errors that they prevent, for a pack with a size limit.
#pragma once

#include <vector>

#include "builder/model.hpp"

namespace ninekey {

/// Returns, for each of `words`, the index of the most probable other word with the same keys, or
/// its own index if there is none.
[[nodiscard]] std::vector<Token> find_competitors(const std::vector<Model::Word>& words,
                                                  const Layout& layout);

/// Returns the indexes of `model.words`, the most useful first, for a pack of at most
/// `max_word_count` words. For a large pack or a model without n-grams, that is cost order.
[[nodiscard]] std::vector<Token> rank_words(const Model& model, const Layout& layout,
                                            std::size_t max_word_count);

}  // namespace ninekey
