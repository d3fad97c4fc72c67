// Reads the files of data/LANGUAGE/, which are installed in share/ninekey/models/.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace ninekey {

/// `name` is relative to data/, such as "hi/credits.txt". The file need not exist.
[[nodiscard]] std::filesystem::path get_model_path(std::string_view name);

/// Returns the file's contents, decompressed if `name` ends in ".xz". Throws std::runtime_error
/// with the path if it is unreadable or corrupt.
[[nodiscard]] std::string read_model_file(std::string_view name);

}  // namespace ninekey
