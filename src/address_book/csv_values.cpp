#include "address_book/csv_values.hpp"

#include <phonenumbers/phonenumberutil.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

#include "address_book/dialing_forms.hpp"
#include "address_book/number_fields.hpp"
#include "base/ascii.hpp"
#include "contacts/phone_number.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

using i18n::phonenumbers::PhoneNumber;
using i18n::phonenumbers::PhoneNumberUtil;

constexpr std::size_t kMaxSampleCount = 64;
constexpr std::size_t kMinFullDigitCount = 7;
/// E.164 allows 15, after an international prefix.
constexpr std::size_t kMaxFullDigitCount = 17;

/// `field` with each digit as '9', each letter as 'a', ASCII punctuation unchanged, and any other
/// character, such as a no-break space or a typographic dash, as a space.
std::string get_shape(std::string_view field) {
    std::string shape;
    const std::string text = strip_spreadsheet_format(field);
    for (field = text; !field.empty();) {
        const char32_t character = consume_character(field);
        const Category category = get_category(character);
        if (category == Category::kDigit || category == Category::kLetter) {
            shape += category == Category::kDigit ? '9' : 'a';
        } else {
            shape += character < 0x80 ? static_cast<char>(character) : ' ';
        }
    }
    return shape;
}

bool starts_with_date(std::string_view shape) {
    std::string date(trim(shape).substr(0, trim(shape).find(' ')));
    std::ranges::replace_if(date, [](char byte) { return byte == '.' || byte == '/'; }, '-');
    constexpr auto kDateShapes =
        std::to_array<std::string_view>({"9999-99-99", "9999-9-99", "9999-99-9", "9999-9-9",
                                         "99-99-9999", "9-99-9999", "99-9-9999", "9-9-9999"});
    return std::ranges::contains(kDateShapes, date);
}

std::size_t count_digits(std::string_view shape) {
    return static_cast<std::size_t>(std::ranges::count(shape, '9'));
}

bool is_majority(const std::vector<std::string>& samples, const auto& predicate) {
    return 2 * std::ranges::count_if(samples, predicate) > std::ssize(samples);
}

/// Returns "ZZ" or another unsupported code if `country` names no region.
std::string find_region(std::string_view country) {
    std::string region(country);
    const std::string digits = extract_digits(country);
    if (digits.empty()) {
        region = to_ascii_upper(region);
        return region;
    }
    int code = 0;
    const std::string_view bare = std::string_view(digits).substr(digits.starts_with('+') ? 1 : 0);
    std::from_chars(bare.data(), bare.data() + bare.size(), code);
    region.clear();
    PhoneNumberUtil::GetInstance()->GetRegionCodeForCountryCode(code, &region);
    return region;
}

}  // namespace

std::string strip_spreadsheet_format(std::string_view field) {
    field = trim(field);
    if (field.starts_with('\'')) field.remove_prefix(1);
    if (field.size() > 2 && field.starts_with("=\"") && field.ends_with('"'))
        field = field.substr(2, field.size() - 3);
    if (field.ends_with(".0") && field.find_first_not_of("0123456789") == field.size() - 2)
        field.remove_suffix(2);
    return remove_quantity_format(field);
}

bool is_numeric(std::string_view field) {
    const std::string shape = get_shape(field);
    return count_digits(shape) >= 3 && shape.find_first_not_of("9+-(). /*#") == std::string::npos &&
           !starts_with_date(shape);
}

bool has_full_number(std::string_view field) {
    const std::string shape = get_shape(field);
    for (std::string_view remaining = shape; !remaining.empty();) {
        const std::string_view run = remaining.substr(0, remaining.find_first_not_of("9+-(). /"));
        const std::size_t digit_count = count_digits(run);
        // A slash may separate two numbers.
        if (digit_count >= kMinFullDigitCount && !starts_with_date(run) &&
            (digit_count <= kMaxFullDigitCount || run.contains('/')))
            return true;
        remaining.remove_prefix(std::min(run.size() + 1, remaining.size()));
    }
    return false;
}

std::optional<std::string> add_country_code(std::string_view country, const std::string& number) {
    const PhoneNumberUtil& util = *PhoneNumberUtil::GetInstance();
    PhoneNumber parsed;
    if (util.Parse(normalize_digits(number), find_region(country), &parsed) !=
            PhoneNumberUtil::NO_PARSING_ERROR ||
        !util.IsPossibleNumber(parsed))
        return std::nullopt;
    std::string formatted;
    util.Format(parsed, PhoneNumberUtil::INTERNATIONAL, &formatted);
    // The parser discards a second number. Only an international prefix of up to 4 digits may be
    // lost.
    if (extract_digits(formatted).size() + 3 < extract_digits(number).size()) return std::nullopt;
    return formatted;
}

void ColumnProfile::add_field(std::string_view field) {
    if (field.empty()) return;
    ++filled_count_;
    if (samples_.size() < kMaxSampleCount) samples_.emplace_back(strip_spreadsheet_format(field));
    has_any_full_number_ = has_any_full_number_ || has_full_number(field);
}

bool ColumnProfile::is_mostly_numeric() const {
    return is_majority(samples_, is_numeric);
}

bool ColumnProfile::is_mostly_full_numbers() const {
    return is_majority(samples_, [](const std::string& field) {
        // "ext." is the longest text in a number; an address or a note has more.
        const std::string shape = get_shape(field);
        return has_full_number(field) && std::ranges::count(shape, 'a') <= 3 &&
               !shape.starts_with('a');
    });
}

bool ColumnProfile::is_mostly_valid_numbers(const std::string& region) const {
    return is_mostly_full_numbers() && is_majority(samples_, [&](const std::string& field) {
               return get_validity(field, region) == Validity::kValid;
           });
}

bool ColumnProfile::is_mostly_formatted() const {
    return is_majority(samples_, [](const std::string& field) {
        return field.starts_with('0') ||
               get_shape(field).find_first_of("+-( ") != std::string::npos;
    });
}

bool ColumnProfile::is_mostly_names() const {
    return is_majority(samples_, [](const std::string& field) {
        const std::string shape = get_shape(field);
        return shape.contains('a') && shape.find_first_of("9@:") == std::string::npos;
    });
}

bool ColumnProfile::is_mostly_multiword() const {
    return is_majority(samples_, [](const std::string& field) { return field.contains(' '); });
}

bool ColumnProfile::is_categorical() const {
    return 4 * std::set(samples_.begin(), samples_.end()).size() < samples_.size();
}

}  // namespace ninekey
