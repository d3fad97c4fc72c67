// Implements `ninekey contacts add` and `edit`, and migrates stored contacts. It is a separate
// program so that a search does not load ICU and libphonenumber.
//
// usage: ninekey-edit add|edit [FIELD VALUE]...
//        ninekey-edit migrate
#include <algorithm>
#include <future>
#include <map>
#include <span>

#include "address_book/contact_editing.hpp"
#include "address_book/dialing_forms.hpp"
#include "address_book/edit_history.hpp"
#include "address_book/migration.hpp"
#include "address_book/readings.hpp"
#include "platform/output.hpp"
#include "platform/program.hpp"
#include "storage/contact_lookup.hpp"

namespace ninekey {
namespace {

/// The values of each FIELD, in order.
using Fields = std::map<std::string_view, std::vector<std::string>>;

void migrate_contacts(ContactStore& store) {
    if (!store.needs_migration()) return;
    const std::string region = store.get_setting("region");
    std::vector<StoredContact> changed;
    store.for_each([&](ContactId id, const ContactRecord& stored) {
        ContactRecord contact = stored;
        migrate_contact(contact, region);
        if (contact != stored) changed.emplace_back(id, std::move(contact));
    });
    for (const auto& [id, contact] : changed) store.put(id, contact);
    store.mark_migrated();
    store.commit();
}

void edit_numbers(ContactRecord& contact, Fields& fields, const std::string& stored_region) {
    std::string number_region = stored_region;
    if (!fields["region"].empty()) number_region = parse_region(fields["region"][0]);
    for (const std::string& text : fields["remove-number"]) remove_number(contact, text);
    for (const std::string& text : fields["add-number"]) {
        if (number_region.empty()) number_region = get_locale_region();
        add_number(contact, text, number_region,
                   stored_region.empty() ? number_region : stored_region);
    }
}

void apply_edits(ContactRecord& contact, Fields& fields, const std::string& stored_region) {
    for (const auto name_label :
         {label::kName, label::kNickname, label::kCompany, label::kPhonetic}) {
        for (const std::string& text : fields[name_label]) set_name(contact, name_label, text);
    }
    // ICU's transliterators and libphonenumber each take about 10 ms to initialize. The first
    // thread uses only the names, and the second only the numbers.
    std::future<void> readings = std::async(std::launch::async, [&] { add_readings(contact); });
    edit_numbers(contact, fields, stored_region);
    readings.get();
    check_field_count(contact);
}

void add_contact(ContactStore& store, Fields& fields) {
    ContactRecord contact;
    apply_edits(contact, fields, store.get_setting("region"));
    const ContactId id = store.put(std::nullopt, contact);
    store.commit();
    write_standard_output(std::to_string(id) + '\n');
}

void edit_contact(ContactStore& store, Fields& fields) {
    auto [id, contact] =
        fields["id"].empty()
            ? find_single_contact(store, fields["who"].at(0))
            : find_by_id(store, static_cast<ContactId>(std::stoul(fields["id"][0])));
    const ContactRecord original = contact;
    apply_edits(contact, fields, store.get_setting("region"));
    record_edit(original, contact);
    if (!contact.edit_hashes.empty()) add_edited_id(store, id);
    store.put(id, contact);
    store.commit();
}

void run_command(std::span<char*> arguments) {
    const std::string_view command = arguments.size() % 2 == 1 ? arguments[0] : "";
    if (command != "add" && command != "edit" && command != "migrate")
        throw std::runtime_error("run this through `ninekey contacts add` or `edit`");
    Fields fields;
    for (std::size_t index = 1; index < arguments.size(); index += 2)
        fields[arguments[index]].emplace_back(arguments[index + 1]);
    ContactStore store(get_user_directory(), ContactStore::Access::kWrite);
    if (command == "migrate") migrate_contacts(store);
    if (command == "add") add_contact(store, fields);
    if (command == "edit") edit_contact(store, fields);
}

}  // namespace
}  // namespace ninekey

int main(int argc, char** argv) {
    return ninekey::run_program([&] {
        ninekey::run_command({argv + 1, argv + argc});
        return 0;
    });
}
