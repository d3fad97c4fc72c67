#include <algorithm>
#include <memory>

#include "commands.hpp"
#include "engine/catalog.hpp"
#include "engine/pack_discovery.hpp"
#include "formatting/format_text.hpp"
#include "platform/files.hpp"
#include "platform/output.hpp"
#include "platform/program.hpp"

namespace ninekey {
namespace {

void list_languages() {
    const InstalledLanguages installed;
    std::vector<CatalogEntry> entries = read_catalog(InstalledLanguages::get_shared_directory());
    for (const std::string& code : installed.list_codes()) {
        if (!std::ranges::contains(entries, code, &CatalogEntry::code))
            entries.push_back({code, "(your own)", ""});
    }
    std::string lines;
    for (const CatalogEntry& entry : entries)
        lines += format_text("{:7} {:22} {}\n", entry.code, entry.name,
                             installed.find(entry.code).empty() ? "available" : "installed");
    write_standard_output(lines);
}

void remove_language(const std::string& argument) {
    const std::string code = normalize_language_code(argument);
    const std::filesystem::path path = InstalledLanguages::get_user_pack_path(code);
    if (std::filesystem::remove(path)) return sync_directory(path.parent_path());
    throw std::runtime_error(format_text("the language '{}' {}", code,
                                         InstalledLanguages().find(code).empty()
                                             ? "is not installed"
                                             : "comes with Ninekey, and cannot be removed"));
}

struct AddCommand {
    void add_options(CLI::App& command) {
        command.add_option("LANG", codes, "One or more codes from `lang list`")->required();
        command
            .add_option("--mirror", mirror, "Fetch URL/LANG/LANG_50k.txt, not the publisher's copy")
            ->type_name("URL");
        command.add_flag("--offline", is_offline, "Build without downloading a word list");
        command.add_option("-o,--output", output, "Write the pack here, and do not install it")
            ->type_name("PACK");
    }

    void run() const {
        if (!output.empty() && codes.size() > 1)
            throw CLI::ValidationError(
                "--output", format_text("needs one language, but {} were given", codes.size()));
        std::vector<std::string> arguments = {is_offline ? "offline" : "online", mirror, output};
        arguments.insert(arguments.end(), codes.begin(), codes.end());
        exec_helper("ninekey-fetch", arguments);
    }

    std::vector<std::string> codes;
    std::string mirror;
    std::string output;
    bool is_offline = false;
};

}  // namespace

void add_language_commands(CLI::App& app) {
    CLI::App& lang =
        *app.add_subcommand("lang", "List, add and remove languages")->require_subcommand(1);
    lang.footer("Example:\n  ninekey lang add pl && ninekey type --lang pl,en 29372");
    lang.add_subcommand("list", "Show the installed and available languages")
        ->callback(list_languages);

    auto add = std::make_shared<AddCommand>();
    CLI::App& add_command = *lang.add_subcommand("add", "Build and install a language's pack");
    add->add_options(add_command);
    add_command.callback([add] { add->run(); });

    auto codes = std::make_shared<std::vector<std::string>>();
    CLI::App& remove_command =
        *lang.add_subcommand("remove", "Remove a pack that you added or built");
    remove_command.add_option("LANG", *codes, "One or more codes")->required();
    remove_command.callback([codes] {
        for (const std::string& code : *codes) remove_language(code);
    });
}

}  // namespace ninekey
