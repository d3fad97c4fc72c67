// Parses the integer fields of the builder's text formats. Thread-safe.
#pragma once

#include <charconv>
#include <limits>
#include <string_view>

#include "formatting/format_text.hpp"
#include "ninekey/text_error.hpp"

namespace ninekey {

/// Throws TextError, which names `field_name`, unless `field` is an integer within the limits.
template <class Number>
[[nodiscard]] Number parse_number(std::string_view field, std::string_view field_name,
                                  Number min_value = std::numeric_limits<Number>::min(),
                                  Number max_value = std::numeric_limits<Number>::max()) {
    Number number{};
    const auto [end, error] = std::from_chars(field.begin(), field.end(), number);
    if (error != std::errc() || end != field.end() || number < min_value || number > max_value)
        throw TextError(field.data(), format_text("{} '{}' is not an integer in {}..{}", field_name,
                                                  field, min_value, max_value));
    return number;
}

}  // namespace ninekey
