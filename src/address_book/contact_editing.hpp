// Applies typed text to one contact. Thread-safe. Each function throws std::runtime_error for
// text that is not UTF-8, has control characters or is over 1,000 bytes long.
#pragma once

#include <string>
#include <string_view>

#include "storage/contact_record.hpp"

namespace ninekey {

/// Replaces all names that have `name_label`. Empty `text` removes them.
void set_name(ContactRecord& contact, std::string_view name_label, std::string_view text);

/// `argument` is `NUMBER` or `LABEL=NUMBER`, as written in `number_region`. If the contact has that
/// number, only LABEL is applied. Throws std::runtime_error if NUMBER has no digit.
void add_number(ContactRecord& contact, std::string_view argument, const std::string& number_region,
                const std::string& dialing_region);

/// Throws std::runtime_error if the contact has no such number.
void remove_number(ContactRecord& contact, const std::string& text);

/// Throws std::runtime_error if the contact has no name or number, or over kMaxFieldCount of
/// either.
void check_field_count(const ContactRecord& contact);

}  // namespace ninekey
