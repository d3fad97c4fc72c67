#include "address_book/contact_editing.hpp"

#include <algorithm>

#include "address_book/contact_comparison.hpp"
#include "address_book/dialing_forms.hpp"
#include "contacts/phone_number.hpp"
#include "formatting/format_text.hpp"
#include "storage/contact_lookup.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

std::string normalize_field(std::string_view text) {
    if (text.size() > kMaxFieldBytes)
        throw std::runtime_error(format_text(
            "a name, label or number has {} bytes; the limit is 1,000 bytes", text.size()));
    // Text copied from an address book often has bidi formatting around it.
    std::string result;
    for (std::string_view remaining = text; !remaining.empty();) {
        const std::string_view before = remaining;
        const char32_t character = consume_character(remaining);
        if (is_control(character))
            throw std::runtime_error(
                format_text("a name, label or number has the control character U+{:04X}",
                            std::uint32_t{character}));
        if (!is_bidi_formatting(character))
            result += before.substr(0, before.size() - remaining.size());
    }
    return normalize_nfc(trim(result));
}

}  // namespace

void set_name(ContactRecord& contact, std::string_view name_label, std::string_view text) {
    const Contact::Name name = {normalize_field(text), std::string(name_label)};
    const auto has_label = [&](const auto& other) { return other.label == name_label; };
    if (name_label != label::kName) {
        std::erase_if(contact.names, has_label);
    } else if (!contact.names.empty() && has_label(contact.names[0])) {
        contact.names.erase(contact.names.begin());  // A second full name stays.
    }
    if (name_label == label::kName && std::ranges::none_of(contact.names, has_label))
        contact.name_parts.clear();
    if (name_label == label::kPhonetic) contact.phonetic_parts.clear();
    if (!name.text.empty())
        contact.names.insert(
            name_label == label::kName ? contact.names.begin() : contact.names.end(), name);
}

void add_number(ContactRecord& contact, std::string_view argument, const std::string& number_region,
                const std::string& dialing_region) {
    const std::size_t separator = argument.find('=');
    // "555-0100;ext=12" has no label.
    const bool has_label =
        separator != std::string_view::npos && !argument.substr(0, separator).contains(';');
    Contact parsed;
    parsed.numbers.push_back({normalize_field(argument.substr(has_label ? separator + 1 : 0)),
                              normalize_field(argument.substr(0, has_label ? separator : 0))});
    const Contact::Number& number = parsed.numbers[0];
    if (extract_digits(number.text).find_first_not_of('+') == std::string::npos)
        throw std::runtime_error("the number '" + number.text + "' has no digits");
    add_dialing_forms(parsed, number_region);
    if (dialing_region != number_region && !number.forms.empty())
        add_dialing_forms(parsed, dialing_region);
    const auto existing = std::ranges::find_if(contact.numbers, [&](const auto& other) {
        return get_number_identity(other) == get_number_identity(number);
    });
    if (existing == contact.numbers.end()) {
        contact.numbers.push_back(number);
    } else if (has_label) {
        existing->label = number.label;
    }
}

void remove_number(ContactRecord& contact, const std::string& text) {
    // An exact match removes only that number, because the other forms omit extensions.
    const auto is_exact = [&](const auto& number) {
        return get_written_digits(number) == extract_digits(text);
    };
    if (std::erase_if(contact.numbers, is_exact) != 0) return;
    const auto is_same = [&](const auto& number) { return is_same_number(number, text); };
    if (std::ranges::count_if(contact.numbers, is_same) > 1)
        throw std::runtime_error("several numbers match '" + text + "'; add the extension");
    if (std::erase_if(contact.numbers, is_same) == 0)
        throw std::runtime_error("the contact does not have the number '" + text + "'");
}

void check_field_count(const ContactRecord& contact) {
    if (contact.names.empty() && contact.numbers.empty())
        throw std::runtime_error("a contact needs a name or a number");
    if (std::max(contact.names.size(), contact.numbers.size()) > kMaxFieldCount)
        throw std::runtime_error(
            format_text("the contact has {} names and {} numbers; the limit for each is 1,000",
                        contact.names.size(), contact.numbers.size()));
}

}  // namespace ninekey
