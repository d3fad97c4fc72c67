// Reads a CSV address book in two passes: the first profiles the columns, the second converts rows.
#include <algorithm>
#include <ranges>

#include "address_book/csv_header.hpp"
#include "address_book/csv_record.hpp"
#include "contacts/phone_number.hpp"
#include "formatting/format_text.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

/// A table with more columns was written by a program, so every row has all of its fields.
constexpr std::size_t kMaxTypedColumnCount = 10;
/// Without a header, a row with more fields is an error.
constexpr std::size_t kMaxUntitledColumnCount = 200;

bool has_letter_or_digit(std::string_view text) {
    while (!text.empty()) {
        const Category category = get_category(consume_character(text));
        if (category == Category::kLetter || category == Category::kDigit) return true;
    }
    return false;
}

/// A Markdown code fence or a table's rule.
bool is_markup(const CsvRow& row) {
    return row.fields[0].starts_with("```") || row.fields[0].starts_with("~~~") ||
           std::ranges::all_of(row.fields, [](const std::string& field) {
               return field.find_first_not_of("-=_:+ ") == std::string::npos;
           });
}

/// The digits of `field` as an integer, modulo 2^64.
std::uint64_t parse_digits(std::string_view field) {
    std::uint64_t value = 0;
    for (const char byte : field) {
        if (is_digit(byte)) value = 10 * value + static_cast<unsigned>(byte - '0');
    }
    return value;
}

/// A "Total" row, or a footer such as "Page 1 of 2". `sums` has each column's sum so far.
bool is_summary(const CsvRow& row, const std::vector<std::uint64_t>& sums) {
    // Suma and Tong are totals in some languages, and people in others.
    std::size_t word_count = 0;
    for (std::size_t index = 0; index < row.fields.size(); ++index) {
        const std::string& field = row.fields[index];
        if (has_full_number(field) && (index >= sums.size() || parse_digits(field) != sums[index]))
            return false;
        if (has_letter_or_digit(field) && extract_digits(field).empty()) ++word_count;
    }
    if (word_count > 1) return false;
    const auto first = std::ranges::find_if(row.fields, has_letter_or_digit);
    if (first == row.fields.end()) return false;
    const Title title = parse_title(*first);
    return (title.has_any(term::kTotal) && title.unknown_words.empty()) ||
           (row.fields.size() == 1 && !is_numeric(*first) &&
            (!extract_digits(*first).empty() || first->contains(':')));
}

/// Calls `visit(row)` for each contact row, and `skip(row, reason)` for other rows with content.
void for_each_data_row(std::string_view text, const CsvLayout& layout, const auto& visit,
                       const auto& skip) {
    CsvParser parser(text, layout.delimiter);
    bool is_after_fence = false;
    std::vector<std::uint64_t> sums;
    for (CsvRow row; parser.read_row(row);) {
        if (row.fields == layout.header.fields) continue;
        if (row.line < layout.first_line) {
            if (std::ranges::any_of(row.fields, has_full_number)) skip(row, "precedes the header");
        } else if (is_markup(row)) {
            is_after_fence = is_after_fence || row.fields[0].starts_with("```");
        } else if (is_after_fence && std::ranges::none_of(row.fields, has_full_number)) {
            skip(row, "follows the code fence");
        } else if (is_summary(row, sums)) {
            skip(row, "is a total or a footer");
        } else {
            sums.resize(std::max(sums.size(), row.fields.size()));
            for (std::size_t index = 0; index < row.fields.size(); ++index)
                sums[index] += parse_digits(row.fields[index]);
            visit(row);
        }
    }
}

std::vector<Column> profile_columns(std::string_view text, const CsvLayout& layout) {
    std::vector<Column> columns(layout.header.fields.size());
    for (std::size_t index = 0; index < columns.size(); ++index)
        columns[index].text = layout.header.fields[index];
    const auto add_row = [&](const CsvRow& row) {
        if (layout.header.fields.empty())
            columns.resize(std::clamp(row.get_width(), columns.size(), kMaxUntitledColumnCount));
        for (std::size_t index = 0; index < columns.size(); ++index)
            columns[index].profile.add_field(row.get_field(index));
    };
    for_each_data_row(text, layout, add_row, [](const CsvRow&, const char*) {});
    return columns;
}

/// `3 "Phone"`, without control characters.
std::string describe_column(const std::vector<Column>& columns, std::size_t index) {
    std::string title;
    for (std::string_view remaining = columns[index].text; !remaining.empty();) {
        const char* begin = remaining.data();
        const bool is_printable = !is_control(consume_character(remaining));
        title += is_printable ? std::string_view(begin, remaining.data()) : " ";
    }
    return title.empty() ? std::to_string(index + 1) : format_text("{} \"{}\"", index + 1, title);
}

