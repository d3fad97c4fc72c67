// The options that select a command's packs.
#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

#include "engine/pack_discovery.hpp"

namespace ninekey {

struct PackOptions {
    void add_options(CLI::App& command) {
        CLI::Option* by_language =
            command
                .add_option("--lang", languages, "One or more languages; the locale's by default")
                ->type_name("L[,L]");
        command.add_option("--pack", paths, "A pack file, in place of --lang; may be repeated")
            ->type_name("FILE")
            ->allow_extra_args(false)
            ->excludes(by_language);
    }

    /// Throws std::runtime_error unless the languages are installed.
    [[nodiscard]] std::vector<std::string> resolve_paths() const {
        return paths.empty() ? InstalledLanguages().resolve_paths(languages) : paths;
    }

    /// Throws std::runtime_error unless the packs can be read and their `parts` are valid.
    [[nodiscard]] PackFiles open(Pack::Parts parts) const { return {resolve_paths(), parts}; }

    std::string languages;
    std::vector<std::string> paths;
};

}  // namespace ninekey
