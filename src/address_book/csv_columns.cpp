#include "address_book/csv_columns.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "formatting/format_text.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

using enum ColumnRole;
using Columns = std::vector<Column>;

/// Indexed by ColumnRole.
constexpr auto kRoleNames = std::to_array<std::string_view>(
    {"last-name", "first-name", "middle-name", "prefix", "suffix", "name", "nickname", "company",
     "phonetic", "phone", "label", "country-code", "area-code", "groups", "email", "ignore"});
static_assert(kRoleNames.size() == static_cast<std::size_t>(kUnused) + 1);
/// Roles for `--column` that mean kPhone with this label.
constexpr auto kLabelRoles =
    std::to_array<std::string_view>({"mobile", "home", "work", "fax", "pager"});

constexpr TermKinds kAnyNamePart =
    term::kGiven | term::kFamily | term::kMiddle | term::kName | term::kFullName;
constexpr TermKinds kAnyPhoneTerm =
    term::kAnyDevice | term::kAnyQualifier | term::kNumber | term::kOwner;

/// A title has the role if it has a `required` term, and otherwise only `allowed` ones.
struct TitleRule {
    ColumnRole role;
    TermKinds required;
    TermKinds allowed;
};

/// The first rule that matches applies.
constexpr auto kTitleRules = std::to_array<TitleRule>({
    {kPhonetic, term::kPhonetic, kAnyNamePart},
    {kGiven, term::kGiven, term::kOwner},
    {kFamily, term::kFamily, term::kOwner | term::kNickname},
    {kMiddle, term::kMiddle, term::kOwner},
    {kPrefix, term::kPrefix, 0},
    {kSuffix, term::kSuffix, 0},
    {kNickname, term::kNickname, term::kOwner},
    {kName, kAnyNamePart, term::kOwner},
    {kCompany, term::kCompany, term::kName},
    {kGroups, term::kGroups, 0},
    {kEmail, term::kEmail, term::kUnrelated | term::kAnyQualifier | term::kOwner},
    {kPhone, term::kAnyDevice, kAnyPhoneTerm & ~term::kExtension},
    {kLabel, term::kLabel, kAnyPhoneTerm},
    {kCountryCode, term::kCountryCode, kAnyPhoneTerm},
    {kAreaCode, term::kAreaCode, kAnyPhoneTerm},
});

bool is_unassigned(const Column& column) {
    return column.role == kUnused && column.source == Column::Source::kTitle;
}

/// Assigns `role` to the unassigned columns that satisfy `predicate`.
void assign_by_content(Columns& columns, ColumnRole role, const auto& predicate) {
    for (Column& column : columns) {
        if (!is_unassigned(column) || !predicate(column)) continue;
        column.role = role;
        column.source = Column::Source::kContent;
    }
}

bool has_phone_values(const Columns& columns) {
    return std::ranges::any_of(columns, [](const Column& column) {
        return column.role == kPhone && column.profile.get_filled_count() != 0;
    });
}

/// Weaker evidence is accepted only while no column of numbers has been found.
void assign_phones(Columns& columns, const std::string& region) {
    const auto is_ambiguous = [](const Column& column) {
        return !column.title.has_any(~kAnyPhoneTerm);
    };
    assign_by_content(columns, kPhone, [&](const Column& column) {
        const Title& title = column.title;
        const bool names_phone = title.has_any(term::kAnyDevice) ||
                                 (title.has_any(term::kAnyQualifier | term::kOwner) &&
                                  title.has_only(kAnyPhoneTerm) && !title.has_any(term::kNumber));
        return names_phone && is_ambiguous(column) && column.profile.has_any_full_number();
    });
    const bool needs_formatting = has_phone_values(columns);
    assign_by_content(columns, kPhone, [&](const Column& column) {
        if (!is_ambiguous(column)) return false;
        // "Home Number" needs less evidence than "Number" or an unknown title.
        if (column.title.has_only(kAnyPhoneTerm) && column.title.has_any(term::kAnyQualifier))
            return column.profile.is_mostly_full_numbers();
        return column.profile.is_mostly_valid_numbers(region) &&
               (!needs_formatting || column.title.has_only(kAnyPhoneTerm) ||
                column.profile.is_mostly_formatted());
    });
    if (has_phone_values(columns)) return;
    assign_by_content(columns, kPhone, [&](const Column& column) {
        return is_ambiguous(column) && column.profile.is_mostly_full_numbers();
    });
    if (has_role(columns, kPhone)) return;
    assign_by_content(columns, kPhone, [&](const Column& column) {
        return columns.size() == 2
                   ? is_ambiguous(column) && (column.profile.is_mostly_numeric() ||
                                              column.title.has_only(term::kNumber))
                   : is_phone_candidate(column.title) && column.profile.is_mostly_numeric();
    });
}

