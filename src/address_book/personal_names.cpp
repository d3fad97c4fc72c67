#include "address_book/personal_names.hpp"

#include "contacts/scripts.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

Script get_first_script(std::string_view text) {
    return text.empty() ? Script::kOther : get_script(consume_character(text));
}

bool is_east_asian(Script script) {
    return script == Script::kHan || script == Script::kHangul || script == Script::kKana;
}

}  // namespace

std::string join_given_name_first(const std::vector<std::string>& parts) {
    std::string name;
    for (const std::size_t index : {3U, 1U, 2U, 0U, 4U}) {
        if (index >= parts.size() || parts[index].empty()) continue;
        if (!name.empty()) name += ' ';
        name += parts[index];
    }
    return name;
}

std::string join_name_parts(const std::vector<std::string>& parts) {
    if (parts.size() < 3) return join_given_name_first(parts);
    const Script family_script = get_first_script(parts[0]);
    const Script given_script = get_first_script(parts[1]);
    if (!is_east_asian(family_script) || !is_east_asian(given_script))
        return join_given_name_first(parts);
    // Each Han character and Hangul syllable is searched as a word, but a run of kana is one word.
    const bool has_kana = family_script == Script::kKana || given_script == Script::kKana;
    const std::string separator = has_kana ? " " : "";
    return parts[0] + separator + (parts[2].empty() ? "" : parts[2] + separator) + parts[1];
}

}  // namespace ninekey
