// Reads a binary KenLM model. libime ships its word model in this format, and KenLM has no program
// that prints one. Thread-safe.
#pragma once

#include <string_view>
#include <vector>

#include "builder/model.hpp"

namespace ninekey {

struct KenlmModel {
    /// Views of the file, indexed by token. The first is `<unk>`.
    std::vector<std::string_view> words;
    std::vector<Ngram> ngrams;  ///< A unigram for every token, and the bigrams and trigrams.
};

/// Reads a trigram model from `build_binary -a BITS -q BITS trie`, in format version 5. Throws
/// std::runtime_error if `bytes` is truncated, corrupt or in another format.
[[nodiscard]] KenlmModel read_kenlm_model(std::string_view bytes);

}  // namespace ninekey
