// The tokenizer's output as text, for the network trainer.
#pragma once

#include <string_view>

#include "core/text/layout.hpp"
#include "platform/output.hpp"

namespace ninekey {

/// Writes the tokens of each non-empty line of `text` on one line, separated by spaces. A token
/// that `layout` cannot type is written as its name in Model::kSpecialNames. Throws TextError
/// unless `text` is UTF-8.
void write_tokens(const Layout& layout, std::string_view text, Output& output);

}  // namespace ninekey
