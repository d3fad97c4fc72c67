#include "address_book/number_fields.hpp"

#include <algorithm>
#include <array>
#include <regex>
#include <span>
#include <string_view>

#include "address_book/dialing_forms.hpp"
#include "base/ascii.hpp"
#include "contacts/phone_number.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

using Texts = std::vector<std::string_view>;

/// The 15 digits of E.164 after an international prefix.
constexpr std::size_t kMaxDigitCount = 19;

constexpr auto kConjunctions =
    std::to_array<std::string_view>({"|", "&", " or ", " OR ", " and ", " oder ", " und ", " ou ",
                                     " et ", " o ", " y ", " или ", "或", "、"});
constexpr auto kPunctuation = std::to_array<std::string_view>({",", ";", "/"});
constexpr auto kSpacedSigns = std::to_array<std::string_view>({" - ", " – ", " — ", " +"});

bool is_full_number(std::string_view text) {
    const std::string digits = extract_digits(text);
    return digits.size() >= (digits.starts_with('+') || digits.starts_with("00") ? 10U : 7U);
}

/// Whether `piece`, which starts with its separator, is another number. Else it is more of the
/// number `before` it: its local part, an extension, or a code to dial after a pause.
bool is_another_number(std::string_view before, std::string_view piece) {
    if (!is_full_number(piece)) return false;
    const bool is_bare = piece.starts_with(',') && std::ranges::all_of(piece.substr(1), is_digit);
    const bool is_code = before.ends_with(',') ||
                         piece.find_first_of("#*=") != std::string_view::npos ||
                         (is_bare && piece.size() - 1 != extract_digits(before).size());
    // In "030/1234567 030/7654321", each slash follows an area code.
    const std::size_t area_code_offset = before.rfind(" 0");
    const bool follows_area_code =
        piece.starts_with('/') && area_code_offset != std::string_view::npos &&
        before.find('/') < area_code_offset && !before.substr(area_code_offset + 1).contains(' ');
    return !is_code && !follows_area_code && is_full_number(before);
}

/// The first of `separators` at or after `offset` in `text`, or an empty view at its end.
std::string_view find_separator(std::string_view text, std::size_t offset,
                                std::span<const std::string_view> separators) {
    for (; offset < text.size(); ++offset) {
        for (const std::string_view separator : separators) {
            if (text[offset] == separator[0] && text.substr(offset).starts_with(separator))
                return text.substr(offset, separator.size());
        }
    }
    return text.substr(text.size());
}

/// Splits each of `texts` at those `separators` that are between two full numbers.
Texts split_at_separators(const Texts& texts, std::span<const std::string_view> separators) {
    Texts numbers;
    for (const std::string_view text : texts) {
        std::string_view separator = find_separator(text, 1, separators);
        numbers.emplace_back(text.begin(), separator.begin());
        while (!separator.empty()) {
            const std::string_view next =
                find_separator({separator.end(), text.end()}, 0, separators);
            if (is_another_number(numbers.back(), {separator.begin(), next.begin()})) {
                const bool keeps_plus = separator.ends_with('+');
                numbers.emplace_back(separator.end() - (keeps_plus ? 1 : 0), next.begin());
            } else {
                numbers.back() = {numbers.back().begin(), next.begin()};
            }
            separator = next;
        }
    }
    return numbers;
}

/// The offsets in `text` at which a number could start after a space, between 0 and its size.
std::vector<std::size_t> find_boundaries(std::string_view text) {
    std::vector<std::size_t> offsets = {0};
    bool follows_number = false;
    for (std::size_t offset = 0; offset < text.size();) {
        const std::string_view word = text.substr(offset, text.find(' ', offset) - offset);
        const bool is_numeric = is_formatted_number(word);
        if (follows_number && (is_numeric || word == "+")) offsets.push_back(offset);
        follows_number = is_numeric || word.ends_with(')');
        offset += word.size() + 1;
    }
    offsets.push_back(text.size());
    return offsets;
}

/// The only way to split `text` at spaces into numbers that satisfy `is_number`. Returns no texts
/// if there is none, or more than one.
Texts find_unique_split(std::string_view text, const auto& is_number) {
    const std::vector<std::size_t> offsets = find_boundaries(text);
    // Element n is for the text before offsets[n].
    std::vector<std::size_t> split_counts(offsets.size());
    std::vector<Texts> splits(offsets.size());
    split_counts[0] = 1;
    for (std::size_t begin = 0; begin < offsets.size(); ++begin) {
        for (std::size_t end = begin + 1; split_counts[begin] != 0 && end < offsets.size(); ++end) {
            const auto piece = trim(text.substr(offsets[begin], offsets[end] - offsets[begin]));
            if (extract_digits(piece).size() > kMaxDigitCount) break;
            if (!is_full_number(piece) || !is_number(piece)) continue;
            split_counts[end] += split_counts[begin];
            splits[end] = splits[begin];
            splits[end].push_back(piece);
        }
    }
    return split_counts.back() == 1 ? splits.back() : Texts();
}

