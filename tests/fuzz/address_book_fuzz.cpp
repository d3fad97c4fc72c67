// Any input is rejected with its line, or yields contacts that can be printed, stored, merged and
// indexed.
#include <algorithm>
#include <tuple>

#include "address_book/address_book.hpp"
#include "address_book/deduplication.hpp"
#include "address_book/dialing_forms.hpp"
#include "address_book/readings.hpp"
#include "address_book/vcard_export.hpp"
#include "fuzz.hpp"
#include "unicode/strings.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ninekey;
    constexpr std::array<const char*, 8> kEncodings = {"", "", "",       "",
                                                       "", "", "latin1", "SHIFT_JIS"};
    AddressBook address_book;
    try {
        address_book = read_address_book(to_text(data, size), kEncodings[size % kEncodings.size()]);
    } catch (const ImportError& error) {
        check_text(error.what());
        return 0;
    }
    for (const auto& diagnostic : address_book.diagnostics) check_text(diagnostic.text);
    for (const ContactRecord& contact : address_book.contacts) {
        const std::string backup = format_vcard(contact);
        check_text(backup);
        const std::vector<ContactRecord> restored = read_address_book(backup, "").contacts;
        expect(restored.size() == 1, "an export has one contact");
        const auto get_fields = [](const Contact::Number& number) {
            return std::tie(number.text, number.label, number.call_score);
        };
        expect(std::ranges::equal(restored[0].numbers, contact.numbers, {}, get_fields, get_fields),
               "an export restores the numbers");
        expect(
            contact.names.empty() || restored[0].get_display_name() == contact.get_display_name(),
            "an export restores the name");
    }
    for (ContactRecord& contact : address_book.contacts) {
        add_dialing_forms(contact, "GB");
        add_readings(contact);
    }

    Merger merger;
    merger.merge(address_book.contacts);
    const std::size_t entry_count = merger.get_entries().size();
    merger.merge(address_book.contacts);
    expect(merger.get_entries().size() == entry_count, "importing again adds no contact");
    ContactIndex index;
    ContactId id = 0;
    for (const Merger::Entry& entry : merger.get_entries()) {
        expect(parse_contact(serialize_contact(entry.contact)) == entry.contact,
               "a contact survives serialization");
        index.put(id++, entry.contact);
    }
    for (const auto& match : index.find("2"))
        expect(highlight(merger.get_entries()[match.id].contact, "2").has_value(),
               "a match has a highlight");
    return 0;
}
