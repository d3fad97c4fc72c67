#include "builder/language_lines.hpp"

#include <algorithm>
#include <ranges>

#include "engine/pack_discovery.hpp"
#include "platform/input.hpp"
#include "unicode/lines.hpp"

namespace ninekey {

std::vector<std::string> read_language_lines(std::string_view file_name,
                                             std::string_view language_code) {
    const auto is_language = [&](auto code) {
        return std::string_view(code) == get_base_language(language_code);
    };
    std::vector<std::string> lines;
    Input(InstalledLanguages::get_shared_directory() / file_name).read([&](std::string_view text) {
        check_text(text);
        for_each_line(text, [&](std::string_view line) {
            if (std::ranges::any_of(consume_field(line) | std::views::split(','), is_language))
                lines.emplace_back(line);
        });
    });
    return lines;
}

}  // namespace ninekey
