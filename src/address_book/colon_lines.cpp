// Reads `first:last:number` lines.
#include <algorithm>
#include <ranges>
#include <span>

#include "address_book/address_book.hpp"
#include "formatting/format_text.hpp"
#include "unicode/strings.hpp"

namespace ninekey {

bool read_colon_lines(std::string_view text, AddressBook& address_book) {
    struct Line {
        std::size_t number;
        std::string_view text;
    };
    std::vector<Line> lines;
    for (const auto [index, range] : std::views::split(text, '\n') | std::views::enumerate) {
        const std::string_view line = trim(std::string_view(range));
        if (!line.empty()) lines.push_back({static_cast<std::size_t>(index) + 1, line});
    }
    const auto is_contact = [](const Line& line) {
        return std::count(line.text.begin(), line.text.end(), ':') == 2;
    };
    const auto is_integer = [](const Line& line) {
        return std::all_of(line.text.begin(), line.text.end(), is_digit);
    };
    if (std::none_of(lines.begin(), lines.begin() + std::min<std::ptrdiff_t>(std::ssize(lines), 2),
                     is_contact))
        return false;

    // An input of `ninekey dialer` has a count before its contacts, and a query after them.
    std::span contact_lines(lines);
    if (is_integer(lines.front()))
        contact_lines = contact_lines.subspan(1, lines.size() - (is_integer(lines.back()) ? 2 : 1));
    for (const Line& line : contact_lines) {
        if (!is_contact(line)) throw ImportError(line.number, "expected first:last:number");
        const std::size_t first_colon = line.text.find(':');
        const std::size_t last_colon = line.text.rfind(':');
        RawRecord record;
        record.line = line.number;
        record.name_parts[1] = line.text.substr(0, first_colon);
        record.name_parts[0] = line.text.substr(first_colon + 1, last_colon - first_colon - 1);
        record.numbers.push_back({std::string(line.text.substr(last_colon + 1))});
        address_book.add(std::move(record));
    }
    if (is_integer(lines.front()) && lines.front().text != std::to_string(contact_lines.size())) {
        throw ImportError(
            lines.front().number,
            format_text("the count is {:.20}, but {} contacts follow; is the file truncated?",
                        lines.front().text, contact_lines.size()));
    }
    return true;
}

}  // namespace ninekey