/// Spaces also group the digits of one number, so a split needs evidence. Tries the strongest
/// first.
Texts split_at_spaces(std::string_view text, const std::string& region) {
    constexpr std::size_t kMinDigitCount = 14;
    constexpr std::size_t kMaxJoinedDigitCount = 64;
    const std::size_t digit_count = extract_digits(text).size();
    if (digit_count < kMinDigitCount || digit_count > kMaxJoinedDigitCount || !text.contains(' ') ||
        get_validity(text, region) != Validity::kImpossible)
        return {text};
    for (const Validity min_validity : {Validity::kValid, Validity::kPossible}) {
        Texts numbers = find_unique_split(text, [&](std::string_view piece) {
            return get_validity(extract_digits(piece), region) >= min_validity;
        });
        if (numbers.size() > 1) return numbers;
    }
    // The numbers of another region are recognized by their equal lengths.
    for (std::size_t number_count = 2; number_count <= 4; ++number_count) {
        Texts numbers = find_unique_split(text, [&](std::string_view piece) {
            return extract_digits(piece).size() * number_count == digit_count;
        });
        if (!numbers.empty() &&
            (digit_count > kMinDigitCount || numbers[0].size() == numbers[1].size()))
            return numbers;
    }
    return {text};
}

/// Whether `text` has a word that is not vanity letters, which are written in upper case.
bool has_lower_case_word(std::string_view text) {
    std::size_t letter_count = 0;
    while (!text.empty()) {
        const std::string_view before = text;
        const char32_t character = consume_character(text);
        const bool is_punctuation_block = character >= 0x2000 && character < 0x3040;
        const bool is_non_ascii_letter =
            character >= 0xC0 && !is_punctuation_block &&
            !is_ascii(normalize_digits(before.substr(0, before.size() - text.size())));
        if (is_non_ascii_letter || is_ascii_lower(character)) ++letter_count;
    }
    return letter_count > 1;
}

/// The offset of the comment that ends `text`, or npos.
std::size_t find_comment(std::string_view text) {
    if (const std::size_t offset = text.rfind('('); text.ends_with(')') && offset < text.size()) {
        // Parentheses that end in a digit hold an extension, as in "(ext. 12)".
        const std::string_view comment = text.substr(offset, text.size() - offset - 1);
        const bool ends_with_digit = is_digit(comment.back());
        const bool has_letters =
            has_lower_case_word(comment) || std::ranges::any_of(comment, is_ascii_letter<char>);
        if (has_letters && !ends_with_digit && !extract_digits(text.substr(0, offset)).empty())
            return offset;
    }
    const std::size_t offset = text.find_last_of("0123456789") + 1;
    const std::string_view suffix = text.substr(offset);
    // After ten digits a number is complete, so upper case is a comment too.
    const bool is_comment =
        suffix.starts_with(' ') && extract_digits(suffix).empty() && is_full_number(text) &&
        (has_lower_case_word(suffix) ||
         (extract_digits(text).size() >= 10 && to_lower_case(suffix) != suffix));
    return is_comment ? offset : std::string_view::npos;
}

void move_comment_to_label(Contact::Number& number) {
    number.text = std::string(trim(number.text));
    const std::size_t offset = find_comment(number.text);
    if (offset == std::string::npos) return;
    std::string_view comment = std::string_view(number.text).substr(offset);
    comment.remove_prefix(std::min(comment.find_first_not_of(" -("), comment.size()));
    if (comment.ends_with(')')) comment.remove_suffix(1);
    if (!number.label.empty()) number.label += ' ';
    number.label += comment;
    number.text.resize(trim_end(std::string_view(number.text).substr(0, offset)).size());
}

}  // namespace

std::vector<Contact::Number> split_number_field(const Contact::Number& field,
                                                const std::string& region) {
    Texts texts = split_at_separators({field.text}, kConjunctions);
    texts = split_at_separators(split_at_separators(texts, kPunctuation), kSpacedSigns);
    std::vector<Contact::Number> numbers;
    for (const std::string_view text : texts) {
        for (const std::string_view number : split_at_spaces(trim(text), region)) {
            numbers.push_back({remove_quantity_format(number), field.label});
            move_comment_to_label(numbers.back());
        }
    }
    numbers[0].forms = field.forms;
    numbers[0].call_score = field.call_score;
    return numbers;
}

std::string remove_quantity_format(std::string_view text) {
    // The test avoids compiling the pattern for ordinary numbers.
    if (text.size() > 2 * kMaxDigitCount ||
        !(text.contains(',') || (text.contains(".0") && text.ends_with('0'))))
        return std::string(text);
    // A quantity has no leading zero, and its groups have 3 digits, or 2 in India. A final ",0" is
    // a pause and the operator's extension.
    static const std::regex pattern(R"(([1-9]\d{6,})(?:\.0+|,00+))"
                                    R"(|([1-9]\d{0,2}(?:(?:,\d{3})+|(?:,\d{2})+),\d{3})(?:\.0+)?)"
                                    R"(|([1-9]\d{0,2}(?:[.' ]\d{3}){2,}),00+)"
                                    R"(|([1-9]\d{0,2}(?:[' ]\d{3}){2,})\.0+)");
    std::cmatch match;
    if (!std::regex_match(text.data(), text.data() + text.size(), match, pattern))
        return std::string(text);
    return extract_digits(match.format("$1$2$3$4"));
}

bool is_malformed_number(std::string_view text) {
    const std::string_view dialed = text.substr(0, text.find_first_of(",;#*xX"));
    const std::string_view conjunction = find_separator(text, 1, kConjunctions);
    return extract_digits(dialed).size() > kMaxDigitCount || dialed.starts_with('-') ||
           !extract_digits({conjunction.end(), text.end()}).empty();
}

bool is_scientific_notation(const std::string& text) {
    static const std::regex pattern(R"([+-]?\d+([.,]\d+)?[eE]\+\d+|\d+[.,]\d+[eE]\d+)");
    return text.find_first_of("eE") != std::string::npos && std::regex_match(text, pattern);
}

}  // namespace ninekey
