#pragma once

#include <string_view>

#include "builder/model.hpp"

namespace ninekey {

/// Sets `model.number_suffixes` to those of `language_code` in data/number-suffixes.txt that
/// `layout` can type, unless there are none. Throws std::runtime_error if the installed file cannot
/// be read.
void add_number_suffixes(std::string_view language_code, const Layout& layout, Model& model);

}  // namespace ninekey
