// Merges the contacts of an import into the user's store.
#pragma once

#include <string>
#include <vector>

#include "address_book/address_book.hpp"
#include "address_book/deduplication.hpp"

namespace ninekey {

struct StoreUpdateOptions {
    std::string region;
    MergeOptions merge;
    bool is_dry_run = false;
};

/// Returns the report for standard output: the removals, or in a dry run all changes, and then the
/// summary. Consumes the contacts of `address_books`. Throws std::runtime_error, having stored
/// nothing.
[[nodiscard]] std::string update_store(std::vector<AddressBook>& address_books,
                                       const StoreUpdateOptions& options);

}  // namespace ninekey
