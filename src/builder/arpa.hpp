// Reads back-off models in the ARPA format of SRILM and KenLM.
#pragma once

#include <string_view>

#include "builder/model.hpp"

namespace ninekey {

/// Whether `text` has the line that starts such a model.
[[nodiscard]] bool is_arpa_model(std::string_view text);

/// Parses `text` into an empty `model`, up to its trigrams. Throws TextError if it is malformed or
/// truncated.
void read_arpa_model(std::string_view text, Model& model);

}  // namespace ninekey
