// Each function adds its subcommands, which run as callbacks and throw std::exception on failure.
// CLI::RuntimeError sets the exit status, and prints no message.
#pragma once

#include <CLI/CLI.hpp>

namespace ninekey {

void add_type_command(CLI::App& app);
void add_keys_command(CLI::App& app);
void add_phone_command(CLI::App& app);
void add_words_command(CLI::App& app);
void add_eval_command(CLI::App& app);
void add_user_commands(CLI::App& app);
void add_contact_commands(CLI::App& app);
void add_contact_import_command(CLI::App& contacts);
void add_contact_edit_commands(CLI::App& contacts);
void add_filter_command(CLI::App& app);
void add_language_commands(CLI::App& app);
void add_pack_commands(CLI::App& app);
void add_pack_build_command(CLI::App& group);
void add_pack_training_commands(CLI::App& group);
void add_format_commands(CLI::App& app);

}  // namespace ninekey
