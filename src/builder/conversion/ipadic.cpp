#include "builder/conversion/ipadic.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <bit>
#include <system_error>

#include "builder/number_field.hpp"
#include "formatting/format_text.hpp"
#include "ninekey/text_error.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

enum Column : std::uint8_t {
    kText = 0,
    kLeftClass = 1,  // equals the right class in every row
    kCost = 3,
    kPartOfSpeech = 4,
    kSubcategory = 5,
    kInflectionType = 8,
    kLemma = 10,
    kReading = 11,
    kColumnCount = 13,
};
using Row = std::array<std::string_view, kColumnCount>;

/// No field of the dictionary is quoted.
Row split_row(std::string_view line) {
    if (const auto count = std::ranges::count(line, ',') + 1; count != kColumnCount)
        throw TextError(line.data(), format_text("the row has {} fields; expected {}", count,
                                                 int{kColumnCount}));
    Row row;
    for (std::string_view& field : row) {
        field = line.substr(0, line.find(','));
        line.remove_prefix(std::min(field.size() + 1, line.size()));
    }
    return row;
}

bool is_dependent(const Row& row) {
    return row[kPartOfSpeech] == "助詞" || row[kPartOfSpeech] == "助動詞" ||
           row[kSubcategory] == "接尾" ||
           (row[kSubcategory] == "非自立" && row[kPartOfSpeech] != "名詞");
}

}  // namespace

std::string decode_euc_jp(std::string_view bytes) {
    // UTF-8 needs at most three bytes for two.
    std::string text(bytes.size() * 3 / 2, '\0');
    iconv_t converter = iconv_open("UTF-8", "EUC-JP");
    if (std::bit_cast<std::intptr_t>(converter) == -1)
        throw std::system_error(errno, std::generic_category(), "iconv cannot decode EUC-JP");
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): iconv does not modify its input.
    char* input = const_cast<char*>(bytes.data());
    char* output = text.data();
    std::size_t input_size = bytes.size();
    std::size_t output_capacity = text.size();
    iconv(converter, &input, &input_size, &output, &output_capacity);
    iconv_close(converter);
    if (input_size != 0) throw TextError(input, "the text is not EUC-JP");
    text.resize(text.size() - output_capacity);
    return text;
}

void parse_ipadic(std::string_view csv, std::vector<IpadicEntry>& entries) {
    check_text(csv);
    for_each_line(csv, [&](std::string_view line) {
        const Row row = split_row(line);
        if (row[kText].empty()) throw TextError(line.data(), "the word is empty");
        entries.push_back({.text = row[kText],
                           .reading = row[kReading],
                           .lemma = row[kInflectionType] == "*" ? "" : row[kLemma],
                           .word_class = parse_number<std::uint16_t>(
                               row[kLeftClass], "context id", 1, IpadicEntry::kClassCount - 1),
                           .cost = parse_number<std::int16_t>(row[kCost], "cost"),
                           .is_dependent = is_dependent(row)});
    });
}

}  // namespace ninekey
