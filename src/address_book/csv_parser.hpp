// Splits CSV text into rows and fields, in linear time.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace ninekey {

struct CsvRow {
    /// The number of fields up to the last one that is not empty.
    [[nodiscard]] std::size_t get_width() const;
    [[nodiscard]] std::size_t count_filled() const;
    /// Empty if `index` is past the last field.
    [[nodiscard]] std::string_view get_field(std::size_t index) const;

    std::size_t line = 0;
    std::vector<std::string> fields;  ///< unquoted and trimmed
    bool has_line_end = false;
    /// A field's opening quote is followed by no other quote in the text.
    bool has_unclosed_quote = false;
    /// A field's opening quote has no match before a delimiter or line end, so it is literal.
    bool has_stray_quote = false;
};

/// RFC 4180, except that a malformed quoted field ends at the next delimiter. Lenient parsers
/// extend it to a later quote, which consumes the rows in between. `text` must outlive the parser.
class CsvParser {
public:
    CsvParser(std::string_view text, char delimiter) : text_(text), delimiter_(delimiter) {}

    /// Reads the next row that has a non-empty field. Returns false at the end of the text.
    bool read_row(CsvRow& row);

private:
    std::string read_field(CsvRow& row);
    [[nodiscard]] bool is_field_end(std::size_t offset) const;

    std::string_view text_;  // the unread suffix
    char delimiter_;
    std::size_t line_ = 1;
};

}  // namespace ninekey
