#include "address_book/csv_record.hpp"

#include <algorithm>
#include <utility>

#include "contacts/phone_number.hpp"
#include "formatting/format_text.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

/// Whether the column may hold a third party's numbers, as "Emergency Mobile" does.
bool is_secondary(const Column& column) {
    return column.role == ColumnRole::kPhone && column.source != Column::Source::kOption &&
           column.title.kinds != 0 &&
           (column.title.has_any(term::kEmergency) || !column.title.unknown_words.empty());
}

/// Google joins the values of one field with " ::: ".
std::string read_value(std::string_view& field) {
    std::size_t size = 0;
    while (size < field.size() && field[size] != '\n' && !field.substr(size).starts_with(":::"))
        ++size;
    const std::string_view value = field.substr(0, size);
    field.remove_prefix(std::min(field.find_first_not_of(":\n", size), field.size()));
    return strip_spreadsheet_format(value);
}

/// Short codes and "1-800-FLOWERS" are accepted under a title such as "Phone", but not "Home".
bool is_phone_value(std::string_view value, const Column& column) {
    if (extract_digits(value).empty()) return false;
    return column.source != Column::Source::kContent || is_numeric(value) ||
           has_full_number(value) || is_formatted_number(value) ||
           value.find_first_not_of("0123456789.,+eE") ==
               std::string_view::npos;  // reported as rounded
}

void add_numbers(const CsvRow& row, const Column& column, std::size_t index, RawRecord& record,
                 AddressBook& address_book) {
    const auto get_qualifier = [&](std::optional<std::size_t> qualifier_index) {
        return qualifier_index ? strip_spreadsheet_format(row.get_field(*qualifier_index)) : "";
    };
    const std::string label = get_qualifier(column.label_index);
    const std::string area_code = get_qualifier(column.area_code_index);
    const std::string country = get_qualifier(column.country_code_index);
    for (std::string_view field = row.fields[index]; !field.empty();) {
        std::string text(read_value(field));
        if (text.empty()) continue;
        if (!is_phone_value(text, column)) {
            address_book.diagnostics.push_back(
                {row.line, format_text("omitted column {}: it is not a phone number", index + 1)});
            record.is_incomplete = true;
            continue;
        }
        const bool is_national = !extract_digits(text).starts_with('+');
        if (is_national && !area_code.empty() && !extract_digits(text).starts_with('0'))
            text = format_text("{} {}", area_code, text);
        if (is_national && !country.empty()) {
            if (auto international = add_country_code(country, text)) {
                text = std::move(*international);
            } else {
                address_book.diagnostics.push_back(
                    {row.line, format_text("kept column {} without its country code: together "
                                           "they are not one phone number",
                                           index + 1)});
            }
        }
        record.numbers.push_back({text, label.empty() ? column.label : to_lower_case(label)});
    }
}

void append_word(std::string& text, std::string_view word) {
    if (!text.empty()) text += ' ';
    text += word;
}

std::string& select_phonetic_part(const Title& title, RawRecord& record) {
    if (title.has_any(term::kFamily)) return record.phonetic_parts[0];
    if (title.has_any(term::kGiven)) return record.phonetic_parts[1];
    return title.has_any(term::kMiddle) ? record.phonetic_parts[2] : record.phonetic;
}

/// A "Name" column beside a "Surname" column may still hold the full name.
void detect_full_name(const std::vector<Column>& columns, RawRecord& record) {
    for (const Column& column : columns) {
        if (column.role > ColumnRole::kGiven || !column.title.has_any(term::kName)) continue;
        std::string& part = record.name_parts[column.role == ColumnRole::kGiven ? 1 : 0];
        const std::string& other = record.name_parts[column.role == ColumnRole::kGiven ? 0 : 1];
        if (!record.name.empty() || other.empty()) continue;
        if (part.ends_with(' ' + other) || part.starts_with(other + ' ') ||
            part.starts_with(other + ','))
            record.name = std::exchange(part, "");
    }
}

}  // namespace

void add_csv_record(const CsvRow& row, const std::vector<Column>& columns,
                    AddressBook& address_book) {
    using enum ColumnRole;
    RawRecord record;
    record.line = row.line;
    std::vector<std::string_view> secondary_labels;
    for (std::size_t index = 0; index < std::min(row.fields.size(), columns.size()); ++index) {
        const std::string& field = row.fields[index];
        const Column& column = columns[index];
        if (field.empty()) continue;
        if (is_secondary(column)) secondary_labels.push_back(column.label);
        switch (column.role) {
            case kName:
                if (record.name.empty()) record.name = field;
                break;
            case kNickname:
                record.other_names.push_back({field, std::string(label::kNickname)});
                break;
            case kCompany:
                record.other_names.push_back({field, std::string(label::kCompany)});
                break;
            case kPhonetic:
                append_word(select_phonetic_part(column.title, record), field);
                break;
            case kPhone:
                add_numbers(row, column, index, record, address_book);
                break;
            case kGroups:
                record.is_starred = record.is_starred || has_starred_group(field);
                break;
            case kEmail:
                record.email = field;
                break;
            default:
                if (column.role < kName)
                    append_word(record.name_parts[static_cast<std::size_t>(column.role)], field);
        }
    }
    detect_full_name(columns, record);
    const std::size_t contact_count = address_book.contacts.size();
    address_book.add(std::move(record));
    if (secondary_labels.empty() || address_book.contacts.size() == contact_count) return;
    std::vector<Contact::Number>& numbers = address_book.contacts.back().numbers;
    std::ranges::stable_partition(numbers, [&](const Contact::Number& number) {
        return !std::ranges::contains(secondary_labels, number.label);
    });
    std::ranges::stable_partition(numbers, is_direct_line);
}

}  // namespace ninekey
