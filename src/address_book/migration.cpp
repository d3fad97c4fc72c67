#include "address_book/migration.hpp"

#include "address_book/dialing_forms.hpp"
#include "address_book/number_fields.hpp"
#include "address_book/readings.hpp"
#include "contacts/phone_number.hpp"

namespace ninekey {

void migrate_contact(ContactRecord& contact, const std::string& region) {
    std::vector<Contact::Number> numbers;
    for (const Contact::Number& stored : contact.numbers) {
        // Version 0.1 took this from END:VCARD if it could not parse the parameters of a TEL.
        if (stored.text == "VCARD") {
            contact.is_incomplete = true;
            continue;
        }
        std::vector<Contact::Number> parsed = split_number_field(stored, region);
        if (extract_digits(parsed[0].text) == extract_digits(stored.text)) {
            numbers.push_back(stored);
            continue;
        }
        parsed[0].forms.clear();
        numbers.append_range(parsed);
    }
    if (!numbers.empty() || !contact.names.empty()) contact.numbers = std::move(numbers);
    add_readings(contact);
    add_dialing_forms(contact, region);
}

}  // namespace ninekey
