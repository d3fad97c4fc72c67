// Merges the word list that `lang add` downloads. These functions throw std::runtime_error on
// failure.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "builder/skipped_words.hpp"
#include "builder/word_mixer.hpp"

namespace ninekey {

/// Returns `nullopt` if the language `code` has no layout file.
[[nodiscard]] std::optional<Layout> read_shipped_layout(const std::string& code);

/// Returns the words of a FrequencyWords `list`, in lower case and standard spelling, with their
/// counts as probabilities. Entries that are not words go to `skipped`.
[[nodiscard]] std::vector<WordMixer::Word> read_frequency_words(std::string_view language_code,
                                                                const Layout& layout,
                                                                std::string_view list,
                                                                SkippedWords& skipped);

}  // namespace ninekey
