// Parses counts as spreadsheets in any locale write them.
#pragma once

#include <optional>
#include <string_view>

namespace ninekey {

/// `decimal_separator` is '.', ',' or 0 for none; any other separator may group thousands. Returns
/// `nullopt` unless `text` is a number in [0, 1e18).
[[nodiscard]] std::optional<double> parse_number(std::string_view text, char decimal_separator);

/// Whether `parse_number` accepts `text` with either decimal separator.
[[nodiscard]] bool is_number(std::string_view text);

}  // namespace ninekey
