#include "address_book/dialing_forms.hpp"

#include <phonenumbers/phonenumberutil.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "base/ascii.hpp"
#include "contacts/phone_number.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

using i18n::phonenumbers::PhoneNumber;
using i18n::phonenumbers::PhoneNumberUtil;

constexpr int kNorthAmericanCallingCode = 1;
constexpr int kBritishCallingCode = 44;
constexpr std::size_t kNorthAmericanLocalSize = 7;
constexpr std::size_t kMaxShortCodeSize = 5;

const PhoneNumberUtil& get_phone_util() {
    return *PhoneNumberUtil::GetInstance();
}

bool is_region(const std::string& code) {
    std::set<std::string> regions;
    get_phone_util().GetSupportedRegions(&regions);
    return regions.contains(code);
}

void append_unique(std::vector<std::string>& texts, std::string text) {
    if (!std::ranges::contains(texts, text)) texts.push_back(std::move(text));
}

/// The international prefixes of `region`, the preferred one first. libphonenumber exposes a
/// preferred prefix only through formatting, and carrier-specific ones only through parsing.
std::vector<std::string> find_international_prefixes(const std::string& region,
                                                     std::size_t max_count) {
    const bool is_british = get_phone_util().GetCountryCodeForRegion(region) == kBritishCallingCode;
    PhoneNumber foreign_number;
    get_phone_util().GetExampleNumber(is_british ? "FR" : "GB", &foreign_number);
    std::string dialed;
    std::string international;
    get_phone_util().FormatOutOfCountryCallingNumber(foreign_number, region, &dialed);
    get_phone_util().Format(foreign_number, PhoneNumberUtil::E164, &international);
    international.erase(0, 1);
    dialed = extract_digits(dialed);
    std::vector<std::string> codes;
    if (!dialed.starts_with('+'))
        codes.push_back(dialed.substr(0, dialed.size() - international.size()));
    const auto try_code = [&](const std::string& code) {
        if (codes.size() >= max_count) return;
        PhoneNumber parsed;
        get_phone_util().Parse(code + international, region, &parsed);
        if (parsed.country_code() == foreign_number.country_code() &&
            parsed.national_number() == foreign_number.national_number())
            append_unique(codes, code);
    };
    try_code("00");
    for (int carrier = 1; carrier <= 99; ++carrier) try_code("00" + std::to_string(carrier));
    for (int carrier = 11; carrier <= 19; ++carrier) try_code('0' + std::to_string(carrier));
    return codes;
}

/// Empty unless the country has a mobile token, as Argentina has. There a local call starts with a
/// prefix that the international form lacks: +54 9 11 2345-6789 is 15 2345-6789.
std::string get_local_mobile_form(const PhoneNumber& number, const std::string& national_format) {
    std::string token;
    get_phone_util().GetCountryMobileToken(number.country_code(), &token);
    const std::size_t area_code_end = national_format.find(' ');
    if (token.empty() || area_code_end == std::string::npos) return "";
    return extract_digits(national_format.substr(area_code_end));
}

/// libphonenumber reads letters as keys, as in 1-800-FLOWERS. If the result is not valid, they are
/// a comment, as in "020 7946 0318 (office)".
bool parse_number(const std::string& text, const std::string& region, PhoneNumber& number) {
    const auto parse = [&](const std::string& part) {
        return get_phone_util().Parse(part, region.empty() ? "ZZ" : region, &number) ==
               PhoneNumberUtil::NO_PARSING_ERROR;
    };
    const auto comment =
        std::find_if(std::ranges::find_if(text, is_digit), text.end(), is_ascii_letter<char>);
    const bool is_parsed = parse(text);
    if (comment == text.end() || (is_parsed && get_phone_util().IsValidNumber(number)))
        return is_parsed;
    return parse({text.begin(), comment});
}

std::vector<std::string> list_dialing_forms(const std::string& text, const std::string& region) {
    PhoneNumber number;
    if (!parse_number(text, region, number)) return {};
    // Short codes and numbers without an area code have no international form.
    std::string national;
    get_phone_util().GetNationalSignificantNumber(number, &national);
    const bool is_north_american = number.country_code() == kNorthAmericanCallingCode;
    const bool is_service = text.find_first_of("*#") < text.find_first_of("0123456789");
    if (!get_phone_util().IsPossibleNumber(number) || is_service ||
        national.size() <= (is_north_american ? kNorthAmericanLocalSize : kMaxShortCodeSize))
        return {};

    const std::string international = std::to_string(number.country_code()) + national;
    std::vector<std::string> forms = {'+' + international, international, national};
    if (region.empty()) return forms;
    const bool is_domestic =
        get_phone_util().GetCountryCodeForRegion(region) == number.country_code();
    if (is_domestic && is_north_american) {
        forms.push_back(national.substr(national.size() - kNorthAmericanLocalSize));
        return forms;
    }
    thread_local std::map<std::pair<std::string, bool>, std::vector<std::string>>
        international_prefixes;
    const auto [entry, is_new] = international_prefixes.try_emplace({region, is_domestic});
    // A domestic call needs no carrier prefix, and each form enlarges the index.
    if (is_new) entry->second = find_international_prefixes(region, is_domestic ? 1 : SIZE_MAX);
    for (const std::string& code : entry->second) forms.push_back(code + international);
    if (is_domestic) {
        // The national format of some countries omits the trunk prefix.
        std::string trunk;
        get_phone_util().GetNddPrefixForRegion(region, /*strip_non_digits=*/true, &trunk);
        append_unique(forms, trunk + national);
        number.clear_extension();
        get_phone_util().Format(number, PhoneNumberUtil::NATIONAL, &national);
        append_unique(forms, extract_digits(national));
        if (std::string local = get_local_mobile_form(number, national); !local.empty())
            append_unique(forms, std::move(local));
    }
    return forms;
}

}  // namespace

Validity get_validity(std::string_view text, const std::string& region) {
    PhoneNumber number;
    if (!parse_number(normalize_digits(text), region, number)) return Validity::kImpossible;
    if (get_phone_util().IsValidNumber(number)) return Validity::kValid;
    return get_phone_util().IsPossibleNumberWithReason(number) == PhoneNumberUtil::IS_POSSIBLE
               ? Validity::kPossible
               : Validity::kImpossible;
}

std::string parse_region(const std::string& argument) {
    std::string region = to_ascii_upper(argument);
    if (is_region(region)) return region;
    throw std::runtime_error("--region '" + argument +
                             "' is not a two-letter country code, such as US, GB or DE");
}

std::string get_locale_region() {
    for (const char* name : {"LC_ALL", "LC_TELEPHONE", "LANG"}) {
        const char* value = std::getenv(name);
        const std::string locale = value != nullptr ? value : "";
        if (locale.empty()) continue;
        const std::size_t offset = locale.find('_');
        const std::string region = offset == std::string::npos ? "" : locale.substr(offset + 1, 2);
        return is_region(region) ? region : "";
    }
    return "";
}

void add_dialing_forms(Contact& contact, const std::string& region) {
    for (Contact::Number& number : contact.numbers)
        number.forms = list_dialing_forms(
            number.forms.empty() ? normalize_digits(number.text) : number.forms[0], region);
}

}  // namespace ninekey
