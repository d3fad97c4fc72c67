// The languages that are bundled, or that `lang add` can build. Its calls throw
// std::runtime_error with the cause.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ninekey {

struct CatalogEntry {
    std::string code;
    std::string name;
    std::string sha256;  ///< of the word list to download; empty if there is none
    bool is_bundled = false;
};

/// `shared_directory` is the installed `share/ninekey`.
[[nodiscard]] std::vector<CatalogEntry> read_catalog(const std::filesystem::path& shared_directory);

}  // namespace ninekey
