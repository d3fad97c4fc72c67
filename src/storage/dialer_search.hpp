// The results that a dialer shows, from the user's store.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "storage/contact_lookup.hpp"

namespace ninekey {

struct DialerResult : StoredContact {
    /// The index in `contact.numbers` of the number that matched, or else of the most called one.
    /// Returns `nullopt` if the contact has no number.
    [[nodiscard]] std::optional<std::size_t> get_number_index() const;

    std::optional<Highlight> match;  ///< nullopt for an empty query
};

/// `query` is digits, optionally after '+'. An empty one lists the favorites and then the contacts
/// with calls; a service code, which has '*' or '#', has no matches. If stored contacts lack the
/// current readings and the store is writable, first runs `ninekey-edit migrate`. Throws as
/// ContactStore does.
[[nodiscard]] std::vector<DialerResult> search_contacts(std::string_view query, std::size_t limit,
                                                        std::size_t offset);

}  // namespace ninekey
