#include "engine/catalog.hpp"

#include "platform/input.hpp"
#include "unicode/lines.hpp"

namespace ninekey {

std::vector<CatalogEntry> read_catalog(const std::filesystem::path& shared_directory) {
    std::vector<CatalogEntry> entries;
    for_each_line(Input(shared_directory / "languages.txt").text(), [&](std::string_view line) {
        if (line.starts_with('#')) return;
        const std::string code(consume_field(line));
        const std::string source(consume_field(line));
        const bool is_bundled = source == "-";
        entries.push_back(
            {code, std::string(line), is_bundled || source == "offline" ? "" : source, is_bundled});
    });
    return entries;
}

}  // namespace ninekey
