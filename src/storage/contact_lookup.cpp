#include "storage/contact_lookup.hpp"

#include <algorithm>

#include "contacts/keystrokes.hpp"
#include "contacts/phone_number.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

template <class Predicate>
std::vector<StoredContact> find_matching(ContactStore& store, std::string_view keys,
                                         Predicate predicate) {
    std::vector<StoredContact> contacts;
    for (const auto& [id, kind] : store.find_keys(keys, SIZE_MAX, 0)) {
        if (kind > MatchKind::kNumberStart) break;
        if (auto contact = store.load_contact(id); contact && predicate(*contact))
            contacts.emplace_back(id, std::move(*contact));
    }
    return contacts;
}

void check_unambiguous(const std::vector<StoredContact>& contacts, const std::string& text) {
    if (contacts.size() > 1) {
        throw std::runtime_error(std::to_string(contacts.size()) + " contacts match '" + text +
                                 "'; select one with --id, from `ninekey contacts list`");
    }
}

}  // namespace

std::vector<StoredContact> find_by_number(ContactStore& store, const std::string& text) {
    const std::string digits = extract_digits(text);
    if (digits.empty()) return {};
    return find_matching(store, encode_query(digits), [&](const ContactRecord& contact) {
        return std::ranges::any_of(
            contact.numbers, [&](const auto& number) { return is_same_number(number, text); });
    });
}

std::vector<StoredContact> find_by_name_or_number(ContactStore& store, const std::string& text) {
    const std::string name = normalize_nfc(text);
    auto contacts =
        find_matching(store, get_name_hash_keys(name), [&](const ContactRecord& contact) {
            return fold_case(contact.get_display_name()) == fold_case(name);
        });
    const auto is_exact = [&](const StoredContact& stored) {
        return stored.contact.get_display_name() == name;
    };
    if (std::ranges::any_of(contacts, is_exact)) std::erase_if(contacts, std::not_fn(is_exact));
    check_unambiguous(contacts, text);
    if (contacts.empty()) contacts = find_by_number(store, text);
    if (contacts.empty())
        throw std::runtime_error("no contact has the name or number '" + text + "'");
    return contacts;
}

StoredContact find_single_contact(ContactStore& store, const std::string& text) {
    auto contacts = find_by_name_or_number(store, text);
    check_unambiguous(contacts, text);
    return std::move(contacts[0]);
}

StoredContact find_by_id(ContactStore& store, ContactId id) {
    auto contact = store.load_contact(id);
    if (!contact) throw std::runtime_error("no contact has the id " + std::to_string(id));
    return {id, std::move(*contact)};
}

}  // namespace ninekey
