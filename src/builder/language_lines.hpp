// Reads the installed data files whose lines start with a comma-separated list of language codes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ninekey {

/// Returns `language_code` without its region: pt for pt_br.
[[nodiscard]] inline std::string_view get_base_language(std::string_view language_code) {
    return language_code.substr(0, language_code.find('_'));
}

/// Returns the lines of share/ninekey/`file_name` that list the base language of `language_code`,
/// without their codes. Throws std::runtime_error if the file cannot be read or is not text.
[[nodiscard]] std::vector<std::string> read_language_lines(std::string_view file_name,
                                                           std::string_view language_code);

}  // namespace ninekey
