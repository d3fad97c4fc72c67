// Classifies CSV fields by content. Thread-safe. Throws TextError unless a text is UTF-8.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ninekey {

/// Removes what spreadsheets add to a number: a leading apostrophe, ="...", thousands separators
/// or a zero fraction.
[[nodiscard]] std::string strip_spreadsheet_format(std::string_view field);

/// Whether it has at least three digits and otherwise only formatting, and is not a date.
[[nodiscard]] bool is_numeric(std::string_view field);

/// Whether it contains 7 to 17 digits with only formatting between them, other than a date.
[[nodiscard]] bool has_full_number(std::string_view field);

/// `number` in international format. `country` is a calling code such as "+44" or a region such as
/// "GB". Returns nullopt if `country` is neither, or `number` is not one number of that country.
[[nodiscard]] std::optional<std::string> add_country_code(std::string_view country,
                                                          const std::string& number);

/// Statistics of a column's non-empty fields. The majority tests use the first 64.
class ColumnProfile {
public:
    void add_field(std::string_view field);

    [[nodiscard]] std::size_t get_filled_count() const { return filled_count_; }
    [[nodiscard]] bool has_any_full_number() const { return has_any_full_number_; }

    [[nodiscard]] bool is_mostly_numeric() const;
    [[nodiscard]] bool is_mostly_full_numbers() const;
    /// Valid in `region`, which may be empty, or in international format.
    [[nodiscard]] bool is_mostly_valid_numbers(const std::string& region) const;
    /// Written with a leading '+' or '0' or with separators, which identifiers seldom are.
    [[nodiscard]] bool is_mostly_formatted() const;
    /// Letters, with no digit or '@'.
    [[nodiscard]] bool is_mostly_names() const;
    [[nodiscard]] bool is_mostly_multiword() const;
    /// Whether a few values repeat, as titles and categories do.
    [[nodiscard]] bool is_categorical() const;

private:
    std::vector<std::string> samples_;
    std::size_t filled_count_ = 0;
    bool has_any_full_number_ = false;
};

}  // namespace ninekey
