#pragma once

#include <span>

#include "builder/model.hpp"

namespace ninekey {

/// Returns `model` with only the words at `word_indexes`, in that order, and the n-grams that have
/// no other word. Costs are not renormalized.
[[nodiscard]] Model select_words(const Model& model, std::span<const Token> word_indexes);

}  // namespace ninekey
