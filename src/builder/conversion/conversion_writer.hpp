// Compiles a ConversionSource into a pack.
#pragma once

#include <string>
#include <string_view>

#include "builder/conversion/conversion_source.hpp"

namespace ninekey {

/// Returns the bytes of a pack for `language`, deterministically. Its Latin modes have the words,
/// the emoji and the best n-grams of `latin_pack`, a whole pack with status kOk, and its credits
/// are those of both. Entries that cannot be typed, such as a reading with other characters, are
/// omitted. Throws std::runtime_error if none remains, or if an index or a weight in `source` is
/// out of range.
[[nodiscard]] std::string write_conversion_pack(const ConversionSource& source,
                                                std::string_view language, const Pack& latin_pack);

}  // namespace ninekey
