// Selects the stored contacts that a small import can match, so that it need not load them all.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "address_book/address_book.hpp"
#include "storage/contact_store.hpp"

namespace ninekey {

/// A superset of the ids that share a name, a number or a UID with a contact of `address_books`, or
/// did before an edit. It may have ids of removed contacts. Returns nullopt if the lookups would
/// cost about as much as loading every contact. Call it before any change to `store`. Throws as
/// ContactStore does.
[[nodiscard]] std::optional<std::set<ContactId>> find_merge_candidates(
    ContactStore& store, const std::vector<AddressBook>& address_books);

}  // namespace ninekey
