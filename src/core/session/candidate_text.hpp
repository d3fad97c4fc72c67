#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "base/utf8.hpp"
#include "ninekey/session.hpp"

namespace ninekey {

/// Copies `text` into a candidate's field, with an ellipsis if it is truncated. Returns the size.
inline std::uint8_t fill_field(std::string_view text, decltype(Candidate::bytes)& bytes) {
    // In firmware, only a space before punctuation can exceed the field.
    const bool is_truncated = (!kIsSmall || kHasSpacing) && text.size() > bytes.size();
    const std::string_view ellipsis = is_truncated ? "…" : "";
    if (is_truncated) text = utf8::truncate(text, bytes.size() - ellipsis.size());
    std::copy(ellipsis.begin(), ellipsis.end(), std::copy(text.begin(), text.end(), bytes.data()));
    return static_cast<std::uint8_t>(text.size() + ellipsis.size());
}

}  // namespace ninekey
