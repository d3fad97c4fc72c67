// Inexpensive searches that select the few words, beyond the exact matches, to score in full.
#pragma once

#include "core/decoder/context.hpp"

namespace ninekey {

struct Suggestions {
    StaticVector<WordId, 32> pack_words;
    StaticVector<UserWordId, 12> user_words;  ///< for Vocabulary::get_user_word
};

/// Probable words that `keys` are a proper prefix of; with no keys, probable next words. The
/// user's words are returned only for the active language.
[[nodiscard]] Suggestions find_completions(const Vocabulary& vocabulary, Language language,
                                           const Context& context, const Keys& keys);

/// Probable words at an edit distance of one: a neighboring, omitted or doubled key.
[[nodiscard]] Suggestions find_corrections(const Vocabulary& vocabulary, Language language,
                                           const Keys& keys);

}  // namespace ninekey
