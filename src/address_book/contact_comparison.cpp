#include "address_book/contact_comparison.hpp"

#include <algorithm>
#include <set>

#include "address_book/address_book.hpp"
#include "address_book/personal_names.hpp"
#include "address_book/terms.hpp"
#include "base/ascii.hpp"
#include "contacts/phone_number.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

bool is_company(const Contact::Name& name) {
    return name.label == label::kCompany;
}

/// Whether `predicate(left_number, right_number)` holds for a number that both contacts have.
bool has_shared_number(const ContactRecord& left, const ContactRecord& right,
                       const auto& predicate) {
    return std::ranges::any_of(left.numbers, [&](const Contact::Number& number) {
        const Contact::Number* other = find_number(right, number);
        return other != nullptr && is_dialable(number) && predicate(number, *other);
    });
}

bool is_either_mobile(const Contact::Number& left, const Contact::Number& right) {
    return is_mobile(left) || is_mobile(right);
}

}  // namespace

std::string fold_display_name(const ContactRecord& contact) {
    if (contact.names.empty()) return "";
    const std::string& name = contact.names[0].text;
    if (!is_ascii(name) && name == join_given_name_first(contact.name_parts))
        return fold_case(join_name_parts(contact.name_parts));
    return fold_case(name);
}

bool is_dialable(const Contact::Number& number) {
    return std::ranges::any_of(number.text, is_digit) || !extract_digits(number.text).empty();
}

bool has_dialable_number(const ContactRecord& contact) {
    return std::ranges::any_of(contact.numbers, is_dialable);
}

bool is_shared_line(const Contact::Number& number) {
    constexpr TermKinds kShared = term::kHome | term::kWork | term::kCompany | term::kMain;
    return (classify_label(number.label) & kShared) != 0 || !is_direct_line(number);
}

const Contact::Number* find_number(const ContactRecord& contact, const Contact::Number& number) {
    const std::string digits = get_written_digits(number);
    const std::string identity = get_number_identity(number);
    const Contact::Number* match = nullptr;
    for (const Contact::Number& candidate : contact.numbers) {
        if (get_written_digits(candidate) != digits && get_number_identity(candidate) != identity)
            continue;
        // One number can be listed as both a phone and a fax.
        if (candidate.label == number.label) return &candidate;
        if (match == nullptr) match = &candidate;
    }
    return match;
}

bool has_all_numbers(const ContactRecord& contact, const ContactRecord& other) {
    return std::ranges::all_of(other.numbers, [&](const Contact::Number& number) {
        return !is_dialable(number) || find_number(contact, number) != nullptr;
    });
}

bool shares_number(const ContactRecord& left, const ContactRecord& right) {
    return has_shared_number(left, right, [](const auto&, const auto&) { return true; });
}

bool shares_personal_number(const ContactRecord& left, const ContactRecord& right) {
    return has_shared_number(left, right, [&](const auto& first, const auto& second) {
        const bool is_dialed_first =
            &first == left.numbers.data() || &second == right.numbers.data();
        return is_either_mobile(first, second) ||
               (is_dialed_first && !is_shared_line(first) && !is_shared_line(second));
    });
}

bool has_company_conflict(const ContactRecord& left, const ContactRecord& right) {
    if (std::ranges::none_of(left.names, is_company) ||
        std::ranges::none_of(right.names, is_company))
        return false;
    std::set<std::string> names;
    for (const Contact::Name& name : right.names) names.insert(fold_case(name.text));
    const auto is_shared_company = [&](const Contact::Name& name) {
        return is_company(name) && names.contains(fold_case(name.text));
    };
    return std::ranges::none_of(left.names, is_shared_company) &&
           !has_shared_number(left, right, is_either_mobile);
}

bool has_uid_conflict(const ContactRecord& left, const ContactRecord& right) {
    return !left.uid.empty() && !right.uid.empty() && left.uid != right.uid;
}

bool is_unique_uid(std::string_view uid) {
    constexpr std::size_t kMinSize = 16;
    constexpr std::size_t kMinDistinctByteCount = 8;
    // This prefix would make the nil UUID look varied.
    uid.remove_prefix(uid.starts_with("urn:uuid:") ? uid.rfind(':') + 1 : 0);
    return uid.size() >= kMinSize && std::ranges::any_of(uid, is_digit) &&
           std::set(uid.begin(), uid.end()).size() >= kMinDistinctByteCount;
}

bool lacks_name(const ContactRecord& contact) {
    return contact.names.empty() ||
           (contact.is_incomplete && contact.names[0].label != label::kName);
}

}  // namespace ninekey
