// Normalizes and compares phone numbers, without any country's numbering plan. Thread-safe. The
// functions that take text throw TextError unless it is UTF-8.
#pragma once

#include <string>
#include <string_view>

#include "ninekey/contact.hpp"

namespace ninekey {

/// Converts a decimal digit of any script, or a full-width sign, to ASCII. Returns any other
/// character unchanged.
[[nodiscard]] char32_t normalize_digit(char32_t character);

/// Applies `normalize_digit` to each character of `text`.
[[nodiscard]] std::string normalize_digits(std::string_view text);

/// The ASCII key that dials `character`: a digit, or '+' if `is_first_key`. Otherwise '\0'.
[[nodiscard]] char get_dial_key(char32_t character, bool is_first_key);

/// The dial keys of `text`: its digits in ASCII, after '+' if that precedes them.
[[nodiscard]] std::string extract_digits(std::string_view text);

/// Whether `text` has dial keys, and otherwise only spaces and `-()./*#`.
[[nodiscard]] bool is_formatted_number(std::string_view text);

/// Whether normalized `keys` are a service code, such as *100#.
[[nodiscard]] constexpr bool is_service_code(std::string_view keys) {
    return keys.find_first_of("*#") != std::string_view::npos;
}

/// The digits of `number.text`, which do not depend on the region, or the text if it has none.
[[nodiscard]] std::string get_written_digits(const Contact::Number& number);

/// Equal for all notations of one number, but not for different extensions.
[[nodiscard]] std::string get_number_identity(const Contact::Number& number);

/// Whether `text` is `number` in any of its forms. Text with letters must equal `number.text`, so
/// "Room 101" is not 101.
[[nodiscard]] bool is_same_number(const Contact::Number& number, std::string_view text);

}  // namespace ninekey
