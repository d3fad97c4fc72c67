#include <algorithm>
#include <memory>

#include "address_book/vcard_export.hpp"
#include "commands.hpp"
#include "contact_views.hpp"
#include "contacts/phone_number.hpp"
#include "ninekey/keypad.hpp"
#include "platform/files.hpp"
#include "platform/output.hpp"
#include "storage/contact_lookup.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

using Access = ContactStore::Access;

void print_items(const std::vector<std::string>& items, bool is_json) {
    Output output(write_standard_output);
    if (is_json) output.write("[");
    for (const std::string& item : items) {
        if (is_json && &item != items.data()) output.write(",\n ");
        output.write(item);
        if (!is_json) output.write("\n");
    }
    if (is_json) output.write_line("]");
    output.flush();
}

/// Removes a number's formatting, but keeps a service code such as *100# whole.
std::string parse_query(const std::string& text) {
    const std::string normalized = normalize_digits(text);
    const bool is_code = is_service_code(normalized);
    if (!text.empty() && !is_formatted_number(is_code ? normalized + '0' : normalized))
        throw std::runtime_error("DIGITS is '" + text + "'; expected digits, optionally after +");
    return is_code ? normalized : extract_digits(normalized);
}

void add_find_command(CLI::App& contacts) {
    struct Options {
        std::string digits;
        std::size_t limit = 20;
        std::size_t offset = 0;
        bool is_json = false;
    };
    auto options = std::make_shared<Options>();
    CLI::App& command =
        *contacts.add_subcommand("find", "Print the contacts that DIGITS match, best first");
    command.add_option(
        "DIGITS", options->digits,
        "The keys of a name, or a part of a number; without it, favorites and recent calls");
    command.add_option("--limit", options->limit, "The maximum number of results; 20 by default")
        ->check(CLI::NonNegativeNumber.description(""));
    command.add_option("--offset", options->offset, "The number of results to skip")
        ->check(CLI::NonNegativeNumber.description(""));
    command.add_flag("--json", options->is_json, "Print a JSON array");
    command.callback([options] {
        std::vector<std::string> items;
        for (const DialerResult& result :
             search_contacts(parse_query(options->digits), options->limit, options->offset))
            items.push_back(options->is_json ? format_result_json(result)
                                             : format_result_line(result));
        print_items(items, options->is_json);
    });
}

/// Loads all contacts before any is printed, so that a slow consumer does not hold the store's
/// lock.
std::vector<StoredContact> load_sorted_contacts() {
    std::vector<StoredContact> contacts;
    ContactStore(get_user_directory(), Access::kRead)
        .for_each([&](ContactId id, ContactRecord&& contact) {
            contacts.emplace_back(id, std::move(contact));
        });
    std::ranges::stable_sort(contacts, [](const auto& left, const auto& right) {
        return alphabetical(left.contact.get_display_name(), right.contact.get_display_name());
    });
    return contacts;
}

void add_list_and_export_commands(CLI::App& contacts) {
    auto is_json = std::make_shared<bool>(false);
    CLI::App& list = *contacts.add_subcommand("list", "Print every contact, with its id");
    list.add_flag("--json", *is_json, "Print a JSON array");
    list.callback([is_json] {
        std::vector<std::string> items;
        for (const auto& [id, contact] : load_sorted_contacts())
            items.push_back(*is_json ? format_list_json(id, contact)
                                     : format_list_line(id, contact));
        print_items(items, *is_json);
    });
    contacts.add_subcommand("export", "Print every contact as vCard 3.0")->callback([] {
        Output output(write_standard_output);
        for (const auto& [id, contact] : load_sorted_contacts())
            output.write(format_vcard(contact));
        output.flush();
    });
}

}  // namespace

void add_contact_commands(CLI::App& app) {
    CLI::App& contacts =
        *app.add_subcommand("contacts", "Import an address book, and search it as you dial")
             ->require_subcommand(1);
    contacts.footer(
        "Example:\n  $ ninekey contacts import phone.vcf --region US\n  $ ninekey contacts find "
        "5646\n  [John] Doe\t202 555 0110");
    add_contact_import_command(contacts);
    add_find_command(contacts);
    add_list_and_export_commands(contacts);
    add_contact_edit_commands(contacts);
}

}  // namespace ninekey
