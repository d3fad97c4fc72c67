// Joins the parts of a name, which are as in ContactRecord::name_parts. Thread-safe. Throws
// TextError unless the parts are UTF-8.
#pragma once

#include <string>
#include <vector>

namespace ninekey {

/// The prefix, given name, middle name, family name and suffix, separated by spaces.
[[nodiscard]] std::string join_given_name_first(const std::vector<std::string>& parts);

/// The name to display. In Chinese, Japanese and Korean script, the family name is first.
[[nodiscard]] std::string join_name_parts(const std::vector<std::string>& parts);

}  // namespace ninekey
