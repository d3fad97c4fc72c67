// Extracts the words of a contact's names from its stored JSON. Reentrant.
#pragma once

#include <string>
#include <string_view>

namespace ninekey {

/// Appends each word of the contact's names and nicknames to `lines`, one per line. Skips initials,
/// companies, and parts with a digit or '@'. Appends nothing if `json` is not in the form that
/// `serialize_contact` writes.
void append_name_words(std::string_view json, std::string& lines);

/// Whether the contact is a favorite or has been called.
[[nodiscard]] bool is_frequent_contact(std::string_view json);

}  // namespace ninekey
