// Builds the pack of a language that is typed word by word.
#pragma once

#include <string>
#include <string_view>

#include "engine/catalog.hpp"

namespace ninekey {

/// `word_list` is the downloaded list, or empty. Throws std::runtime_error on failure.
[[nodiscard]] std::string build_word_pack(const CatalogEntry& language, std::string_view word_list);

}  // namespace ninekey
