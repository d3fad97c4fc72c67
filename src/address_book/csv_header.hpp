// Finds the delimiter and the header row of a CSV text.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "address_book/csv_columns.hpp"

namespace ninekey {

struct CsvLayout {
    char delimiter = ',';
    CsvRow header;               ///< has no fields if the text has no header
    std::size_t first_line = 0;  ///< Rows that start before it are the header and captions.
};

/// Whether `row` has the known titles of both a name and a phone column.
[[nodiscard]] bool is_known_header(const CsvRow& row);

/// Returns nullopt if the start of `text` has neither a known header nor a row with a number.
[[nodiscard]] std::optional<CsvLayout> find_layout(std::string_view text,
                                                   const std::vector<ColumnOverride>& overrides);

}  // namespace ninekey
