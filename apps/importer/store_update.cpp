#include "store_update.hpp"

#include <algorithm>

#include "address_book/contact_comparison.hpp"
#include "address_book/dialing_forms.hpp"
#include "address_book/merge_candidates.hpp"
#include "address_book/migration.hpp"
#include "formatting/format_text.hpp"
#include "ninekey/keypad.hpp"
#include "platform/diagnostics.hpp"
#include "platform/files.hpp"
#include "storage/contact_store.hpp"

namespace ninekey {
namespace {

struct Changes {
    std::vector<const Merger::Entry*> added;
    std::vector<const Merger::Entry*> updated;
    std::vector<const Merger::Entry*> removed;
};

Changes collect_changes(const std::vector<Merger::Entry>& entries, bool replaces) {
    Changes changes;
    for (const Merger::Entry& entry : entries) {
        if (!entry.id) {
            changes.added.push_back(&entry);
        } else if (replaces && entry.last_file == 0) {
            changes.removed.push_back(&entry);
        } else if (entry.is_updated()) {
            changes.updated.push_back(&entry);
        }
        if (entry.dropped_name_count != 0)
            print_diagnostic(
                format_text("omitted {} names of '{}': a contact has at most 1,000 names",
                            entry.dropped_name_count, entry.contact.get_display_name()));
        for (const std::string& text : entry.ignored_fields)
            print_diagnostic(format_text("omitted '{}' of '{}': `contacts edit` removed it", text,
                                         entry.contact.get_display_name()));
    }
    // Ids break ties in a search, so they are assigned alphabetically.
    std::ranges::stable_sort(changes.added, [](const auto* left, const auto* right) {
        return alphabetical(left->contact.get_display_name(), right->contact.get_display_name());
    });
    return changes;
}

std::string format_contact(std::string_view action, const ContactRecord& contact) {
    std::string line = format_text("{}\t{}", action, contact.get_display_name());
    for (const Contact::Number& number : contact.numbers) (line += '\t') += number.text;
    return line + '\n';
}

std::string format_update(const ContactRecord& before, const ContactRecord& after) {
    std::string line = "update\t" + after.get_display_name();
    if (before.get_display_name() != after.get_display_name())
        line += "\twas " + before.get_display_name();
    for (const Contact::Number& number : after.numbers) {
        if (find_number(before, number) == nullptr) line += "\tadd " + number.text;
    }
    for (const Contact::Number& number : before.numbers) {
        if (find_number(after, number) == nullptr) line += "\tremove " + number.text;
    }
    return line + '\n';
}

std::string format_changes(const Changes& changes, const StoreUpdateOptions& options) {
    std::string text;
    if (options.is_dry_run) {
        for (const auto* entry : changes.added) text += format_contact("add", entry->contact);
    }
    for (const auto* entry : changes.updated) {
        if (options.is_dry_run ||
            (options.merge.replaces && !has_all_numbers(entry->contact, *entry->stored)))
            text += format_update(*entry->stored, entry->contact);
    }
    for (const auto* entry : changes.removed) text += format_contact("remove", entry->contact);
    return text;
}

/// Adds the contacts that the import can change to `merger`.
void load_stored_contacts(ContactStore& store, const std::vector<AddressBook>& address_books,
                          const StoreUpdateOptions& options, Merger& merger) {
    const bool is_new_region = store.get_setting("region") != options.region;
    const bool needs_migration = store.needs_migration();
    std::function<void(ContactRecord&)> upgrade;
    if (is_new_region || needs_migration) {
        upgrade = [&, stored_region = store.get_setting("region")](ContactRecord& contact) {
            if (needs_migration) migrate_contact(contact, stored_region);
            if (is_new_region) add_dialing_forms(contact, options.region);
        };
    }
    const auto add_stored = [&](ContactId id, ContactRecord&& contact) {
        merger.add_stored(id, std::move(contact), upgrade);
    };
    // An upgrade or a replacement also changes the contacts that the files do not match.
    if (const auto ids = upgrade || options.merge.replaces
                             ? std::nullopt
                             : find_merge_candidates(store, address_books)) {
        for (const ContactId id : *ids) {
            if (auto contact = store.load_contact(id)) add_stored(id, std::move(*contact));
        }
    } else {
        store.for_each(add_stored);
    }
}

}  // namespace

std::string update_store(std::vector<AddressBook>& address_books,
                         const StoreUpdateOptions& options) {
    using Access = ContactStore::Access;
    ContactStore store(get_user_directory(), options.is_dry_run ? Access::kRead : Access::kWrite);
    const bool is_new_region = store.get_setting("region") != options.region;
    std::size_t contact_count = 0;
    std::size_t skipped_count = 0;
    for (const AddressBook& address_book : address_books) {
        contact_count += address_book.contacts.size();
        skipped_count += address_book.skipped_count;
    }

    Merger merger(options.merge);
    const bool needs_migration = store.needs_migration();
    load_stored_contacts(store, address_books, options, merger);
    for (AddressBook& address_book : address_books) merger.merge(std::move(address_book.contacts));
    const Changes changes = collect_changes(merger.get_entries(), options.merge.replaces);

    if (!options.is_dry_run) {
        if (is_new_region) store.put_setting("region", options.region);
        for (const Merger::Entry& entry : merger.get_entries()) {
            if (entry.is_modified()) store.put(entry.id, entry.contact);
        }
        for (const auto* entry : changes.added) store.put(std::nullopt, entry->contact);
        for (const auto* entry : changes.removed) store.remove(entry->id.value());
        if (needs_migration) store.mark_migrated();
        store.commit();
    }

    // The other updated contacts only have the forms of a new region.
    const auto matched_count = static_cast<std::size_t>(std::ranges::count_if(
        changes.updated, [](const auto* entry) { return entry->last_file != 0; }));
    return format_changes(changes, options) +
           format_text(
               "{} added, {} updated, {} already there, {} skipped{}\n", changes.added.size(),
               changes.updated.size(), contact_count - changes.added.size() - matched_count,
               skipped_count,
               options.merge.replaces ? format_text(", {} removed", changes.removed.size()) : "");
}

}  // namespace ninekey
