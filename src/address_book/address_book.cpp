#include "address_book/address_book.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "address_book/encodings.hpp"
#include "address_book/vcard.hpp"
#include "contacts/phone_number.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

/// An empty `name` selects UTF-8.
Decoder open_decoder(const std::string& name) {
    std::optional<Decoder> decoder = Decoder::open(name.empty() ? "UTF-8" : name);
    if (decoder) return std::move(*decoder);
    throw ImportError(
        1, "--encoding " + name + " is unknown; expected a name such as windows-1252 or Shift_JIS");
}

std::string decode_file(std::string_view bytes, const std::string& encoding) {
    auto text = open_decoder(encoding).decode(bytes);
    if (text) return std::move(*text);
    throw ImportError(text.error(),
                      encoding.empty() ? kEncodingRequiredMessage
                                       : "the text is not valid " + encoding + ", or is truncated");
}

/// A short last number is the only evidence that a file was truncated inside it.
void report_short_last_number(std::string_view text, AddressBook& address_book) {
    if (address_book.contacts.size() < 2) return;
    const std::vector<Contact::Number>& last_numbers = address_book.contacts.back().numbers;
    const auto last = std::ranges::find_if(
        last_numbers, [&](const Contact::Number& number) { return text.ends_with(number.text); });
    if (last == last_numbers.end()) return;
    for (const ContactRecord& contact :
         std::span(address_book.contacts).first(address_book.contacts.size() - 1)) {
        for (const Contact::Number& number : contact.numbers)
            if (extract_digits(number.text).size() <= extract_digits(last->text).size()) return;
    }
    address_book.diagnostics.push_back(
        {static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1,
         "the last number, " + last->text +
             ", is shorter than the others; is the file truncated?"});
}

}  // namespace

AddressBook read_address_book(std::string_view bytes, const std::string& encoding,
                              const CsvOptions& csv_options) {
    const bool is_option_wide = open_decoder(encoding).is_wide();
    const std::string marked_encoding = consume_byte_order_mark(bytes);
    // A byte order mark overrides --encoding.
    std::string file_encoding = marked_encoding.empty() ? encoding : marked_encoding;
    const bool is_unicode = !marked_encoding.empty() || is_option_wide;
    std::string converted;
    if (is_unicode && file_encoding != "UTF-8")
        bytes = converted = decode_file(bytes, std::exchange(file_encoding, "UTF-8"));
    std::string with_newlines;
    if (!bytes.contains('\n')) {
        with_newlines = bytes;
        std::ranges::replace(with_newlines, '\r', '\n');
        bytes = with_newlines;
    }

    AddressBook address_book;
    address_book.region = csv_options.region;
    if (trim(bytes).empty()) throw ImportError(1, "the file is empty");
    if (has_vcard_delimiter(bytes)) {
        read_vcards(bytes, {is_option_wide ? "" : encoding, is_unicode}, address_book);
        return address_book;
    }
    const std::string text = decode_file(bytes, file_encoding);
    if (read_csv(text, csv_options, address_book) || read_colon_lines(text, address_book)) {
        report_short_last_number(text, address_book);
        return address_book;
    }
    throw ImportError(
        1,
        "not an address book: expected vCards, first:last:number lines, or CSV with a "
        "name and a phone column, which --column can select");
}

}  // namespace ninekey
