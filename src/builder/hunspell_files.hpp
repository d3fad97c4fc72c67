#pragma once

#include <filesystem>
#include <string>

namespace ninekey {

/// Whether `path` is a `.dic` file with an `.aff` file beside it.
[[nodiscard]] bool is_hunspell_dictionary(const std::filesystem::path& path);

/// Returns such a dictionary in the format of `add_dictionary`. Runs iconv(1) unless it is in
/// UTF-8. Throws std::runtime_error, with the file and the line, if it is malformed.
[[nodiscard]] std::string expand_hunspell_dictionary(const std::filesystem::path& path);

}  // namespace ninekey
