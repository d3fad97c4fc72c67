#include "address_book/merge_candidates.hpp"

#include <algorithm>

#include "address_book/edit_history.hpp"
#include "contacts/keystrokes.hpp"
#include "contacts/phone_number.hpp"

namespace ninekey {
namespace {

constexpr std::size_t kMaxLookupCount = 2000;
constexpr std::size_t kMaxMatchCount = 2000;

/// Appends the index keys of `contact`. Returns false if a number has no digits to look up.
bool append_keys(const ContactRecord& contact, std::vector<std::string>& keys) {
    if (!contact.names.empty()) keys.push_back(get_name_hash_keys(contact.names[0].text));
    for (const Contact::Number& number : contact.numbers) {
        const std::string digits = extract_digits(number.text);
        if (digits.empty()) return false;
        keys.push_back(encode_query(digits));
        if (!number.forms.empty() && number.forms[0] != digits)
            keys.push_back(encode_query(number.forms[0]));
    }
    return true;
}

}  // namespace

std::optional<std::set<ContactId>> find_merge_candidates(
    ContactStore& store, const std::vector<AddressBook>& address_books) {
    std::vector<std::string> lookup_keys;
    std::set<std::string, std::less<>> uids;
    for (const AddressBook& address_book : address_books) {
        for (const ContactRecord& contact : address_book.contacts) {
            if (!append_keys(contact, lookup_keys) || lookup_keys.size() > kMaxLookupCount)
                return std::nullopt;
            if (!contact.uid.empty()) uids.insert(contact.uid);
        }
    }
    std::set<ContactId> ids = store.find_by_uids(uids);
    ids.merge(load_edited_ids(store));
    for (const std::string& keys : lookup_keys) {
        auto matches = store.find_keys(keys, kMaxMatchCount, 0);
        std::erase_if(matches,
                      [](const auto& match) { return match.kind > MatchKind::kNumberStart; });
        if (matches.size() == kMaxMatchCount) return std::nullopt;
        for (const auto& match : matches) ids.insert(match.id);
    }
    return ids;
}

}  // namespace ninekey
