// Parses a phone field as people write it. These functions are thread-safe, and take UTF-8.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ninekey/contact.hpp"

namespace ninekey {

/// The numbers in `field.text`, at least one. A comment after a number, as in "555 0101 (office)",
/// moves to the end of its label. Pauses, extensions and vanity letters stay in the number.
/// `region`, which may be empty, locates the end of a national number that only a space follows.
[[nodiscard]] std::vector<Contact::Number> split_number_field(const Contact::Number& field,
                                                              const std::string& region);

/// Removes the thousands separators and the zero fraction of a number that a spreadsheet has
/// formatted as a quantity, such as "2,025,550,100.00". Returns any other text unchanged.
[[nodiscard]] std::string remove_quantity_format(std::string_view text);

/// Whether a result of `split_number_field` is still not one phone number.
[[nodiscard]] bool is_malformed_number(std::string_view text);

/// Whether `text` is like "4.47701E+11", which has lost digits.
[[nodiscard]] bool is_scientific_notation(const std::string& text);

}  // namespace ninekey
