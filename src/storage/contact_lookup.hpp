// Resolves the name, number or id by which a command refers to contacts. The functions throw as
// those of ContactStore do, and have its thread safety.
#pragma once

#include <string>
#include <vector>

#include "storage/contact_store.hpp"

namespace ninekey {

struct StoredContact {
    ContactId id;
    ContactRecord contact;
};

/// All contacts with a number that satisfies `is_same_number`.
[[nodiscard]] std::vector<StoredContact> find_by_number(ContactStore& store,
                                                        const std::string& text);

/// The one contact whose display name is `text`, in the exact case or else in any; otherwise all
/// that have the number `text`. Throws std::runtime_error if there is none, or if several have that
/// name.
[[nodiscard]] std::vector<StoredContact> find_by_name_or_number(ContactStore& store,
                                                                const std::string& text);

/// As `find_by_name_or_number`, but also throws if several contacts have that number.
[[nodiscard]] StoredContact find_single_contact(ContactStore& store, const std::string& text);

/// Throws std::runtime_error if no contact has `id`.
[[nodiscard]] StoredContact find_by_id(ContactStore& store, ContactId id);

}  // namespace ninekey
