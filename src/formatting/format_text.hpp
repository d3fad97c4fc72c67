// std::format with its formatters compiled once. Each translation unit that calls std::format
// directly instantiates all of them, which more than doubles its compile time. Thread-safe.
#pragma once

#include <format>
#include <string>
#include <string_view>

namespace ninekey {

[[nodiscard]] std::string format_arguments(std::string_view pattern, std::format_args arguments);

template <class... Arguments>
[[nodiscard]] std::string format_text(std::format_string<const Arguments&...> pattern,
                                      const Arguments&... arguments) {
    return format_arguments(pattern.get(), std::make_format_args(arguments...));
}

}  // namespace ninekey
