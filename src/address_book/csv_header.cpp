#include "address_book/csv_header.hpp"

#include <algorithm>
#include <span>
#include <tuple>

#include "contacts/phone_number.hpp"

namespace ninekey {
namespace {

constexpr std::string_view kDelimiters = ",;\t|";
/// The header and the first number are searched for within these limits.
constexpr std::size_t kMaxRowCount = 40;
constexpr std::size_t kMaxByteCount = std::size_t{64} << 10;
constexpr std::size_t kMaxColumnCount = 1000;

struct Candidate {
    /// Compares candidates of different delimiters.
    [[nodiscard]] auto get_rank() const { return std::tuple(is_known, known_title_count, width); }

    CsvLayout layout;
    bool is_known = false;
    std::size_t known_title_count = 0;
    std::size_t width = 0;
};

std::size_t count_known_titles(const CsvRow& row, const std::vector<ColumnOverride>& overrides) {
    std::size_t count = 0;
    for (const std::string& field : row.fields) {
        const bool is_named = std::ranges::contains(overrides, field, &ColumnOverride::column);
        count += is_named || parse_title(field).has_only(~TermKinds{0}) ? 1U : 0U;
    }
    return count;
}

/// The index of the field of `row` that satisfies `is_number`, if the row also has another field.
std::optional<std::size_t> find_number(const CsvRow& row, bool (*is_number)(std::string_view)) {
    const auto found = std::ranges::find_if(row.fields, is_number);
    if (found == row.fields.end() || row.count_filled() < 2) return std::nullopt;
    return static_cast<std::size_t>(found - row.fields.begin());
}

/// A caption can resemble a header, so the row with the most known titles wins.
std::optional<Candidate> find_known_header(std::span<const CsvRow> rows, char delimiter) {
    std::optional<Candidate> best;
    for (const CsvRow& row : rows) {
        if (best && std::ranges::any_of(row.fields, has_full_number)) break;
        if (!is_known_header(row)) continue;
        const Candidate candidate{
            {delimiter, row, row.line + 1}, true, count_known_titles(row, {}), row.get_width()};
        if (!best || candidate.known_title_count > best->known_title_count) best = candidate;
    }
    return best;
}

/// The header is a row that has text above the first number.
std::optional<Candidate> find_unknown_header(std::span<const CsvRow> rows, char delimiter,
                                             const std::vector<ColumnOverride>& overrides) {
    for (const auto is_number : {has_full_number, is_numeric}) {
        const auto data = std::ranges::find_if(
            rows, [&](const CsvRow& row) { return find_number(row, is_number).has_value(); });
        if (data == rows.end()) continue;
        const std::size_t number_index = find_number(*data, is_number).value();
        const auto first =
            std::ranges::find_if(rows, [](const CsvRow& row) { return row.count_filled() >= 2; });
        Candidate best{{delimiter, {}, first->line}, false, 0, data->count_filled()};
        for (const CsvRow& row : std::span(first, data)) {
            const std::string_view title = row.get_field(number_index);
            if (title.empty() || row.count_filled() < 2 || is_formatted_number(title)) continue;
            const std::size_t count = count_known_titles(row, overrides);
            if (std::pair(row.count_filled(), count) <=
                std::pair(best.layout.header.count_filled(), best.known_title_count))
                continue;
            best.layout = {delimiter, row, row.line + 1};
            best.known_title_count = count;
        }
        return best;
    }
    return std::nullopt;
}

}  // namespace

bool is_known_header(const CsvRow& row) {
    bool has_name = false;
    bool has_phone = false;
    for (const std::string& field : row.fields) {
        if (is_numeric(field)) return false;
        const Title title = parse_title(field);
        const ColumnRole role = get_title_role(title);
        if (role <= ColumnRole::kCompany || (!has_name && title.has_only(term::kOwner))) {
            has_name = true;
        } else {
            // Google omits the phone columns if no contact has a number.
            has_phone = has_phone || is_phone_candidate(title) || role == ColumnRole::kGroups;
        }
    }
    return has_name && has_phone;
}

std::optional<CsvLayout> find_layout(std::string_view text,
                                     const std::vector<ColumnOverride>& overrides) {
    std::optional<Candidate> best;
    for (const char delimiter : kDelimiters) {
        CsvParser parser(text.substr(0, text.find('\n', kMaxByteCount)), delimiter);
        std::vector<CsvRow> rows;
        for (CsvRow row; rows.size() < kMaxRowCount && parser.read_row(row) &&
                         row.fields.size() <= kMaxColumnCount;)
            rows.push_back(row);
        auto candidate = find_known_header(rows, delimiter);
        if (!candidate) candidate = find_unknown_header(rows, delimiter, overrides);
        if (candidate && (!best || candidate->get_rank() > best->get_rank())) best = candidate;
    }
    if (!best) return std::nullopt;
    return best->layout;
}

}  // namespace ninekey