/// "Name" is the given name beside a surname, and the surname beside a given name.
void resolve_ambiguous_names(Columns& columns) {
    const auto is_surname = [](const Column& column) {
        return column.role == kFamily && !column.title.has_any(term::kNickname);
    };
    const bool has_surname = std::ranges::any_of(columns, is_surname);
    for (Column& column : columns) {
        if (column.source != Column::Source::kTitle) continue;
        // "Apelido" is a surname in Portugal and a nickname in Brazil.
        if (column.role == kFamily && has_surname && !is_surname(column)) column.role = kNickname;
        if (column.role == kName && column.title.has_only(term::kName | term::kOwner) &&
            has_role(columns, kGiven) != has_role(columns, kFamily))
            column.role = has_role(columns, kGiven) ? kFamily : kGiven;
    }
}

/// Assigns the missing name parts to titles with an unknown word, such as "Legal First Name".
/// Beside a surname, a neighboring column of names is the given name.
void infer_name_parts(Columns& columns) {
    const auto assign_first = [&](ColumnRole role, const auto& accepts) {
        assign_by_content(columns, role, [&](const Column& column) {
            return !has_role(columns, role) && !has_role(columns, kName) &&
                   column.profile.is_mostly_names() && accepts(column);
        });
    };
    for (const auto& [role, kind] : {std::pair(kFamily, term::kFamily), {kGiven, term::kGiven}}) {
        assign_first(role, [&](const Column& column) {
            return column.title.has_any(kind) && !column.title.has_any(~(kind | term::kOwner));
        });
    }
    const auto surname = std::ranges::find(columns, kFamily, &Column::role);
    if (surname == columns.end()) return;
    assign_first(kGiven, [&](const Column& column) {
        return std::abs(&column - &*surname) == 1 && !column.title.has_any(~term::kOwner) &&
               !column.profile.is_categorical();
    });
}

/// Two tables side by side would assign one person another's number.
void check_distinct_names(const Columns& columns, std::size_t line) {
    for (auto column = columns.begin(); column != columns.end(); ++column) {
        if (column->role != kName || column->source != Column::Source::kTitle) continue;
        const auto is_repeat = [&](const Column& other) {
            return other.role == kName && other.text == column->text &&
                   other.profile.get_filled_count() != 0;
        };
        if (std::any_of(column + 1, columns.end(), is_repeat))
            throw ImportError(
                line, format_text("the name column {} repeats; import each table as its own file",
                                  column - columns.begin() + 1));
    }
}

/// Takes a title such as "Customer" or "Tenant Name"; else the first column of names with an
/// unknown title, with the next one as the surname if the first has single words.
void infer_names(Columns& columns) {
    const auto is_candidate = [](const Column& column) {
        return is_unassigned(column) && column.profile.is_mostly_names();
    };
    auto first = std::ranges::find_if(columns, [&](const Column& column) {
        return is_candidate(column) && !column.title.has_any(~(term::kName | term::kOwner)) &&
               (column.title.has_any(term::kName) || column.title.has_only(term::kOwner));
    });
    if (first != columns.end()) {
        first->role = kName;
        first->source = Column::Source::kContent;
        return;
    }
    std::size_t row_count = 0;
    for (const Column& column : columns)
        row_count = std::max(row_count, column.profile.get_filled_count());
    const auto is_unknown = [&](const Column& column) {
        return is_candidate(column) && column.title.kinds == 0 &&
               2 * column.profile.get_filled_count() >= row_count;
    };
    first = std::ranges::find_if(columns, [&](const Column& column) {
        return is_unknown(column) && !column.profile.is_categorical();
    });
    if (first == columns.end()) first = std::ranges::find_if(columns, is_unknown);
    if (first == columns.end()) return;
    // A sparse column, such as the middle name, may lie between the two.
    const auto second = std::find_if(first + 1, columns.end(), [&](const Column& column) {
        return 2 * column.profile.get_filled_count() >= row_count;
    });
    const bool is_multiword = first->profile.is_mostly_multiword();
    const bool has_second = !is_multiword && second != columns.end() && is_unknown(*second);
    // Beside a company, one column of single words is more probably a category.
    if (!is_multiword && !has_second && has_role(columns, kCompany)) return;
    first->role = has_second ? kGiven : kName;
    first->source = Column::Source::kContent;
    if (!has_second) return;
    second->role = kFamily;
    second->source = Column::Source::kContent;
}

