#include "word_list/rows.hpp"

#include <algorithm>
#include <utility>

#include "ninekey/text_error.hpp"
#include "unicode/strings.hpp"
#include "word_list/numbers.hpp"

namespace ninekey {
namespace {

constexpr std::string_view kSeparators = "\t;,";
constexpr std::size_t kNotFound = std::string_view::npos;
/// Bounds the memory for one line. The rest of a wider line is its last field.
constexpr std::size_t kMaxFieldCount = 1000;

std::string_view unquote(std::string_view field) {
    constexpr std::string_view kNoBreakSpace = "\u00A0";
    field = trim(field);
    if (field.size() >= 2 && field.front() == '"' && field.back() == '"')
        field = trim(field.substr(1, field.size() - 2));
    while (field.starts_with(kNoBreakSpace)) field.remove_prefix(kNoBreakSpace.size());
    while (field.ends_with(kNoBreakSpace)) field.remove_suffix(kNoBreakSpace.size());
    return field;
}

/// Returns the offset of the closing quote if `text` starts with a quoted field, and otherwise 0.
std::size_t skip_quoted(std::string_view text) {
    const std::size_t start = text.find_first_not_of(' ');
    if (start == kNotFound || text[start] != '"') return 0;
    std::size_t end = text.find('"', start + 1);
    while (end != kNotFound && text.substr(end).starts_with("\"\"")) end = text.find('"', end + 2);
    return end == kNotFound ? 0 : end;
}

/// Returns kNotFound if only spaces separate the fields.
std::size_t find_first_field_end(std::string_view line, bool splits_at_commas) {
    if (line.contains('\t')) return line.find('\t');
    std::size_t end = line.find_first_of(kSeparators, skip_quoted(line));
    if (splits_at_commas || !(line.contains(' ') || line.contains(';'))) return end;
    while (end < line.size() - 1 && line[end] == ',' && is_digit(line[end - 1]) &&
           is_digit(line[end + 1]))
        end = line.find_first_of(kSeparators, end + 1);
    return end;
}

/// Removes `1.` or `1)` and the whitespace after it from `line`, and returns the digits, if any.
std::string_view consume_list_number(std::string_view& line) {
    const std::size_t size = line.find_first_not_of("0123456789");
    if (size == 0 || size == kNotFound || (line[size] != '.' && line[size] != ')')) return {};
    const std::string_view remaining = trim(line.substr(size + 1));
    if (remaining.empty() || is_digit(remaining[0])) return {};
    return std::exchange(line, remaining).substr(0, size);
}

std::string_view trim_empty_fields(std::string_view line) {
    line = line.substr(0, line.find_last_not_of("\t;, ") + 1);
    return line.substr(std::min(line.find_first_not_of("\t;, "), line.size()));
}

}  // namespace

char find_separator(std::string_view line) {
    for (const char separator : {'\t', ';', ',', '|'}) {
        bool is_quoted = false;
        for (const char byte : line) {
            is_quoted = is_quoted != (byte == '"');
            if (byte == separator && !is_quoted) return separator;
        }
    }
    return ' ';
}

std::vector<std::string_view> split_fields(std::string_view line, char separator) {
    std::vector<std::string_view> fields;
    while (!line.empty()) {
        if (separator == ' ') line = trim(line);
        const std::size_t end =
            fields.size() + 1 < kMaxFieldCount
                ? line.find(separator, separator == '\t' ? 0 : skip_quoted(line))
                : kNotFound;
        fields.push_back(unquote(line.substr(0, end)));
        line.remove_prefix(end == kNotFound ? line.size() : end + 1);
    }
    while (!fields.empty() && fields.back().empty()) fields.pop_back();
    return fields;
}

std::string_view strip_trailing_comment(std::string_view line) {
    return line.substr(0, std::min(line.find(" # "), line.find("\t# ")));
}

bool is_comma_separated(std::string_view line) {
    line = trim_empty_fields(line);
    const std::size_t end = find_first_field_end(line, /*splits_at_commas=*/false);
    return end != kNotFound && line[end] == ',';
}

WordRow parse_simple_row(std::string_view line, bool splits_at_commas) {
    line = trim_empty_fields(line);
    const std::string_view rank = consume_list_number(line);
    line = trim_empty_fields(line);
    if (line.empty()) return {};
    std::size_t split = find_first_field_end(line, splits_at_commas);
    if (split == kNotFound) split = line.rfind(' ');
    if (split == kNotFound) return {unquote(line), {}, rank};

    const char separator = line[split];
    std::string_view word = unquote(line.substr(0, split));
    const std::string_view remaining = trim(line.substr(split + 1));
    std::string_view count = unquote(remaining);
    // `word,1,200` could as well be three fields, and `1 word 200` has two numbers.
    const bool has_more_fields =
        separator == ' ' ? word.contains(' ') && is_number(word.substr(0, word.find(' '))) &&
                               !is_number(word) && is_number(count)
                         : remaining.find(separator, skip_quoted(remaining)) != kNotFound;
    if (has_more_fields)
        throw TextError(remaining.data(),
                        "the row has over two fields; put quotes around a count with a separator "
                        "in it, or add a header such as `rank,word,count`");
    if (is_number(word) && !is_number(count)) std::swap(word, count);
    if (separator == ' ' && (count.empty() || !(is_digit(count[0]) || count[0] == '-')))
        return {line, {}, rank};
    return {word, count, rank};
}

std::string_view strip_affix_flags(std::string_view word, bool is_hunspell_file) {
    const std::size_t slash = word.find('/');
    if (slash == kNotFound) return word;
    const auto has_lower_case = [](std::string_view text) {
        return std::ranges::any_of(
            text, [](char byte) { return (byte >= 'a' && byte <= 'z') || (byte & 0x80) != 0; });
    };
    const std::string_view stem = word.substr(0, slash);
    const bool has_flags =
        is_hunspell_file || (has_lower_case(stem) && !has_lower_case(word.substr(slash)));
    return has_flags ? stem : word;
}

}  // namespace ninekey
