// Upgrades a contact that an earlier release stored.
#pragma once

#include <string>

#include "storage/contact_record.hpp"

namespace ninekey {

/// Repairs the numbers that were misread, so that they equal those of a new import of the same
/// file, and sets the current readings and the forms for `region`. Use from one thread at a time.
void migrate_contact(ContactRecord& contact, const std::string& region);

}  // namespace ninekey
