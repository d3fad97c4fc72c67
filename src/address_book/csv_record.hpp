// Converts one CSV row to a contact.
#pragma once

#include <vector>

#include "address_book/csv_columns.hpp"

namespace ninekey {

/// Adds the contact to `address_book`, with a diagnostic for each omitted field.
void add_csv_record(const CsvRow& row, const std::vector<Column>& columns,
                    AddressBook& address_book);

}  // namespace ninekey
