// Models and networks in the text formats of docs/packs.md.
#pragma once

#include <string_view>

#include "builder/model.hpp"
#include "platform/output.hpp"

namespace ninekey {

/// Writes the words and n-grams of `model`.
void write_model(const Model& model, Output& output);

/// These parse `text` into `model`, and throw TextError if it is malformed.
void read_model(std::string_view text, Model& model);
void read_network(std::string_view text, Model& model);

}  // namespace ninekey
