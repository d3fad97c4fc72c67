// Assigns a role to each CSV column, from its title, its content and the `--column` options.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "address_book/address_book.hpp"
#include "address_book/csv_parser.hpp"
#include "address_book/csv_values.hpp"
#include "address_book/terms.hpp"

namespace ninekey {

/// The first five index `RawRecord::name_parts`.
enum class ColumnRole {
    kFamily,
    kGiven,
    kMiddle,
    kPrefix,
    kSuffix,
    kName,
    kNickname,
    kCompany,
    kPhonetic,
    kPhone,
    kLabel,
    kCountryCode,
    kAreaCode,
    kGroups,
    kEmail,  ///< only identifies a skipped record
    kUnused
};

/// One `--column COLUMN=ROLE`.
struct ColumnOverride {
    /// Throws std::runtime_error, listing the roles, if `argument` is malformed.
    explicit ColumnOverride(std::string_view argument);

    [[nodiscard]] bool matches_column(std::size_t index, std::string_view title) const;

    std::string column;  ///< a title, or a position from 1
    ColumnRole role = ColumnRole::kUnused;
    std::string label;
};

struct Column {
    enum class Source { kTitle, kContent, kOption };

    std::string text;  ///< of the title; empty without a header
    Title title;
    ColumnProfile profile;
    ColumnRole role = ColumnRole::kUnused;
    Source source = Source::kTitle;  ///< of the role
    std::string label;               ///< of a kPhone column's numbers
    /// For kPhone, the indexes of the columns that qualify its numbers.
    std::optional<std::size_t> label_index;
    std::optional<std::size_t> country_code_index;
    std::optional<std::size_t> area_code_index;
};

/// The role that `title` has whatever the column's content is; kUnused if the content decides.
[[nodiscard]] ColumnRole get_title_role(const Title& title);

/// Whether a column with `title` is a phone column if its fields are phone numbers.
[[nodiscard]] bool is_phone_candidate(const Title& title);

/// Completes `columns`, which have their `text` and `profile`. Throws ImportError for `line` if an
/// override matches no column.
void assign_roles(std::vector<Column>& columns, const std::vector<ColumnOverride>& overrides,
                  const std::string& region, std::size_t line);

[[nodiscard]] bool has_role(const std::vector<Column>& columns, ColumnRole role);
[[nodiscard]] bool has_person_name(const std::vector<Column>& columns);

/// The role as `--column` spells it.
[[nodiscard]] std::string_view get_role_name(ColumnRole role);

}  // namespace ninekey
