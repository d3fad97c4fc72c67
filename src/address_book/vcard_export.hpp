// Writes a contact as vCard 3.0. Standard properties hold what phones read, and X-NINEKEY
// extensions hold the rest of a backup. docs/contacts.md lists both.
#pragma once

#include <string>
#include <string_view>

#include "storage/contact_record.hpp"

namespace ninekey {

/// The PRODID of an export. Import keeps the numbers and labels of such a vCard verbatim.
inline constexpr std::string_view kVcardProductId = "-//Ninekey//Contacts//EN";

/// Thread-safe.
[[nodiscard]] std::string format_vcard(const ContactRecord& contact);

}  // namespace ninekey
