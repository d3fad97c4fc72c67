#include "word_list/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>

#include "unicode/strings.hpp"

namespace ninekey {
namespace {

constexpr std::array<std::string_view, 7> kGroupSeparators = {",", ".",      " ",     "'",
                                                              "’", "\u00A0", "\u202F"};

std::size_t count_digits(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
}

}  // namespace

std::optional<double> parse_number(std::string_view text, char decimal_separator) {
    std::string ungrouped(text.substr(0, count_digits(text)));
    text.remove_prefix(ungrouped.size());
    const bool may_group = !ungrouped.empty() && ungrouped.size() <= 3 && ungrouped[0] != '0';
    for (const std::string_view separator : kGroupSeparators) {
        if (!may_group || separator[0] == decimal_separator || !text.starts_with(separator))
            continue;
        while (text.starts_with(separator) && count_digits(text.substr(separator.size())) == 3) {
            ungrouped += text.substr(separator.size(), 3);
            text.remove_prefix(separator.size() + 3);
        }
        break;
    }
    if (text.starts_with('.') && decimal_separator != '.') return std::nullopt;
    for (const char byte : text) ungrouped += byte == decimal_separator ? '.' : byte;

    double number = 0;
    const auto [end, error] =
        std::from_chars(ungrouped.data(), ungrouped.data() + ungrouped.size(), number);
    const bool is_valid = error == std::errc() && *end == '\0' && number >= 0 && number < 1e18;
    return is_valid ? std::optional(number) : std::nullopt;
}

bool is_number(std::string_view text) {
    return parse_number(text, '.') || parse_number(text, ',');
}

}  // namespace ninekey
