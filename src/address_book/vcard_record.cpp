#include "address_book/vcard_record.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <ranges>
#include <utility>

#include "address_book/vcard_export.hpp"
#include "base/ascii.hpp"
#include "contacts/phone_number.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

constexpr std::uint32_t kNoPreference = UINT32_MAX;
constexpr std::string_view kAndroidNicknamePrefix = "vnd.android.cursor.item/nickname;";

/// In the order of RawRecord::phonetic_parts.
constexpr auto kPhoneticProperties = std::to_array<std::string_view>(
    {"x-phonetic-last-name", "x-phonetic-first-name", "x-phonetic-middle-name"});
constexpr auto kContentProperties =
    std::to_array<std::string_view>({"fn", "n", "tel", "x-ms-tel", "org", "nickname", "uid",
                                     "x-ablabel", "x-phonetic-org", "x-ninekey-name"});
constexpr auto kMetadataProperties =
    std::to_array<std::string_view>({"email", "categories", "kind", "x-addressbookserver-kind",
                                     "prodid", "rev", "x-ninekey-call-score"});

std::uint32_t parse_unsigned(std::string_view text, std::uint32_t default_value) {
    std::from_chars(text.begin(), text.end(), default_value);
    return default_value;
}

/// An ISO 8601 date or timestamp, in the basic or extended format, as Unix seconds. Returns 0 if it
/// is invalid. A time without an offset is taken as UTC.
std::int64_t parse_timestamp(std::string_view text) {
    using namespace std::chrono;
    const std::size_t time_offset = std::min(text.find_first_of("Tt "), text.size());
    const std::size_t zone_offset = std::min(text.find_first_of("+-", time_offset), text.size());
    const auto parse_field = [](std::string_view part, std::size_t offset, std::size_t size) {
        std::string digits = extract_digits(part.substr(part.starts_with('+') ? 1 : 0));
        digits.resize(offset + size, '0');
        return parse_unsigned(digits.substr(offset), 0);
    };
    const std::string_view date = text.substr(0, time_offset);
    const std::string_view time = text.substr(time_offset, zone_offset - time_offset);
    const std::string_view zone = text.substr(zone_offset);
    const year_month_day calendar_date(year(static_cast<int>(parse_field(date, 0, 4))),
                                       month(parse_field(date, 4, 2)),
                                       day(parse_field(date, 6, 2)));
    if (!calendar_date.ok()) return 0;
    const auto parse_duration = [&](std::string_view part) {
        return hours(parse_field(part, 0, 2)) + minutes(parse_field(part, 2, 2)) +
               seconds(parse_field(part, 4, 2));
    };
    const sys_seconds timestamp = sys_days(calendar_date) + parse_duration(time) +
                                  parse_duration(zone) * (zone.starts_with('-') ? 1 : -1);
    return std::max<std::int64_t>(timestamp.time_since_epoch().count(), 0);
}

bool is_e164(std::string_view text) {
    return text.starts_with('+') && text.size() <= 32 &&
           std::ranges::all_of(text.substr(1), is_digit);
}

/// The number in a `tel:` URI (RFC 3966). Any other text is returned unchanged.
std::string parse_telephone_uri(std::string_view text) {
    constexpr std::string_view kScheme = "tel:";
    constexpr std::string_view kContext = ";phone-context=";
    if (to_ascii_lower(trim(text).substr(0, kScheme.size())) != kScheme) return std::string(text);
    std::string number = decode_hex_escapes(trim(text).substr(kScheme.size()), '%');
    if (!is_ascii(number)) number = trim(text).substr(kScheme.size());  // It may not be UTF-8.
    const std::size_t offset = number.find(kContext);
    if (offset == std::string::npos) return number;
    const std::size_t size = number.find(';', offset + 1) - offset;
    const std::string context = number.substr(offset, size).substr(kContext.size());
    number.erase(offset, size);
    return context.starts_with('+') && !number.starts_with('+') ? context + ' ' + number : number;
}

/// Apple writes the labels that it translates as `_$!<Mobile>!$_`.
std::string normalize_apple_label(std::string_view text) {
    if (text.starts_with("_$!<") && text.ends_with(">!$_")) text = text.substr(4, text.size() - 8);
    return to_ascii_lower(text);
}

/// Keeps the types that `label` does not repeat, since they determine which number to dial.
std::string combine_types_and_label(std::string_view types, const std::string& label) {
    const std::string padded_label = ' ' + label + ' ';
    std::string combined;
    for (const auto range : std::views::split(types, ' ')) {
        const std::string_view type(range);
        if (!padded_label.contains(' ' + std::string(type) + ' ')) (combined += type) += ' ';
    }
    return combined + label;
}

}  // namespace

PropertyRole get_property_role(const ContentLine& property) {
    if (std::ranges::contains(kMetadataProperties, property.name)) return PropertyRole::kMetadata;
    bool is_content = std::ranges::contains(kContentProperties, property.name) ||
                      std::ranges::contains(kPhoneticProperties, property.name);
    if (property.name == "sound") {
        is_content = std::ranges::any_of(property.parameters, [](const auto& parameter) {
            return to_ascii_lower(parameter.value) == "x-irmc-n";
        });
    } else if (property.name == "x-android-custom") {
        is_content =
            property.decode_transfer_encoding().value_or("").starts_with(kAndroidNicknamePrefix);
    }
    return is_content ? PropertyRole::kContent : PropertyRole::kUnused;
}

