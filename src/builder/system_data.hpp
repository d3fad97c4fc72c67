// Finds the data files and runs the programs of the system's packages. Thread-safe.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace ninekey {

struct SystemFile {
    std::string_view package;  ///< The Debian package that installs it.
    /// An absolute glob(7) pattern, or the name of a program in a directory of PATH.
    std::string_view pattern;
};

/// Returns the first path that matches each of `files`. Throws std::runtime_error with the package
/// of every missing file and the command that installs them; `language_name` starts its message.
[[nodiscard]] std::vector<std::string> find_system_files(std::string_view language_name,
                                                         std::initializer_list<SystemFile> files);

/// Runs the program at the path `arguments[0]`, without a shell, on `standard_input`, and returns
/// its standard output. Throws std::runtime_error, with its standard error, if it fails.
[[nodiscard]] std::string capture_output(std::vector<std::string> arguments,
                                         std::string_view standard_input = {});

}  // namespace ninekey
