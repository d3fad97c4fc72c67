// Derives Traditional Chinese from Simplified, with OpenCC. Thread-safe.
#pragma once

#include <string>
#include <string_view>

#include "builder/conversion/conversion_source.hpp"

namespace ninekey {

/// Converts the texts of `source` to Taiwan's Traditional characters, which take over the n-grams
/// of their Simplified forms. `character_forms` has lines of `SIMPLIFIED TRADITIONAL...`, and each
/// form becomes a word. Throws std::runtime_error if the program at `opencc_path` fails.
void convert_to_traditional(ConversionSource& source, std::string_view character_forms,
                            const std::string& opencc_path);

}  // namespace ninekey
