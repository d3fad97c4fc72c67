#include <memory>
#include <optional>

#include "commands.hpp"
#include "core/user/entries.hpp"
#include "core/user/user_history.hpp"
#include "engine/engine.hpp"
#include "formatting/format_text.hpp"
#include "hosted/user_export.hpp"
#include "pack_options.hpp"
#include "platform/diagnostics.hpp"
#include "platform/output.hpp"
#include "storage/store_file.hpp"
#include "storage/user_entries.hpp"
#include "storage/user_import.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

using Kind = Change::Kind;

/// Adds a command that calls `action(model)`, and stores its changes if it succeeds.
template <class Action>
CLI::App& add_command(CLI::App& user, const char* name, const char* summary, const Action& action) {
    auto pack_options = std::make_shared<PackOptions>();
    CLI::App& command = *user.add_subcommand(name, summary);
    pack_options->add_options(command);
    command.callback([pack_options, action] {
        Engine engine(pack_options->resolve_paths(), Pack::Parts::kWords);
        engine.wait_for_writers();
        engine.load();
        action(engine.user());
        engine.flush();
    });
    return command;
}

/// Warns if nothing is removed, or if the word remains blocked.
void forget_word(UserModel model, const std::string& word) {
    const UserWords& words = model.memory().words();
    const auto get_fingerprint = [&] {
        return std::pair(model.save({}), words[kOtherToken].use_count);
    };
    const auto previous_fingerprint = get_fingerprint();
    model.apply({Kind::kForget, word});
    if (words.is_blocked(word)) {
        print_diagnostic(format_text(
            "'{}' stays on the list of blocked words; `ninekey user unblock` removes it", word));
    } else if (get_fingerprint() == previous_fingerprint) {
        print_diagnostic(format_text(
            "'{}' is not among your words, so nothing was removed; `ninekey user block` hides a "
            "word of the pack",
            word));
    }
}

void change_word(UserModel model, Kind kind, const std::string& argument) {
    const std::string text = normalize_entry_text(argument);
    if (kind == Kind::kForget) return forget_word(model, text);
    store_entry(model, kind, text);
}

void add_text(UserModel model, const std::string& argument,
              const std::optional<std::string>& shortcut) {
    const std::string text = normalize_entry_text(argument);
    if (shortcut) {
        if (!has_reading(model, text + kShortcutSeparator + normalize_shortcut(*shortcut))) {
            throw std::runtime_error(format_text(
                "the shortcut '{}' cannot be typed: it needs a letter that `ninekey pack layout` "
                "lists, and has no 0 and at most 31 characters; --lang names another language",
                *shortcut));
        }
        store_shortcut(model, text, *shortcut);
    } else if (has_reading(model, text)) {
        store_entry(model, Kind::kAdd, text);
    } else {
        throw std::runtime_error(format_text(
            "'{}' cannot be typed from its start, so it needs a shortcut: add --shortcut LETTERS, "
            "or name its language with --lang",
            text));
    }
    if (model.memory().words().is_blocked(text)) model.apply({Kind::kUnblock, text});
}

void report_skipped_entries(const std::vector<std::string_view>& skipped_entries) {
    if (skipped_entries.empty()) return;
    print_diagnostic(
        format_text("skipped {} {} that the keypad cannot type, such as '{:.100}'; --lang names "
                    "another language, and `ninekey user add --shortcut` takes any text",
                    skipped_entries.size(), skipped_entries.size() == 1 ? "entry" : "entries",
                    skipped_entries[0]));
}

void clear_model(UserModel model) {
    model.apply({Kind::kClear, {}});
    const auto database = open_store(get_user_directory());
    if (database && database->query_integer("SELECT EXISTS (SELECT 1 FROM contacts)") != 0)
        print_diagnostic(
            "contacts and calls are kept; `ninekey contacts remove --all` removes them");
}

void add_word_command(CLI::App& user, const char* name, const char* summary, Kind kind,
                      const char* description = "One or more words or phrases") {
    auto words = std::make_shared<std::vector<std::string>>();
    const auto action = [words, kind](UserModel model) {
        for (const std::string& word : *words) change_word(model, kind, word);
    };
    add_command(user, name, summary, action).add_option("TEXT", *words, description)->required();
}

void add_entry_command(CLI::App& user) {
    auto texts = std::make_shared<std::vector<std::string>>();
    auto shortcut = std::make_shared<std::optional<std::string>>();
    const auto action = [texts, shortcut](UserModel model) {
        for (const std::string& text : *texts) add_text(model, text, *shortcut);
        // The usual cause is a phrase without quotes.
        if (*shortcut && texts->size() > 1) {
            print_diagnostic(format_text(
                "added {} separate texts under the shortcut '{}'; quote a phrase to add it as one",
                texts->size(), **shortcut));
        }
    };
    CLI::App& command = add_command(user, "add", "Add words, addresses or phrases", action);
    command.add_option("TEXT", *texts, "One or more texts; quote one that has spaces")->required();
    command.add_option("--shortcut", *shortcut, "Offer the text for the keys of these letters")
        ->type_name("LETTERS");
}

}  // namespace

void add_user_commands(CLI::App& app) {
    CLI::App& user = *app.add_subcommand("user", "Export and edit the learned words and history")
                          ->require_subcommand(1);
    user.footer(
        "Examples:\n  ninekey user add Zibby\n  ninekey user add 'on my way' --shortcut omw\n"
        "  ninekey user export > mine.txt\n  ninekey user "
        "import mine.txt");
    add_entry_command(user);
    add_word_command(user, "forget", "Remove a word from your words and history", Kind::kForget,
                     "One or more words, phrases or shortcuts");
    add_word_command(user, "block", "Exclude words from the candidates", Kind::kBlock);
    add_word_command(user, "unblock", "Remove words from the block list", Kind::kUnblock);
    add_command(user, "export", "Print the learned words and history",
                [](UserModel model) { write_standard_output(export_user(model)); });

    auto path = std::make_shared<std::string>();
    const auto import_file = [path](UserModel model) {
        Input(*path).read(
            [&](std::string_view text) { report_skipped_entries(import_user(text, model)); });
    };
    add_command(user, "import", "Merge an export or a word list", import_file)
        .add_option("FILE", *path, "The file, or - for standard input")
        ->required();
    add_command(user, "clear", "Remove all words, blocks and typing history; contacts are kept",
                clear_model);
}

}  // namespace ninekey
