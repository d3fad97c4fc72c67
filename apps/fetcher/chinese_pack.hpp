// Builds the Chinese packs from the committed character model and the system's data files.
#pragma once

#include <string>

#include "engine/catalog.hpp"

namespace ninekey {

/// Returns the bytes of the pack for zh or zh_tw. Throws std::runtime_error if a file is malformed,
/// or with the Debian packages that are missing.
[[nodiscard]] std::string build_chinese_pack(const CatalogEntry& language);

}  // namespace ninekey
