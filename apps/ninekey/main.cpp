#include <algorithm>
#include <array>
#include <sstream>

#include "commands.hpp"
#include "platform/diagnostics.hpp"
#include "platform/output.hpp"
#include "platform/program.hpp"

namespace {

constexpr int kUsageErrorStatus = 2;

struct CommandGroup {
    std::array<std::string_view, 3> commands;
    void (*add_to)(CLI::App&);
};

constexpr std::array<CommandGroup, 11> kCommandGroups = {
    {{{"type"}, ninekey::add_type_command},
     {{"keys"}, ninekey::add_keys_command},
     {{"phone"}, ninekey::add_phone_command},
     {{"words"}, ninekey::add_words_command},
     {{"eval"}, ninekey::add_eval_command},
     {{"user"}, ninekey::add_user_commands},
     {{"contacts"}, ninekey::add_contact_commands},
     {{"filter"}, ninekey::add_filter_command},
     {{"lang"}, ninekey::add_language_commands},
     {{"pack"}, ninekey::add_pack_commands},
     {{"dialer", "sms", "lookup"}, ninekey::add_format_commands}}};

/// Registering every command takes longer than many commands run, so only the group of
/// `command_name` is registered if it has one.
void add_commands(CLI::App& app, std::string_view command_name) {
    for (const CommandGroup& group : kCommandGroups) {
        if (!command_name.empty() && std::ranges::contains(group.commands, command_name))
            return group.add_to(app);
    }
    for (const CommandGroup& group : kCommandGroups) group.add_to(app);
}

int run(int argc, char** argv) {
    CLI::App app("Typing, word lookup, and search of contacts and lists, for phone keypads.",
                 "ninekey");
    app.set_version_flag("--version", "ninekey " NINEKEY_VERSION);
    app.footer(R"(Examples:
  ninekey type 7330968086667769
  ninekey words 4663
  ninekey contacts import phone.vcf && ninekey contacts find 5646
  ninekey filter 6383549 apps.txt
  ninekey dialer contacts.txt
  ninekey type --help)");
    app.require_subcommand(0, 1);
    add_commands(app, argc > 1 ? argv[1] : "");
    try {
        app.parse(argc, argv);
        if (app.get_subcommands().empty()) throw CLI::RequiredError("A command");
        return 0;
    } catch (const CLI::Success& request) {
        std::ostringstream help;
        app.exit(request, help);
        ninekey::write_standard_output(help.str());
        return 0;
    } catch (const CLI::RuntimeError& result) {
        return result.get_exit_code();
    } catch (const CLI::ParseError& error) {
        ninekey::print_diagnostic(std::string(error.what()) + "; run with --help for usage");
        return kUsageErrorStatus;
    }
}

}  // namespace

int main(int argc, char** argv) {
    // As for grep, status 1 of `filter` means that no line matched.
    const bool is_filter = argc > 1 && std::string_view(argv[1]) == "filter";
    return ninekey::run_program([&] { return run(argc, argv); }, is_filter ? 2 : 1);
}
