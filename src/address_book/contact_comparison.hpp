// Compares the names and numbers of two contacts. Thread-safe.
#pragma once

#include <string>

#include "storage/contact_record.hpp"

namespace ninekey {

/// The display name in lower case, or "" without a name. A name that was joined from its parts
/// has the order of `join_name_parts`, whichever order it was stored in.
[[nodiscard]] std::string fold_display_name(const ContactRecord& contact);

/// Whether it has digits, unlike a placeholder such as "unknown".
[[nodiscard]] bool is_dialable(const Contact::Number& number);
[[nodiscard]] bool has_dialable_number(const ContactRecord& contact);

/// Whether its label shows that several people may have it.
[[nodiscard]] bool is_shared_line(const Contact::Number& number);

/// The element of `contact.numbers` that is `number` in any notation, or null.
[[nodiscard]] const Contact::Number* find_number(const ContactRecord& contact,
                                                 const Contact::Number& number);

/// These two functions ignore numbers that are not dialable.
[[nodiscard]] bool has_all_numbers(const ContactRecord& contact, const ContactRecord& other);
[[nodiscard]] bool shares_number(const ContactRecord& left, const ContactRecord& right);

/// Whether they share a number that identifies one person, unlike a household's or an office's.
[[nodiscard]] bool shares_personal_number(const ContactRecord& left, const ContactRecord& right);

/// Whether they have different companies and share no mobile. Namesakes can share a switchboard.
[[nodiscard]] bool has_company_conflict(const ContactRecord& left, const ContactRecord& right);

[[nodiscard]] bool has_uid_conflict(const ContactRecord& left, const ContactRecord& right);

/// Whether `uid` is long and varied enough to be unique across files, unlike a row number or a
/// placeholder such as the nil UUID.
[[nodiscard]] bool is_unique_uid(std::string_view uid);

/// Whether it has no name, or its personal name could not be decoded.
[[nodiscard]] bool lacks_name(const ContactRecord& contact);

}  // namespace ninekey
