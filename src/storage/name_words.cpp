// Every start-up runs this for each contact, so it scans the JSON instead of parsing it. A quote
// inside a JSON string is escaped, so a search for a key and its closing quote finds only keys. The
// searches omit the opening quote, which is too frequent to search for.
#include "storage/name_words.hpp"

#include <algorithm>
#include <cstddef>

#include "base/ascii.hpp"
#include "base/bytes.hpp"
#include "base/utf8.hpp"
#include "storage/contact_record.hpp"
#include "unicode/lines.hpp"
#include "unicode/properties.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

/// Bounds the words of one contact, so that it cannot displace those of the others.
constexpr std::size_t kMaxWordCount = 16;

/// Removes `json` through the string that follows `key`, and returns that string with its escapes.
std::string_view consume_string(std::string_view& json, std::string_view key) {
    const std::size_t offset = json.find(key);
    json.remove_prefix(offset == std::string_view::npos ? json.size() : offset + key.size());
    std::size_t size = 0;
    while (size < json.size() && json[size] != '"') size += json[size] == '\\' ? 2U : 1U;
    const std::string_view value = json.substr(0, size);
    json.remove_prefix(value.size());
    return value;
}

/// Calls `visit(label, text)` for each name. `json` starts at the array of names.
template <class Visit>
void for_each_name(std::string_view json, Visit visit) {
    while (!json.empty() && !json.starts_with(R"("}])")) {
        const std::string_view name_label = consume_string(json, R"(label":")");
        visit(name_label, consume_string(json, R"(text":")"));
    }
}

bool is_letter(char32_t character) {
    if (character < 0x80) return is_ascii_letter(character);
    const Category category = get_category(character);
    return category == Category::kLetter || category == Category::kMark;
}

/// Removes and returns the next run of letters, with its inner apostrophes.
std::string_view consume_word(std::string_view& text) {
    std::string_view word;
    while (!text.empty()) {
        const char* const begin = word.empty() ? text.data() : word.data();
        const char32_t character = utf8::consume(text);
        if (is_letter(character)) {
            word = make_string_view(begin, text.data());
        } else if (!word.empty() && character != '\'' && character != U'’') {
            break;
        }
    }
    return word;
}

}  // namespace

void append_name_words(std::string_view json, std::string& lines) {
    const std::size_t offset = json.find(R"(names":[{)");
    if (offset == std::string_view::npos) return;
    json.remove_prefix(offset);
    // An address book repeats a company as the name of its card.
    std::string_view company;
    for_each_name(json, [&](std::string_view name_label, std::string_view text) {
        if (name_label == label::kCompany) company = text;
    });
    std::size_t word_count = 0;
    for_each_name(json, [&](std::string_view name_label, std::string_view text) {
        if ((name_label != label::kName && name_label != label::kNickname) || text == company)
            return;
        while (!text.empty()) {
            std::string_view part = consume_field(text);
            if (std::ranges::any_of(part, [](char byte) { return is_digit(byte) || byte == '@'; }))
                continue;
            while (!part.empty() && word_count < kMaxWordCount) {
                const std::string_view word = consume_word(part);
                if (count_characters(word) < 2) continue;
                (lines += word) += '\n';
                ++word_count;
            }
        }
    });
}

bool is_frequent_contact(std::string_view json) {
    return !json.starts_with(R"({"call_score":0,)") || json.contains(R"(favourite":true)");
}

}  // namespace ninekey
