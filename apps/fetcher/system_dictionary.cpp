#include "system_dictionary.hpp"

#include <cstdlib>
#include <filesystem>
#include <map>
#include <ranges>
#include <set>

#include "builder/hunspell_files.hpp"
#include "builder/system_data.hpp"

namespace ninekey {
namespace {

constexpr const char* kDefaultDirectories = "/usr/share/hunspell:/usr/share/myspell";

/// Returns the name of the dictionary for `code`, with a region only where it matters.
std::string get_locale(const std::string& code) {
    const std::map<std::string, std::string> locales = {
        {"no", "nb"}, {"pt", "pt_PT"}, {"pt_br", "pt_BR"}, {"sr", "sr_Latn"}, {"sr_cyrl", "sr_RS"}};
    return locales.contains(code) ? locales.at(code) : code;
}

/// Returns an empty path if there is none.
std::filesystem::path find_hunspell_dictionary(std::string_view directories,
                                               const std::string& locale) {
    for (const auto directory : directories | std::views::split(':')) {
        std::set<std::filesystem::path> paths;
        for (std::error_code ignored;
             const std::filesystem::path& path :
             std::filesystem::directory_iterator(std::string_view(directory), ignored)) {
            if ((path.stem().string() + '_').starts_with(locale + '_') &&
                is_hunspell_dictionary(path))
                paths.insert(path);
        }
        if (!paths.empty()) return *paths.begin();
    }
    return {};
}

std::optional<SystemDictionary> read_aspell_dictionary(const std::string& locale) {
    const std::string program = "/usr/bin/aspell";
    if (!std::filesystem::exists(program) ||
        !('\n' + capture_output({program, "dicts"})).contains('\n' + locale + '\n'))
        return std::nullopt;
    const std::string option = "--lang=" + locale;
    const std::string stems =
        capture_output({program, "--encoding=utf-8", option, "dump", "master"});
    return SystemDictionary{"aspell's dictionary " + locale,
                            capture_output({program, "--encoding=utf-8", option, "expand"}, stems)};
}

}  // namespace

std::optional<SystemDictionary> read_system_dictionary(const std::string& code) {
    const char* const directories = std::getenv("DICPATH");
    const std::filesystem::path path = find_hunspell_dictionary(
        directories != nullptr ? directories : kDefaultDirectories, get_locale(code));
    if (!path.empty()) return SystemDictionary{path, expand_hunspell_dictionary(path)};
    return directories != nullptr ? std::nullopt : read_aspell_dictionary(get_locale(code));
}

}  // namespace ninekey
