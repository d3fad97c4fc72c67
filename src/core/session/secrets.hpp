// Recognizes text that looks like a password, a code or an access token, which is never learned.
#pragma once

#include <string_view>

#include "core/decoder/vocabulary.hpp"

namespace ninekey {

/// `chunk` is UTF-8 with no whitespace. A false positive costs only one use of its words, so the
/// rules favor privacy; docs/learning.md lists them.
[[nodiscard]] bool is_secret(const Vocabulary& vocabulary, std::string_view chunk);

}  // namespace ninekey
