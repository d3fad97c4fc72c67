// Builds the Japanese and Korean packs from their committed models and the system's data files.
#pragma once

#include <string>

namespace ninekey {

/// These return the bytes of a pack. They throw std::runtime_error if a file is missing or
/// malformed, with the Debian package that installs it.
[[nodiscard]] std::string build_japanese_pack();
[[nodiscard]] std::string build_korean_pack();

}  // namespace ninekey
