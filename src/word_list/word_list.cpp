#include "word_list/word_list.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "formatting/format_text.hpp"
#include "ninekey/text_error.hpp"
#include "unicode/lines.hpp"
#include "word_list/header.hpp"
#include "word_list/keyboard_lists.hpp"
#include "word_list/numbers.hpp"

namespace ninekey {
namespace {

constexpr std::size_t kMaxLineCount = 16'000'000;
/// Keeps the counts from ranks below 1e18.
constexpr double kMaxRank = 1e8;
constexpr auto kTotalLabels = std::to_array<std::string_view>(
    {"total", "totals", "grand total", "sum", "summe", "gesamt", "gesamtergebnis", "somme", "suma",
     "totale", "totaal", "итого", "всего"});

std::string_view strip_comment(std::string_view line) {
    return trim(line).starts_with('#') ? std::string_view() : strip_trailing_comment(line);
}

/// The rows of a list, in whichever form it has.
class Rows {
public:
    explicit Rows(std::string_view text) : header_(WordHeader::find(text)), body_(text) {
        if (header_) {
            body_ = {header_->line().end(), text.end()};
            return;
        }
        while (!body_.empty() && trim(strip_comment(get_first_line(body_))).empty())
            body_.remove_prefix(std::min(body_.find('\n'), body_.size() - 1) + 1);
        const std::string_view first = trim(strip_comment(get_first_line(body_)));
        is_comma_separated_ = is_comma_separated(first);
        is_hunspell_file_ = !first.empty() && std::ranges::all_of(first, is_digit);
        if (is_hunspell_file_) body_ = {first.end(), text.end()};
    }

    [[nodiscard]] bool has_header() const { return header_.has_value(); }

    /// Calls `visit(WordRow)` for each row that has a word.
    template <class Visit>
    void for_each(Visit visit) const {
        for_each_line(body_, [&](std::string_view line) {
            WordRow row = parse_row(line);
            row.word = strip_affix_flags(row.word, is_hunspell_file_);
            if (!row.word.empty()) visit(row);
        });
    }

private:
    [[nodiscard]] WordRow parse_row(std::string_view line) const {
        if (header_) return header_->parse_row(line);
        line = strip_comment(line);
        if (is_hunspell_file_) {
            // An indented line is a comment. Flags may contain commas, and morphological fields
            // such as `po:noun` may follow them.
            if (line.starts_with('\t')) return {};
            if (line.contains('/') || line.contains(':')) {
                line = trim(line);
                return {consume_field(line), {}, {}};
            }
        }
        return parse_simple_row(line, is_comma_separated_);
    }

    std::optional<WordHeader> header_;
    std::string_view body_;
    bool is_comma_separated_ = false;
    bool is_hunspell_file_ = false;  // it starts with the number of its entries
};

/// `1.200` alone could be either, so the separator is that of the first count that must have a
/// fraction.
char find_decimal_separator(const Rows& rows) {
    char separator = 0;
    rows.for_each([&](const WordRow& row) {
        if (separator == 0 && !row.count.empty() && !parse_number(row.count, 0) &&
            is_number(row.count))
            separator = parse_number(row.count, ',') ? ',' : '.';
    });
    return separator;
}

std::optional<double> parse_count(std::string_view field, char decimal_separator) {
    if (field.empty()) return std::nullopt;
    if (const std::optional<double> count = parse_number(field, decimal_separator)) return count;
    if (is_number(field))
        throw TextError(
            field.data(),
            format_text(
                "another count has '{}' as its decimal separator; use one format for all counts",
                decimal_separator));
    throw TextError(
        field.data(),
        format_text(
            "the count must be a number in [0, 1e18), not '{}'; a line is `word` or `word count`",
            field));
}

std::optional<double> parse_rank(std::string_view field) {
    if (field.empty()) return std::nullopt;
    if (field.starts_with('#')) field.remove_prefix(1);
    if (field.ends_with('.')) field.remove_suffix(1);
    for (const char decimal_separator : {'\0', '.', ','}) {
        const std::optional<double> rank = parse_number(field, decimal_separator);
        if (rank && *rank <= kMaxRank) return rank;
    }
    throw TextError(
        field.data(),
        format_text("the rank must be a number from 0 to 100,000,000, not '{}'", field));
}

struct ColumnSummary {
    void add(std::optional<double> value) {
        if (!value) return;
        has_values = true;
        sum += *value;
        max = std::max(max, *value);
    }

    bool has_values = false;
    double sum = 0;
    double max = 0;
};

/// The list-wide values that determine how a row is read. Ranks apply only if no row has a count.
struct Summary {
    Summary(const Rows& rows, char decimal_separator) {
        rows.for_each([&](const WordRow& row) {
            const std::optional<double> count = parse_count(row.count, decimal_separator);
            counts.add(count);
            if (!counts.has_values) ranks.add(parse_rank(row.rank));
            last_word = row.word.data();
            ++row_count;
            is_numbered = is_numbered && count == row_count && row.count.data() < row.word.data();
        });
    }

    /// "total" is also a word, so the row's `value` must be the sum of the others. A capitalized
    /// last row needs only the highest value, or none, since rows may have been removed.
    [[nodiscard]] bool is_total(std::string_view word, std::optional<double> value) const {
        const ColumnSummary& column = counts.has_values ? counts : ranks;
        const bool is_sum =
            value && row_count > 2 && std::abs(2 * *value - column.sum) <= column.sum / 1000;
        const bool is_footer = word.data() == last_word && row_count > 1 && column.has_values &&
                               value.value_or(column.max) == column.max;
        if (!is_sum && !is_footer) return false;
        const std::string_view label = word.substr(0, word.find(':'));
        const std::string lower = to_lower_case(label);
        return std::ranges::contains(kTotalLabels, lower) && (is_sum || lower != label);
    }

    /// Zipf's law, scaled so that the counts of adjacent ranks differ by about 1 or more.
    [[nodiscard]] double estimate_count(double rank) const {
        return (ranks.max + 1) * (ranks.max + 1) / (rank + 1);
    }

    ColumnSummary counts;
    ColumnSummary ranks;
    const char* last_word = nullptr;
    double row_count = 0;
    bool is_numbered = true;  ///< Row N is `N word`.
};

}  // namespace

void read_word_list(std::string_view text,
                    const std::function<void(std::string_view, std::optional<double>)>& visit) {
    if (text.size() > kMaxLineCount &&
        static_cast<std::size_t>(std::ranges::count(text, '\n')) + (text.ends_with('\n') ? 0 : 1) >
            kMaxLineCount)
        throw TextError(&text.back(), "a word list has at most 16 million lines");
    if (is_combined_list(text))
        return read_combined_list(
            text, [&](const CombinedEntry& entry) { visit(entry.word, entry.count); });
    check_text(text);
    const Rows rows(text);
    const char decimal_separator =
        text.contains('.') || text.contains(',') ? find_decimal_separator(rows) : '\0';
    const Summary summary(rows, decimal_separator);
    if (summary.is_numbered && summary.row_count > 2 && !rows.has_header())
        throw TextError(text.data(),
                        "the numbers 1, 2, 3 before the words could be ranks or counts; add the "
                        "header `rank word` or `count word`");
    rows.for_each([&](const WordRow& row) {
        const bool is_ranked = !summary.counts.has_values;
        const auto value =
            is_ranked ? parse_rank(row.rank) : parse_count(row.count, decimal_separator);
        if (summary.is_total(row.word, value)) return;
        visit(row.word, is_ranked && value ? summary.estimate_count(*value) : value);
    });
}

}  // namespace ninekey
