// The subcommands that change contacts, apart from `import`.
#include <algorithm>
#include <ctime>
#include <map>
#include <memory>

#include "commands.hpp"
#include "contacts/phone_number.hpp"
#include "platform/program.hpp"
#include "storage/contact_lookup.hpp"

namespace ninekey {
namespace {

using Access = ContactStore::Access;

/// Declares the options of a command that `ninekey-edit` executes, and forwards their values.
class ForwardedCommand {
public:
    explicit ForwardedCommand(CLI::App& command) {
        command.callback([name = command.get_name(), fields = fields_] {
            std::vector<std::string> arguments = {name};
            for (const auto& [field, option] : *fields) {
                for (const std::string& value : option->results())
                    arguments.insert(arguments.end(), {field, value});
            }
            exec_helper("ninekey-edit", arguments);
        });
    }

    CLI::Option* forward_option(const char* field, CLI::Option* option) {
        return (*fields_)[field] = option;
    }

    void add_name_options(CLI::App& group) {
        for (const auto& [field, description] :
             {std::pair("nickname", "An additional name to search by"),
              std::pair("company", "The contact's company"),
              std::pair("phonetic", "The pronunciation of the name, such as in kana")}) {
            forward_option(field, group.add_option(std::string("--") + field, description))
                ->type_name("TEXT");
        }
    }

    void add_region_option(CLI::App& command) {
        forward_option("region", command.add_option("--region", "The country of the new numbers"))
            ->type_name("CC");
    }

private:
    std::shared_ptr<std::map<std::string, CLI::Option*>> fields_ =
        std::make_shared<std::map<std::string, CLI::Option*>>();
};

void add_add_command(CLI::App& contacts) {
    CLI::App& command = *contacts.add_subcommand("add", "Add a contact, and print its id");
    ForwardedCommand forwarded(command);
    forwarded.forward_option("name", command.add_option("NAME", "The display name"))->required();
    forwarded.forward_option("add-number", command.add_option("NUMBER", "NUMBER or LABEL=NUMBER"))
        ->expected(1, -1)
        ->allow_extra_args();
    forwarded.add_name_options(command);
    forwarded.add_region_option(command);
}

void add_edit_command(CLI::App& contacts) {
    CLI::App& command = *contacts.add_subcommand("edit", "Change a contact's names or numbers");
    ForwardedCommand forwarded(command);
    CLI::App& target = *command.add_option_group("Contact")->require_option(1);
    forwarded.forward_option("who",
                             target.add_option("WHO", "The contact's whole name, or a number"));
    forwarded
        .forward_option("id", target.add_option("--id", "The contact's id, from `contacts list`"))
        ->check(CLI::Range(ContactId{0}, ContactId{UINT32_MAX}).description(""))
        ->type_name("ID");
    CLI::App& changes =
        *command.add_option_group("Changes", "Empty TEXT removes that name")->require_option(1, 0);
    forwarded.forward_option("name", changes.add_option("--name", "The display name"))
        ->type_name("TEXT");
    forwarded.add_name_options(changes);
    forwarded
        .forward_option("add-number",
                        changes.add_option("--add-number", "Add a number, or change its label"))
        ->take_all()
        ->type_name("[LABEL=]NUMBER");
    forwarded
        .forward_option("remove-number",
                        changes.add_option("--remove-number", "The number, in any dialing form"))
        ->take_all()
        ->type_name("NUMBER");
    forwarded.add_region_option(command);
}

void add_called_command(CLI::App& contacts) {
    auto text = std::make_shared<std::string>();
    CLI::App& command =
        *contacts.add_subcommand("called", "Record a call; an unknown number is not stored");
    command.add_option("NUMBER", *text, "The number, in any dialing form")->required();
    command.callback([text] {
        if (extract_digits(*text).empty())
            throw std::runtime_error("NUMBER is '" + *text + "'; expected a number");
        ContactStore store(get_user_directory(), Access::kWrite);
        for (auto& [id, contact] : find_by_number(store, *text)) {
            const auto number = std::ranges::find_if(
                contact.numbers, [&](const auto& other) { return is_same_number(other, *text); });
            contact.record_call(std::time(nullptr),
                                static_cast<std::size_t>(number - contact.numbers.begin()));
            store.put(id, contact);
        }
        store.commit();
    });
}

struct Selection {
    std::string name_or_number;
    std::vector<ContactId> ids;
    bool is_all = false;
};

std::shared_ptr<Selection> add_selection_options(CLI::App& command) {
    auto selection = std::make_shared<Selection>();
    command.require_option(1);
    command.add_option("WHO", selection->name_or_number, "The contact's whole name, or a number");
    command.add_option("--id", selection->ids, "Contact ids, from `contacts list`");
    return selection;
}

void add_star_command(CLI::App& contacts, const char* name, const char* summary, bool is_favorite) {
    CLI::App& command = *contacts.add_subcommand(name, summary);
    command.callback([selection = add_selection_options(command), is_favorite] {
        ContactStore store(get_user_directory(), Access::kWrite);
        std::vector<StoredContact> selected;
        if (selection->ids.empty())
            selected = find_by_name_or_number(store, selection->name_or_number);
        for (const ContactId id : selection->ids) selected.push_back(find_by_id(store, id));
        for (auto& [id, contact] : selected) {
            contact.is_favourite = is_favorite;
            store.put(id, contact);
        }
        store.commit();
    });
}

void add_remove_command(CLI::App& contacts) {
    CLI::App& command = *contacts.add_subcommand("remove", "Remove a contact, with its calls");
    const auto selection = add_selection_options(command);
    command.add_flag("--all", selection->is_all, "Remove every contact");
    command.callback([selection] {
        ContactStore store(get_user_directory(), Access::kWrite);
        std::vector<ContactId> ids;
        for (const ContactId id : selection->ids) ids.push_back(find_by_id(store, id).id);
        if (selection->is_all) {
            store.for_each(
                [&](ContactId id, const ContactRecord& /*contact*/) { ids.push_back(id); });
        } else if (ids.empty()) {
            ids.push_back(find_single_contact(store, selection->name_or_number).id);
        }
        for (const ContactId id : ids) store.remove(id);
        store.commit();
    });
}

}  // namespace

void add_contact_edit_commands(CLI::App& contacts) {
    add_add_command(contacts);
    add_edit_command(contacts);
    add_called_command(contacts);
    add_star_command(contacts, "star", "Add a contact to the favorites", true);
    add_star_command(contacts, "unstar", "Remove a contact from the favorites", false);
    add_remove_command(contacts);
}

}  // namespace ninekey
