#include "address_book/contact_update.hpp"

#include <algorithm>
#include <unordered_set>

#include "address_book/address_book.hpp"
#include "address_book/contact_comparison.hpp"
#include "address_book/personal_names.hpp"
#include "contacts/phone_number.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

Contact::Number merge_number(const Contact::Number& stored, const Contact::Number& imported,
                             UpdateMode mode, bool corrects_country) {
    Contact::Number number = mode == UpdateMode::kAppend ? stored : imported;
    const bool has_same_digits = get_written_digits(stored) == get_written_digits(imported);
    const bool takes_forms =
        has_same_digits && !imported.forms.empty() && (corrects_country || stored.forms.empty());
    number.forms = takes_forms ? imported.forms : stored.forms;
    number.call_score = std::max(stored.call_score, imported.call_score);
    if (number.label.empty() && mode != UpdateMode::kReplace) number.label = stored.label;
    // A fax label would make a number that is known to be a phone the last to be dialed.
    if (number.label.empty() && is_direct_line(imported)) number.label = imported.label;
    return number;
}

std::vector<Contact::Number> merge_numbers(const ContactRecord& stored,
                                           const ContactRecord& imported, UpdateMode mode,
                                           bool corrects_country) {
    const bool is_stored_first = mode == UpdateMode::kAppend;
    const ContactRecord& first = is_stored_first ? stored : imported;
    const ContactRecord& second = is_stored_first ? imported : stored;
    std::vector<Contact::Number> numbers;
    for (const Contact::Number& number : first.numbers) {
        const Contact::Number* other = find_number(second, number);
        if (other == nullptr) {
            numbers.push_back(number);
        } else {
            numbers.push_back(merge_number(is_stored_first ? number : *other,
                                           is_stored_first ? *other : number, mode,
                                           corrects_country));
        }
    }
    if (mode == UpdateMode::kReplace) return numbers;
    for (const Contact::Number& number : second.numbers) {
        if (find_number(first, number) == nullptr) numbers.push_back(number);
    }
    if (numbers.size() > first.numbers.size())
        std::ranges::stable_partition(numbers, is_direct_line);
    return numbers;
}

/// Appends the names that only `source` has, up to kMaxFieldCount. Returns the count dropped.
std::size_t append_names(ContactRecord& contact, const ContactRecord& source) {
    // `source` is usually the smaller of the two, so the set has its names.
    std::unordered_set<std::string> new_names;
    for (const Contact::Name& name : source.names) new_names.insert(fold_case(name.text));
    for (const Contact::Name& name : contact.names) new_names.erase(fold_case(name.text));
    // One name in two orders is not two names.
    if (!source.names.empty() && fold_display_name(contact) == fold_display_name(source))
        new_names.erase(fold_case(source.names[0].text));
    std::size_t dropped_count = 0;
    for (const Contact::Name& name : source.names) {
        if (new_names.erase(fold_case(name.text)) == 0) continue;
        if (contact.names.size() >= kMaxFieldCount) {
            ++dropped_count;
            continue;
        }
        contact.names.push_back(name);
        // vCard has one name, so a former name is exported, and searched, as a nickname.
        if (name.label == label::kName && contact.names.size() > 1)
            contact.names.back().label = label::kNickname;
    }
    return dropped_count;
}

}  // namespace

std::optional<UpdateResult> update_contact(const ContactRecord& stored,
                                           const ContactRecord& imported, UpdateMode mode,
                                           bool corrects_country) {
    const bool takes_name =
        mode == UpdateMode::kReplace ||
        (!lacks_name(imported) && (mode == UpdateMode::kPrepend || lacks_name(stored)));
    UpdateResult result{takes_name ? imported : stored};
    ContactRecord& contact = result.contact;
    contact.numbers = merge_numbers(stored, imported, mode, corrects_country);
    if (mode != UpdateMode::kReplace) {
        if (contact.numbers.size() > kMaxFieldCount) return std::nullopt;
        result.dropped_name_count = append_names(contact, takes_name ? stored : imported);
        contact.edit_hashes = stored.edit_hashes;
        contact.revision_time = std::max(stored.revision_time, imported.revision_time);
        // An earlier release displayed Korean and kana names with the given name first.
        if (!contact.names.empty() && !imported.names.empty() &&
            contact.names[0].text == join_given_name_first(contact.name_parts) &&
            imported.names[0].text == join_name_parts(contact.name_parts))
            contact.names[0] = imported.names[0];
    }
    // vCard requires N, so an export writes a name without parts as the given name.
    if (stored.name_parts.empty() &&
        contact.name_parts == std::vector<std::string>{"", stored.get_display_name(), "", "", ""})
        contact.name_parts.clear();
    const bool takes_uid =
        stored.uid.empty() || (mode == UpdateMode::kReplace && !imported.uid.empty());
    contact.uid = takes_uid ? imported.uid : stored.uid;
    contact.is_favourite =
        stored.is_favourite || (imported.is_favourite && !stored.has_imported_star);
    contact.has_imported_star = stored.has_imported_star || imported.is_favourite;
    contact.call_score = std::max(stored.call_score, imported.call_score);
    contact.is_incomplete = stored.is_incomplete && imported.is_incomplete;
    return result;
}

}  // namespace ninekey