/// Reports the role of each column that has values.
void report_mapping(const std::vector<Column>& columns, std::size_t line,
                    AddressBook& address_book) {
    std::string unused;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const Column& column = columns[index];
        if (column.profile.get_filled_count() == 0) continue;
        const std::string name = describe_column(columns, index);
        if (column.role < ColumnRole::kEmail) {
            const bool has_label = column.role == ColumnRole::kPhone && !column.label.empty();
            address_book.diagnostics.push_back(
                {line,
                 format_text("column {}: {}{}{}", name, get_role_name(column.role),
                             has_label ? " (" + column.label + ')' : "",
                             column.source == Column::Source::kContent ? ", by content" : "")});
        } else if (column.source != Column::Source::kOption &&
                   column.profile.is_mostly_full_numbers()) {
            address_book.diagnostics.push_back(
                {line, format_text("column {}: not used, but resembles phone "
                                   "numbers; to import it, add --column {}=phone",
                                   name, index + 1)});
        } else {
            unused += (unused.empty() ? "" : ", ") + name;
        }
    }
    if (!unused.empty()) address_book.diagnostics.push_back({line, "columns not used: " + unused});
    if (!unused.empty() && !has_person_name(columns))
        address_book.diagnostics.push_back(
            {line, "no column has people's names; if one does, add --column POSITION=name"});
}

/// Whether `row` ends before its last field, other than after a number in a typed table.
bool is_truncated(const CsvRow& row, const std::vector<Column>& columns) {
    if (row.has_line_end || row.fields.size() >= columns.size()) return false;
    bool has_number = false;
    for (std::size_t index = 0; index < row.fields.size(); ++index)
        has_number |= columns[index].role == ColumnRole::kPhone && !row.fields[index].empty();
    return !has_number || row.fields.back().empty() || columns.size() > kMaxTypedColumnCount ||
           has_role(columns, ColumnRole::kLabel);
}

void check_row(const CsvRow& row, const std::vector<Column>& columns) {
    if (row.has_unclosed_quote)
        throw ImportError(row.line, "a quote is never closed; the file may be truncated");
    if (row.get_width() > columns.size())
        throw ImportError(row.line,
                          format_text("the row has more fields ({}) than the header ({}); "
                                      "quote a field that contains the delimiter",
                                      row.get_width(), columns.size()));
    const auto has_text_as_number = [](const auto& pair) {
        const auto& [column, field] = pair;
        return column.role == ColumnRole::kPhone && !field.empty() && !has_full_number(field);
    };
    if (std::ranges::any_of(std::views::zip(columns, row.fields), has_text_as_number) &&
        is_known_header(row))
        throw ImportError(row.line,
                          "a second, different header; import each table as its own file");
}

}  // namespace

bool read_csv(std::string_view text, const CsvOptions& options, AddressBook& address_book) {
    const std::vector<ColumnOverride> overrides(options.columns.begin(), options.columns.end());
    const std::optional<CsvLayout> layout = find_layout(text, overrides);
    if (!layout) return false;
    const std::size_t header_line = std::max(layout->header.line, std::size_t{1});
    std::vector<Column> columns = profile_columns(text, *layout);
    assign_roles(columns, overrides, options.region, header_line);
    const bool has_name = has_person_name(columns) || has_role(columns, ColumnRole::kCompany) ||
                          has_role(columns, ColumnRole::kNickname);
    const bool has_phone = has_role(columns, ColumnRole::kPhone);
    if (!is_known_header(layout->header) && !(has_name && has_phone)) return false;
    if (!has_phone && !has_role(columns, ColumnRole::kGroups))
        throw ImportError(header_line, "no column has phone numbers; add --column POSITION=phone");
    address_book.is_csv = true;
    report_mapping(columns, header_line, address_book);

    bool are_rows_full = true;
    const auto add_row = [&](const CsvRow& row) {
        check_row(row, columns);
        if (are_rows_full && is_truncated(row, columns))
            throw ImportError(row.line, "the last row lacks fields; the file may be truncated");
        are_rows_full = are_rows_full && row.fields.size() >= columns.size();
        if (row.has_stray_quote)
            address_book.diagnostics.push_back(
                {row.line, "kept a quote that encloses no whole field as text"});
        add_csv_record(row, columns, address_book);
    };
    for_each_data_row(text, *layout, add_row, [&](const CsvRow& row, const char* reason) {
        address_book.diagnostics.push_back(
            {row.line, format_text("ignored this row: it {}", reason)});
    });
    return true;
}

}  // namespace ninekey
