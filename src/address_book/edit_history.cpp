#include "address_book/edit_history.hpp"

#include <algorithm>
#include <ranges>
#include <sstream>

#include "address_book/contact_comparison.hpp"
#include "address_book/number_labels.hpp"
#include "contacts/phone_number.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

constexpr std::string_view kEditedIdsSetting = "edited ids";

/// 32-bit FNV-1a of the display name and `field`. The results are stored, so it must not change.
std::uint32_t hash_field(const ContactRecord& contact, const std::string& field) {
    std::uint32_t hash = 0x811C9DC5;
    for (const char byte : fold_display_name(contact) + '\n' + field)
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x01000193;
    return hash;
}

// A number has two hashes: its digits survive a change of region, and its identity one of notation.
std::vector<std::uint32_t> list_hashes(const ContactRecord& contact,
                                       const Contact::Number& number) {
    return {hash_field(contact, get_written_digits(number)),
            hash_field(contact, get_number_identity(number))};
}

std::vector<std::uint32_t> list_hashes(const ContactRecord& contact, const Contact::Name& name) {
    return {hash_field(contact, fold_case(name.text))};
}

/// Whether an earlier version of `stored` had `field`, under the display name of `imported`.
bool had_field(const ContactRecord& stored, const ContactRecord& imported, const auto& field) {
    return std::ranges::any_of(list_hashes(imported, field), [&](std::uint32_t hash) {
        return stored.edit_hashes.contains(hash);
    });
}

bool has_field(const ContactRecord& contact, const Contact::Number& number) {
    return find_number(contact, number) != nullptr;
}

bool has_field(const ContactRecord& contact, const Contact::Name& name) {
    return std::ranges::contains(contact.names, name.text, &Contact::Name::text);
}

}  // namespace

std::uint32_t hash_display_name(const ContactRecord& contact) {
    return hash_field(contact, "");
}

void record_edit(const ContactRecord& original, ContactRecord& edited) {
    const auto is_kept = [&](const auto& field) { return has_field(edited, field); };
    if (fold_display_name(original) == fold_display_name(edited) &&
        std::ranges::all_of(original.names, is_kept) &&
        std::ranges::all_of(original.numbers, is_kept))
        return;
    edited.edit_hashes.insert(hash_display_name(original));
    for (const Contact::Name& name : original.names)
        edited.edit_hashes.insert_range(list_hashes(original, name));
    for (const Contact::Number& number : original.numbers)
        edited.edit_hashes.insert_range(list_hashes(original, number));
}

bool matches_edited_version(const ContactRecord& stored, const ContactRecord& imported) {
    const auto is_known = [&](const auto& field) { return had_field(stored, imported, field); };
    const auto is_known_mobile = [&](const Contact::Number& number) {
        return is_mobile(number) && is_known(number);
    };
    if (std::ranges::any_of(imported.numbers, is_known_mobile)) return true;
    if (!std::ranges::all_of(imported.names, is_known) && has_company_conflict(stored, imported))
        return false;
    if (imported.numbers.empty()) return std::ranges::all_of(imported.names, is_known);
    return std::ranges::all_of(imported.numbers, is_known) ||
           (is_known(imported.numbers[0]) && !is_shared_line(imported.numbers[0]));
}

std::vector<std::string> remove_edited_fields(const ContactRecord& stored,
                                              ContactRecord& imported) {
    const ContactRecord original = imported;
    std::vector<std::string> removed_texts;
    const auto is_removed = [&](const auto& field) {
        if (!had_field(stored, original, field) || has_field(stored, field)) return false;
        removed_texts.push_back(field.text);
        return true;
    };
    std::erase_if(imported.names, is_removed);
    std::erase_if(imported.numbers, is_removed);
    if (!stored.edit_hashes.contains(hash_display_name(original))) return removed_texts;
    if (!stored.names.empty() && imported.names != stored.names) {
        const Contact::Name& display_name = stored.names[0];
        std::erase_if(imported.names,
                      [&](const Contact::Name& name) { return name.text == display_name.text; });
        imported.names.insert(imported.names.begin(), display_name);
    }
    imported.name_parts = stored.name_parts;
    imported.phonetic_parts = stored.phonetic_parts;
    return removed_texts;
}

std::set<ContactId> load_edited_ids(ContactStore& store) {
    std::istringstream text(store.get_setting(kEditedIdsSetting));
    return std::views::istream<ContactId>(text) | std::ranges::to<std::set>();
}

void add_edited_id(ContactStore& store, ContactId id) {
    if (!load_edited_ids(store).contains(id))
        store.put_setting(kEditedIdsSetting,
                          store.get_setting(kEditedIdsSetting) + ' ' + std::to_string(id));
}

}  // namespace ninekey
