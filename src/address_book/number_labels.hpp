// Classifies the free-text label of a number by its whole words, so "Halifax" is not a fax. These
// functions are thread-safe, and throw TextError unless the label is UTF-8.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ninekey/contact.hpp"

namespace ninekey {

/// The vCard TEL types that the label names, in lower case.
[[nodiscard]] std::vector<std::string_view> get_vcard_types(const std::string& label);

[[nodiscard]] bool is_mobile(const Contact::Number& number);

/// False for a fax, a pager, a telex or an assistant.
[[nodiscard]] bool is_direct_line(const Contact::Number& number);

}  // namespace ninekey
