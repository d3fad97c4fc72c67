#include "engine/pack_discovery.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <system_error>

#include "base/ascii.hpp"
#include "engine/catalog.hpp"
#include "formatting/format_text.hpp"
#include "platform/files.hpp"
#include "unicode/strings.hpp"

namespace ninekey {

namespace fs = std::filesystem;

namespace {

bool is_language_code(std::string_view code) {
    return !code.empty() && code.size() <= 32 &&
           code.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
}

std::string get_environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

/// Colon-separated, in order of preference. As in gettext, LANGUAGE replaces the locale of
/// LC_MESSAGES unless that locale is C.
std::string get_preferred_locales() {
    for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
        const std::string locale = get_environment(variable);
        if (locale == "C" || locale == "POSIX") break;
        if (locale.empty()) continue;
        const std::string languages = get_environment("LANGUAGE");
        return languages.empty() ? locale : languages;
    }
    return {};
}

}  // namespace

std::string normalize_language_code(std::string_view text) {
    std::string code(trim(text));
    for (char& byte : code) byte = byte == '-' ? '_' : to_ascii_lower(byte);
    if (!is_language_code(code))
        throw std::runtime_error(
            format_text("'{}' is not a language code, such as en or pt-BR", text));
    return code;
}

InstalledLanguages::InstalledLanguages(fs::path shared_directory)
    : shared_directory_(std::move(shared_directory)) {}

fs::path InstalledLanguages::get_shared_directory() {
    return get_install_root() / NINEKEY_DATADIR / "ninekey";
}

fs::path InstalledLanguages::get_user_pack_path(const std::string& code) {
    return get_user_directory() / (code + ".pack");
}

void InstalledLanguages::install(const std::string& code, std::string_view pack) {
    create_private_directory(get_user_directory());
    replace_file(get_user_pack_path(code), pack);
}

fs::path InstalledLanguages::find(const std::string& code) const {
    for (const fs::path& path : {get_user_pack_path(code), shared_directory_ / (code + ".pack")}) {
        if (std::error_code ignored; fs::exists(path, ignored)) return path;
    }
    return {};
}

std::vector<std::string> InstalledLanguages::list_codes() const {
    std::set<std::string> results;
    for (const fs::path& directory : {get_user_directory(), shared_directory_}) {
        for (std::error_code ignored;
             const fs::path& path : fs::directory_iterator(directory, ignored)) {
            if (path.extension() == ".pack" && is_language_code(path.stem().native()))
                results.insert(path.stem());
        }
    }
    return {results.begin(), results.end()};
}

std::string InstalledLanguages::get_locale_language() const {
    for (const auto locale : get_preferred_locales() | std::views::split(':')) {
        std::string name(std::from_range, locale);
        if (name == "C" || name == "POSIX") break;
        for (char& byte : name) byte = to_ascii_lower(byte);
        const std::string language = name.substr(0, name.find_first_of("./@_"));
        for (const std::string& code : {name.substr(0, name.find_first_of("./@")), language,
                                        language == "nb" || language == "nn" ? "no" : language}) {
            if (!code.empty() && !find(code).empty()) return code;
        }
    }
    return "en";
}

std::string InstalledLanguages::describe_missing(const std::string& code) const {
    const auto can_add = [&](const CatalogEntry& entry) {
        return entry.code == code && !entry.is_bundled;
    };
    if (std::ranges::any_of(read_catalog(shared_directory_), can_add))
        return format_text("the language '{0}' is not installed; run `ninekey lang add {0}`", code);
    return format_text(
        "the language '{}' is not installed, and is not offered for download; see `ninekey lang "
        "list`, or make a pack with `ninekey pack build`",
        code);
}

std::vector<std::string> InstalledLanguages::resolve_paths(std::string_view codes) const {
    const std::string requested_codes =
        trim(codes).empty() ? get_locale_language() : std::string(codes);
    std::vector<std::string> results;
    for (const auto text : std::views::split(requested_codes, ',')) {
        const std::string code = normalize_language_code(std::string_view(text));
        const std::string path = find(code);
        if (path.empty()) throw std::runtime_error(describe_missing(code));
        if (!std::ranges::contains(results, path)) results.push_back(path);
    }
    return results;
}

}  // namespace ninekey
