// Finding the packs of languages. Its calls throw std::runtime_error with the cause and
// the remedy.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/pack_files.hpp"
#include "platform/input.hpp"

namespace ninekey {

/// Normalizes a code to lower case with '_', as in pt_br. Throws unless `text` is 1 to 32 letters,
/// digits, '-' and '_'.
[[nodiscard]] std::string normalize_language_code(std::string_view text);

/// The bundled packs, and the user's packs, which override them.
class InstalledLanguages {
public:
    /// `shared_directory` is the installed `share/ninekey`.
    explicit InstalledLanguages(std::filesystem::path shared_directory = get_shared_directory());

    static std::filesystem::path get_shared_directory();

    /// The file need not exist.
    static std::filesystem::path get_user_pack_path(const std::string& code);

    /// Atomically replaces the user's pack for `code`.
    static void install(const std::string& code, std::string_view pack);

    /// Returns an empty path if `code` is not installed.
    [[nodiscard]] std::filesystem::path find(const std::string& code) const;

    /// In alphabetical order.
    [[nodiscard]] std::vector<std::string> list_codes() const;

    /// Returns the pack paths of comma-separated `codes`. If that is empty, selects the language as
    /// gettext does, with English as the fallback.
    [[nodiscard]] std::vector<std::string> resolve_paths(std::string_view codes) const;

private:
    [[nodiscard]] std::string get_locale_language() const;
    [[nodiscard]] std::string describe_missing(const std::string& code) const;

    std::filesystem::path shared_directory_;
};

}  // namespace ninekey
