// Builds the statistics of Korean completion and prediction. Thread-safe.
#pragma once

#include <span>
#include <string_view>

#include "builder/conversion/conversion_source.hpp"
#include "builder/conversion/unihan.hpp"

namespace ninekey {

/// Returns a source without credits, which has the words of `word_model` and each of `hanja` as a
/// rare word. Throws TextError if `word_model` is not in the format of `write_model`.
[[nodiscard]] ConversionSource build_korean_source(std::string_view word_model,
                                                   std::span<const CharacterReading> hanja);

}  // namespace ninekey