/// The column with `role` that applies to `columns[phone_index]`: the nearest one with the same
/// ordinal and qualifiers. A country or area code with neither applies to every number.
std::optional<std::size_t> find_qualifier(const Columns& columns, std::size_t phone_index,
                                          ColumnRole role) {
    const Title& phone = columns[phone_index].title;
    std::optional<std::size_t> best;
    std::pair<bool, std::size_t> best_rank;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        if (columns[index].role != role) continue;
        const Title& title = columns[index].title;
        const bool is_exact = title.ordinal == phone.ordinal &&
                              ((title.kinds ^ phone.kinds) & term::kAnyQualifier) == 0;
        const bool is_general =
            title.ordinal.empty() && !title.has_any(term::kAnyQualifier) &&
            (role != kLabel || columns[index].source == Column::Source::kOption);
        // Of two at equal distance, the one on the left wins.
        const std::pair rank(!is_exact,
                             std::max(index, phone_index) - std::min(index, phone_index));
        if ((is_exact || is_general) && (!best || rank < best_rank)) {
            best = index;
            best_rank = rank;
        }
    }
    return best;
}

}  // namespace

ColumnOverride::ColumnOverride(std::string_view argument) {
    const std::size_t equals = argument.rfind('=');
    const std::string_view name =
        equals == std::string_view::npos ? "" : trim(argument.substr(equals + 1));
    column = normalize_nfc(trim(argument.substr(0, equals)));
    if (const auto found = std::ranges::find(kRoleNames, name); found != kRoleNames.end()) {
        role = static_cast<ColumnRole>(found - kRoleNames.begin());
    } else if (std::ranges::contains(kLabelRoles, name)) {
        role = kPhone;
        label = name;
    } else {
        column.clear();
    }
    if (!column.empty()) return;
    std::string names;
    for (const std::string_view role_name : kRoleNames) (names += ' ') += role_name;
    for (const std::string_view role_name : kLabelRoles) (names += ' ') += role_name;
    throw std::runtime_error(
        format_text("--column '{}': expected TITLE=ROLE or POSITION=ROLE, where ROLE is one of{}",
                    argument, names));
}

bool ColumnOverride::matches_column(std::size_t index, std::string_view title) const {
    return column == std::to_string(index + 1) || fold_case(column) == fold_case(title);
}

ColumnRole get_title_role(const Title& title) {
    for (const auto& [role, required, allowed] : kTitleRules) {
        if (title.has_any(required) && title.has_only(required | allowed)) return role;
    }
    return kUnused;
}

bool is_phone_candidate(const Title& title) {
    return !title.has_any(~kAnyPhoneTerm) &&
           (title.has_any(term::kAnyDevice) || title.has_only(kAnyPhoneTerm));
}

void assign_roles(Columns& columns, const std::vector<ColumnOverride>& overrides,
                  const std::string& region, std::size_t line) {
    for (Column& column : columns) {
        column.title = parse_title(column.text);
        column.role = get_title_role(column.title);
        // A bare "Type" may describe the contact instead of a number.
        if (column.role == kLabel && !column.title.has_any(term::kAnyDevice | term::kNumber))
            column.role = kUnused;
        if (column.title.kinds != 0) column.label = column.title.make_label();
    }
    for (const ColumnOverride& option : overrides) {
        bool is_matched = false;
        for (std::size_t index = 0; index < columns.size(); ++index) {
            Column& column = columns[index];
            if (!option.matches_column(index, column.text)) continue;
            is_matched = true;
            column.role = option.role;
            column.source = Column::Source::kOption;
            if (!option.label.empty()) column.label = option.label;
        }
        if (!is_matched)
            throw ImportError(line,
                              format_text("--column '{}' is not a title or a position in 1..{}",
                                          option.column, columns.size()));
    }
    assign_phones(columns, region);
    resolve_ambiguous_names(columns);
    check_distinct_names(columns, line);
    infer_name_parts(columns);
    if (!has_person_name(columns)) infer_names(columns);
    for (std::size_t index = 0; index < columns.size(); ++index) {
        if (columns[index].role != kPhone) continue;
        columns[index].label_index = find_qualifier(columns, index, kLabel);
        columns[index].country_code_index = find_qualifier(columns, index, kCountryCode);
        columns[index].area_code_index = find_qualifier(columns, index, kAreaCode);
    }
}

bool has_role(const Columns& columns, ColumnRole role) {
    return std::ranges::contains(columns, role, &Column::role);
}

bool has_person_name(const Columns& columns) {
    return has_role(columns, kName) || has_role(columns, kGiven) || has_role(columns, kFamily);
}

std::string_view get_role_name(ColumnRole role) {
    return kRoleNames[static_cast<std::size_t>(role)];
}

}  // namespace ninekey
