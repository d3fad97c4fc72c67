// Finds the words of Thai text, which has no spaces between them, as the reference for
// `ninekey eval`. A session's longest-match rule depends on the user model, and would make the
// reference depend on what is evaluated.
#pragma once

#include <string>
#include <string_view>

#include "ninekey/pack.hpp"

namespace ninekey {

inline constexpr std::string_view kZeroWidthSpace = "\u200B";

/// Returns `text`, which is UTF-8, with kZeroWidthSpace inside each run of Thai letters, between
/// the words that are most probable by the unigrams of `packs`.
[[nodiscard]] std::string segment_thai(Packs packs, std::string_view text);

}  // namespace ninekey
