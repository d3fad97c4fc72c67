#include "address_book/csv_parser.hpp"

#include <algorithm>

#include "unicode/strings.hpp"

namespace ninekey {
namespace {

/// The offset of the first quote after `text[0]` that is not doubled, or npos.
std::size_t find_closing_quote(std::string_view text) {
    std::size_t offset = text.find('"', 1);
    while (offset != std::string_view::npos && text.substr(offset).starts_with("\"\""))
        offset = text.find('"', offset + 2);
    return offset;
}

std::string unescape_quotes(std::string_view text) {
    std::string result;
    for (std::size_t offset = 0; offset < text.size(); offset += text[offset] == '"' ? 2U : 1U)
        result += text[offset];
    return result;
}

}  // namespace

std::size_t CsvRow::get_width() const {
    std::size_t width = fields.size();
    while (width > 0 && fields[width - 1].empty()) --width;
    return width;
}

std::size_t CsvRow::count_filled() const {
    return fields.size() - static_cast<std::size_t>(std::ranges::count(fields, std::string_view()));
}

std::string_view CsvRow::get_field(std::size_t index) const {
    return index < fields.size() ? std::string_view(fields[index]) : std::string_view();
}

bool CsvParser::is_field_end(std::size_t offset) const {
    return offset >= text_.size() || text_[offset] == delimiter_ || text_[offset] == '\n' ||
           text_[offset] == '\r';
}

std::string CsvParser::read_field(CsvRow& row) {
    while (text_.starts_with(' ')) text_.remove_prefix(1);
    if (text_.starts_with('"')) {
        const std::size_t closing = find_closing_quote(text_);
        if (closing == std::string_view::npos) {
            row.has_unclosed_quote = true;
        } else if (const std::size_t end = text_.find_first_not_of(' ', closing + 1);
                   is_field_end(end)) {
            const std::string_view content = text_.substr(1, closing - 1);
            line_ += static_cast<std::size_t>(std::ranges::count(content, '\n'));
            text_.remove_prefix(std::min(end, text_.size()));
            return unescape_quotes(trim(content));
        } else {
            row.has_stray_quote = true;
        }
    }
    std::size_t size = 0;
    while (!is_field_end(size)) ++size;
    std::string_view field = trim(text_.substr(0, size));
    text_.remove_prefix(size);
    // An exporter that quotes fields without escaping writes "Al "Big" Bo".
    if (field.size() > 1 && field.starts_with('"') && field.ends_with('"'))
        field = field.substr(1, field.size() - 2);
    return std::string(field);
}

bool CsvParser::read_row(CsvRow& row) {
    while (!text_.empty()) {
        row.line = line_;
        row.fields.clear();
        row.has_unclosed_quote = row.has_stray_quote = false;
        row.fields.push_back(read_field(row));
        while (text_.starts_with(delimiter_)) {
            text_.remove_prefix(1);
            row.fields.push_back(read_field(row));
        }
        row.has_line_end = !text_.empty();
        if (text_.starts_with('\n')) ++line_;
        if (row.has_line_end) text_.remove_prefix(1);
        if (row.get_width() != 0) return true;
    }
    return false;
}

}  // namespace ninekey
