#include "builder/number_suffixes.hpp"

#include <string>

#include "builder/language_lines.hpp"
#include "unicode/lines.hpp"

namespace ninekey {

void add_number_suffixes(std::string_view language_code, const Layout& layout, Model& model) {
    std::string suffixes;
    for (std::string_view line : read_language_lines("number-suffixes.txt", language_code)) {
        while (!line.empty()) {
            const std::string_view suffix = consume_field(line);
            if (layout.spell(suffix)) (suffixes += suffix) += ' ';
        }
    }
    if (!suffixes.empty()) model.number_suffixes = trim_end(suffixes);
}

}  // namespace ninekey
