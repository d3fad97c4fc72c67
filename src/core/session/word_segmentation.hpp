// Divides text in an unspaced script that the session did not type word by word.
#pragma once

#include <string_view>

#include "base/function_ref.hpp"
#include "core/conversion/converter.hpp"
#include "core/decoder/vocabulary.hpp"

namespace ninekey {

/// Consecutive picks that together are at most this long are learned as one word.
inline constexpr std::size_t kMaxPhraseBytes = 36;

/// Visits the longest known word at each offset of the Thai, Chinese and Japanese runs of `text`.
/// Adjacent unknown characters are one word. `converter` may be null.
void for_each_unspaced_word(const Vocabulary& vocabulary, const Converter* converter,
                            std::string_view text, FunctionRef<void(std::string_view)> visit);

}  // namespace ninekey
