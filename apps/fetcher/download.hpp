// The only network code in Ninekey.
#pragma once

#include <string>
#include <string_view>

#include "engine/catalog.hpp"

namespace ninekey {

/// Returns the FrequencyWords list of `language`, from its publisher if `mirror` is empty. Throws
/// std::runtime_error if the transfer fails or the checksum differs.
[[nodiscard]] std::string download_word_list(const CatalogEntry& language, std::string_view mirror);

}  // namespace ninekey
