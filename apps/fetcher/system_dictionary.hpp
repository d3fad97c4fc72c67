// Finds a language's spelling dictionary among the system's packages.
#pragma once

#include <optional>
#include <string>

namespace ninekey {

struct SystemDictionary {
    std::string name;   ///< For the pack's credits.
    std::string forms;  ///< In the format of `add_dictionary`.
};

/// Returns the Hunspell dictionary of the language `code`, or else its aspell dictionary. If
/// DICPATH is set, searches only its directories. Throws std::runtime_error if the dictionary is
/// malformed.
[[nodiscard]] std::optional<SystemDictionary> read_system_dictionary(const std::string& code);

}  // namespace ninekey
