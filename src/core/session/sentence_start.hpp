#pragma once

#include <string_view>

#include "core/decoder/vocabulary.hpp"

namespace ninekey {

/// Whether a word after `text` starts a sentence. Emoji and smileys between two sentences are
/// skipped, and the full stop of an abbreviation ends none.
[[nodiscard]] bool starts_sentence(const Vocabulary& vocabulary, std::string_view text);

}  // namespace ninekey
