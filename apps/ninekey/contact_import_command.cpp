// Parses the options of `contacts import`, and passes them to libexec/ninekey-import.
#include <memory>

#include "commands.hpp"
#include "platform/program.hpp"

namespace ninekey {
namespace {

struct ImportOptions {
    std::vector<std::string> files;
    std::vector<std::string> columns;
    std::string region;
    std::string encoding;
    bool replaces = false;
    bool is_dry_run = false;
};

/// The KEY=VALUE arguments that apps/importer/main.cpp reads.
std::vector<std::string> make_arguments(const ImportOptions& options) {
    std::vector<std::string> arguments = {"region=" + options.region,
                                          "encoding=" + options.encoding};
    if (options.replaces) arguments.emplace_back("replace=");
    if (options.is_dry_run) arguments.emplace_back("dry-run=");
    for (const std::string& column : options.columns) arguments.push_back("column=" + column);
    for (const std::string& file : options.files) arguments.push_back("file=" + file);
    return arguments;
}

}  // namespace

void add_contact_import_command(CLI::App& contacts) {
    auto options = std::make_shared<ImportOptions>();
    CLI::App& command = *contacts.add_subcommand(
        "import", "Add or update contacts from vCard, CSV or first:last:number files");
    command.add_option("FILE", options->files, "One or more files; - is standard input")
        ->required();
    command
        .add_option("--region", options->region,
                    "The country that you dial from, such as US; stored for later imports")
        ->type_name("CC");
    command
        .add_option("--encoding", options->encoding,
                    "For text that is not UTF-8, such as windows-1252")
        ->type_name("NAME");
    command
        .add_option("--column", options->columns,
                    "Set a CSV column's role, by its title or position")
        ->type_name("COLUMN=ROLE")
        ->allow_extra_args(false);
    command.add_flag("--replace", options->replaces,
                     "Also remove the contacts and numbers that the files lack");
    command.add_flag("--dry-run", options->is_dry_run, "List the changes, and store nothing");
    command.footer(
        "Roles: name first-name middle-name last-name prefix suffix nickname company phonetic\n"
        "       phone mobile home work fax pager label country-code area-code groups email "
        "ignore\n\n"
        "Example:\n  $ ninekey contacts import staff.csv --column 'Desk=work' --column 5=ignore "
        "--dry-run");
    command.callback([options] { exec_helper("ninekey-import", make_arguments(*options)); });
}

}  // namespace ninekey