void VcardRecordBuilder::add_property(const ContentLine& property) {
    const std::string& name = property.name;
    const std::string text = split_value(property.value, std::nullopt)[0];
    if (name == "tel" || name == "x-ms-tel") {
        add_telephone(property, text);
    } else if (name == "x-ablabel") {
        if (!property.group.empty()) labels_by_group_[property.group] = text;
    } else if (name == "uid") {
        record_.uid = text;
    } else if (name == "email") {
        record_.email = text;
    } else if (name == "categories") {
        record_.is_starred = record_.is_starred || has_starred_group(text);
    } else if (name == "kind" || name == "x-addressbookserver-kind") {
        is_group_ = to_ascii_lower(trim(text)) == "group";
    } else if (name == "rev") {
        record_.revision_time = parse_timestamp(trim(text));
    } else if (name == "prodid") {
        record_.is_backup = text == kVcardProductId;
    } else if (name == "x-ninekey-call-score") {
        record_.call_score = parse_unsigned(text, 0);
    } else {
        add_name(property, text);
    }
}

void VcardRecordBuilder::add_telephone(const ContentLine& property, const std::string& text) {
    Contact::Number number{record_.is_backup ? text : parse_telephone_uri(text)};
    std::uint32_t preference = parse_unsigned(property.get_parameter("pref"), kNoPreference);
    for (const auto& [name, value] : property.parameters) {
        if (name != "type") continue;
        const std::string types = to_ascii_lower(value);
        for (const auto range : std::views::split(types, ',')) {
            std::string_view type = trim(std::string_view(range));
            if (type.starts_with("x-")) type.remove_prefix(2);  // Android's custom labels
            if (type == "pref") {
                preference = std::min<std::uint32_t>(preference, 1);
            } else if (type != "voice") {
                (number.label += ' ') += type;
            }
        }
    }
    number.call_score = parse_unsigned(property.get_parameter("x-ninekey-call-score"), 0);
    const std::string_view e164 = property.get_parameter("x-ninekey-e164");
    if (is_e164(e164) && property.get_parameter("x-ninekey-digits") == extract_digits(number.text))
        number.forms.emplace_back(e164);
    telephones_.push_back({std::move(number), property.group, preference});
}

void VcardRecordBuilder::add_name(const ContentLine& property, const std::string& text) {
    const std::string& name = property.name;
    const auto add_other_name = [&](std::string_view other_name, std::string_view name_label) {
        if (!trim(other_name).empty())
            record_.other_names.push_back({std::string(other_name), std::string(name_label)});
    };
    const auto phonetic_property = std::ranges::find(kPhoneticProperties, name);
    if (name == "fn" && trim(record_.name).empty()) {
        record_.name = text;
    } else if (name == "fn" || name == "x-ninekey-name") {
        add_other_name(text, label::kName);
    } else if (name == "n" || name == "sound") {
        add_structured_name(property);
    } else if (name == "nickname") {
        for (const std::string& nickname : split_value(property.value, ','))
            add_other_name(nickname, label::kNickname);
    } else if (name == "x-android-custom") {
        const std::vector<std::string> components = split_value(property.value, ';');
        if (components.size() > 1) add_other_name(components[1], label::kNickname);
    } else if (phonetic_property != kPhoneticProperties.end()) {
        std::string& part = record_.phonetic_parts[static_cast<std::size_t>(
            phonetic_property - kPhoneticProperties.begin())];
        // Japanese Android phones repeat SOUND in these properties.
        if (part.empty() || part == text) {
            part = text;
        } else {
            add_other_name(text, label::kPhonetic);
        }
    } else {
        add_other_name(split_value(property.value, ';')[0],
                       name == "org" ? label::kCompany : label::kPhonetic);
    }
}

/// The first N or SOUND sets the parts. A later one, such as a translation, is another name.
void VcardRecordBuilder::add_structured_name(const ContentLine& property) {
    const bool is_phonetic =
        property.name == "sound" || !property.get_parameter("phonetic").empty();
    std::vector<std::string>& parts = is_phonetic ? record_.phonetic_parts : record_.name_parts;
    std::vector<std::string> components = split_value(property.value, ';');
    components.resize(parts.size());
    if (std::ranges::all_of(parts, &std::string::empty)) {
        parts = std::move(components);
    } else if (components != parts) {
        record_.other_names.push_back({components[1] + ' ' + components[2] + ' ' + components[0],
                                       std::string(is_phonetic ? label::kPhonetic : label::kName)});
    }
}

// Labels are resolved here, because one can come before or after its number.
RawRecord VcardRecordBuilder::build() && {
    std::ranges::stable_sort(telephones_, {}, &Telephone::preference);
    for (auto& [number, group, preference] : telephones_) {
        if (const auto entry = labels_by_group_.find(group); entry != labels_by_group_.end()) {
            number.label =
                record_.is_backup
                    ? entry->second
                    : combine_types_and_label(number.label, normalize_apple_label(entry->second));
        }
        if (preference != kNoPreference && !record_.is_backup)
            number.label.insert(0, kPreferredPrefix);
        record_.numbers.push_back(std::move(number));
    }
    return std::move(record_);
}

}  // namespace ninekey
