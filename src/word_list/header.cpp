#include "word_list/header.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <string>
#include <utility>

#include "formatting/format_text.hpp"
#include "ninekey/text_error.hpp"
#include "unicode/lines.hpp"
#include "word_list/numbers.hpp"

namespace ninekey {
namespace {

constexpr std::size_t kMaxTitleCount = 5;
constexpr std::size_t kMaxSearchSize = 16384;
constexpr std::size_t kMaxHeaderSize = 4096;

/// kLemma and kCountLike serve only if no column is kWord or kCount.
enum class Column : std::uint8_t { kWord, kLemma, kCount, kCountLike, kRank, kIgnored, kUnknown };

/// Model-written names, in lower case and without separators. A name with '*' matches inside
/// another. The first entry that matches applies.
constexpr std::array<std::pair<Column, std::string_view>, 7> kColumnNames = {{
    {Column::kWord,
     "word words wordform term token form unigram spelling wort wörter wortform mot mots palabra "
     "palabras parola palavra woord ord słowo slovo kelime слово словоформа"},
    {Column::kLemma, "lemma headword entry лемма"},
    {Column::kRank, "*rank *rang *ранг position platz posición место"},
    {Column::kCount,
     "count counts freq frequency freqcount wordcount n anzahl häufigkeit frequenz fréquence "
     "frecuencia frequenza frequência частота"},
    {Column::kIgnored,
     "*length *länge *longueur *longitud *длина *syllab *cumul len size letters characters chars "
     "id index row line no nr num # № year date level page"},
    {Column::kCountLike,
     "*count *freq *fréq *frec *häufig *anzahl *occur *ocurr *частот *permillion *probab weight "
     "score hits uses times total number nombre cantidad количество ipm wpm zipf"},
    {Column::kLemma, "*word"},
}};

Column classify_column(std::string_view title) {
    std::string name = to_lower_case(normalize_nfc(title));
    std::erase_if(name, [](char byte) { return std::string_view(" _-.:").contains(byte); });
    for (auto [column, names] : kColumnNames) {
        while (!names.empty()) {
            const std::string_view known = consume_field(names);
            if (known.starts_with('*') ? name.contains(known.substr(1)) : name == known)
                return column;
        }
    }
    return Column::kUnknown;
}

/// `# word count` is a header in a comment, while `#` in `#,word` names a column.
std::string_view strip_comment_prefix(std::string_view line) {
    const bool is_comment = line.starts_with('#') && line.find_first_of("\t;,|") != 1;
    return is_comment ? trim(line.substr(1)) : line;
}

std::vector<std::string_view> split_line(std::string_view line) {
    return split_fields(line, find_separator(line));
}

bool has_number(std::string_view line) {
    return std::ranges::any_of(split_line(line), is_number) ||
           std::ranges::any_of(split_fields(line, ' '), is_number);
}

/// Unlike a title that has a year or a total in it, such as `Top 5000 words`.
bool is_counted_row(std::string_view line) {
    const std::vector<std::string_view> fields = split_line(line);
    return fields.size() == 2 && has_number(line) && !fields[0].ends_with(':') &&
           !fields[0].contains(' ');
}

/// A line that names no column may be data. So may a phrase such as `blood count`, unless
/// `next_line` has a number.
bool is_header(std::string_view line, std::string_view next_line) {
    const std::string_view content = strip_comment_prefix(line);
    std::vector<std::string_view> names = split_line(content);
    std::erase(names, "");
    if (names.size() < 2 || std::ranges::any_of(names, is_number)) return false;
    const std::vector<Column> columns(std::from_range,
                                      names | std::views::transform(classify_column));
    const bool has_word = std::ranges::contains(columns, Column::kWord) ||
                          std::ranges::contains(columns, Column::kLemma);
    const bool is_all_known = !std::ranges::contains(columns, Column::kUnknown);
    const bool is_exact = is_all_known && !std::ranges::contains(columns, Column::kCountLike);
    if (content.size() != line.size() && !(has_word && is_exact)) return false;
    if (find_separator(content) != ' ')
        return has_word || (std::ranges::min(columns) != Column::kUnknown && has_number(next_line));
    // Spaces also separate the words of a title.
    return has_number(next_line) && std::ranges::min(columns) <= Column::kRank &&
           (is_all_known || names.size() == split_line(next_line).size());
}

/// An empty row, or the rule under a Markdown table's header.
bool is_filler(std::string_view line) {
    return line.find_first_not_of("\t;,|\" -:=") == std::string_view::npos;
}

void check_quotes(std::string_view line, char separator) {
    if (!line.contains('"')) return;
    for (const std::string_view field : split_fields(line, separator)) {
        if (field.size() > 1 && field.starts_with('"') && !field.substr(1).contains('"'))
            throw TextError(field.data(),
                            "the quoted field does not end on its line; remove its line breaks");
    }
}

}  // namespace

std::optional<WordHeader> WordHeader::find(std::string_view text) {
    std::vector<std::string_view> lines;
    for_each_line(text.substr(0, text.find('\n', kMaxSearchSize)), [&](std::string_view line) {
        if (!is_filler(line)) lines.push_back(line);
    });
    const auto is_comment = [](std::string_view line) { return trim(line).starts_with('#'); };
    std::optional<std::pair<std::string_view, std::string_view>> found;  // header and first row
    std::size_t title_count = 0;
    for (auto line = lines.begin(); line != lines.end() && title_count <= kMaxTitleCount; ++line) {
        const auto next = std::find_if_not(line + 1, lines.end(), is_comment);
        const std::string_view next_line = next != lines.end() ? *next : std::string_view();
        if (line->size() <= kMaxHeaderSize && is_header(*line, next_line)) {
            // A title such as `Word list, sorted` looks like a header too.
            if (!found || has_number(next_line)) found = {*line, next_line};
            if (has_number(next_line)) break;
        } else if (!is_comment(*line) && is_counted_row(*line)) {
            break;
        }
        if (!is_comment(*line)) ++title_count;
    }
    if (!found) return std::nullopt;
    return WordHeader(found->first, found->second);
}

WordHeader::WordHeader(std::string_view line, std::string_view first_row)
    : line_(line),
      separator_(find_separator(strip_comment_prefix(line))),
      names_(split_fields(strip_comment_prefix(line), separator_)) {
    const std::vector<Column> columns(std::from_range,
                                      names_ | std::views::transform(classify_column));
    std::vector<std::string_view> values = split_line(first_row);
    values.resize(names_.size());
    const auto find_index = [&](auto predicate) {
        for (std::size_t index = 0; index < names_.size(); ++index) {
            if (!names_[index].empty() && predicate(index)) return index;
        }
        return kAbsent;
    };
    const auto find_column = [&](Column column) {
        return find_index([&](std::size_t index) { return columns[index] == column; });
    };

    word_index_ = find_column(Column::kWord);
    if (word_index_ == kAbsent) word_index_ = find_column(Column::kLemma);
    if (word_index_ == kAbsent)
        word_index_ = find_index([&](std::size_t index) {
            return columns[index] == Column::kUnknown && !is_number(values[index]);
        });
    if (word_index_ == kAbsent)
        throw TextError(line.data(), "the header has no word column; name one `word`");

    rank_index_ = find_column(Column::kRank);
    count_index_ = find_column(Column::kCount);
    if (count_index_ == kAbsent) {
        const auto is_count_like = [&](std::size_t index) {
            return columns[index] == Column::kCountLike && index != count_index_ &&
                   (values[index].empty() || is_number(values[index]));
        };
        count_index_ = find_index(is_count_like);
        if (const std::size_t other = find_index(is_count_like); other != kAbsent)
            throw TextError(
                names_[other].data(),
                format_text("both '{}' and '{}' could be the count column; name one `count`",
                            names_[count_index_], names_[other]));
    }
    const bool has_order = count_index_ != kAbsent || rank_index_ != kAbsent;
    const std::size_t unknown = find_index([&](std::size_t index) {
        return columns[index] == Column::kUnknown && is_number(values[index]);
    });
    if (!has_order && unknown != kAbsent)
        throw TextError(names_[unknown].data(),
                        format_text("the numeric column '{}' has an unknown meaning; name it "
                                    "`count` or `rank`, or remove it",
                                    names_[unknown]));
    is_simple_ = has_order && names_.size() == 2 && separator_ != '|';
}

WordRow WordHeader::parse_row(std::string_view line) const {
    // Concatenated files repeat the header.
    if (is_filler(line) || line == line_) return {};
    // `#1` and `#REF!` are fields of a complete row.
    if (trim(line).starts_with('#') && (word_index_ == 0 || line.starts_with("# ") ||
                                        split_fields(line, separator_).size() != names_.size()))
        return {};
    if (separator_ == ',' || separator_ == ';') check_quotes(line, separator_);
    if (is_simple_) {
        WordRow row = parse_simple_row(strip_trailing_comment(line), separator_ == ',');
        if (rank_index_ != kAbsent && !row.count.empty()) row.rank = std::exchange(row.count, {});
        return row;
    }
    std::vector<std::string_view> fields = split_fields(line, separator_);
    if (fields.size() > names_.size() && separator_ == ' ') {
        // The surplus fields are the other words of a phrase.
        const auto first = fields.begin() + static_cast<std::ptrdiff_t>(word_index_);
        const auto last = first + static_cast<std::ptrdiff_t>(fields.size() - names_.size());
        *last = {first->begin(), last->end()};
        fields.erase(first, last);
    }
    if (fields.size() > names_.size())
        throw TextError(fields[names_.size()].data(),
                        format_text("the row has {} fields, but the header has {}; put quotes "
                                    "around a field that contains the separator",
                                    fields.size(), names_.size()));
    const auto get_field = [&](std::size_t index) {
        return index < fields.size() ? fields[index] : std::string_view();
    };
    return {get_field(word_index_), get_field(count_index_), get_field(rank_index_)};
}

}  // namespace ninekey
