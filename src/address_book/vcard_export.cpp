#include "address_book/vcard_export.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "address_book/number_labels.hpp"
#include "base/ascii.hpp"
#include "base/utf8.hpp"
#include "contacts/phone_number.hpp"
#include "formatting/format_text.hpp"

namespace ninekey {
namespace {

/// In the order of ContactRecord::phonetic_parts.
constexpr std::array kPhoneticProperties = {"X-PHONETIC-LAST-NAME", "X-PHONETIC-FIRST-NAME",
                                            "X-PHONETIC-MIDDLE-NAME"};

std::string escape_value(std::string_view text) {
    std::string escaped;
    for (const char byte : text) {
        if (byte == '\\' || byte == ';' || byte == ',') escaped += '\\';
        escaped += byte;
    }
    return escaped;
}

void write_folded_line(std::string& output, std::string_view line) {
    constexpr std::size_t kMaxLineBytes = 74;
    while (line.size() > kMaxLineBytes) {
        std::size_t size = kMaxLineBytes;
        while (utf8::is_continuation(line[size])) --size;
        (output += line.substr(0, size)) += "\r\n ";
        line.remove_prefix(size);
    }
    (output += line) += "\r\n";
}

/// Writes nothing if `value` is empty.
void write_property(std::string& output, std::string_view header, std::string_view value) {
    if (!value.empty()) write_folded_line(output, std::string(header) + ':' + escape_value(value));
}

void write_structured_name(std::string& output, const ContactRecord& contact) {
    std::vector<std::string> parts = contact.name_parts;
    // Phones display N, not FN.
    if (parts.empty() && !contact.names.empty() && contact.names[0].label == label::kName)
        parts = {"", contact.get_display_name()};
    parts.resize(5);
    std::string line = "N";
    for (const std::string& part : parts)
        (line += line.size() == 1 ? ':' : ';') += escape_value(part);
    write_folded_line(output, line);
}

/// The phonetic name that `phonetic_parts` were joined into. Without parts, a person's first one.
const Contact::Name* find_personal_reading(const ContactRecord& contact) {
    if (contact.names.empty()) return nullptr;
    if (contact.phonetic_parts.empty()
            ? contact.names[0].label == label::kCompany
            : std::ranges::all_of(contact.phonetic_parts, &std::string::empty))
        return nullptr;
    const auto name = std::ranges::find_if(contact.names, [&](const Contact::Name& candidate) {
        return candidate.label == label::kPhonetic &&
               std::ranges::all_of(contact.phonetic_parts, [&](const std::string& part) {
                   return candidate.text.contains(part);
               });
    });
    return name != contact.names.end() ? &*name : nullptr;
}

void write_names(std::string& output, const ContactRecord& contact) {
    write_property(output, "FN", contact.get_display_name());
    write_structured_name(output, contact);
    const Contact::Name* reading = find_personal_reading(contact);
    for (const Contact::Name& name : contact.names) {
        if (name.label == label::kName) {
            if (&name != contact.names.data()) write_property(output, "X-NINEKEY-NAME", name.text);
        } else if (name.label == label::kCompany) {
            write_property(output, "ORG", name.text);
            if (&name == contact.names.data()) write_property(output, "X-ABShowAs", "COMPANY");
        } else if (name.label != label::kPhonetic) {
            write_property(output, "NICKNAME", name.text);
        } else if (&name != reading) {
            write_property(output, "X-PHONETIC-ORG", name.text);
        } else if (contact.phonetic_parts.empty()) {
            write_property(output, "X-PHONETIC-FIRST-NAME", name.text);
        }
    }
    const std::size_t part_count =
        std::min(contact.phonetic_parts.size(), kPhoneticProperties.size());
    for (std::size_t index = 0; index < part_count; ++index)
        write_property(output, kPhoneticProperties[index], contact.phonetic_parts[index]);
}

void write_number(std::string& output, const ContactRecord& contact, std::size_t index) {
    const Contact::Number& number = contact.numbers[index];
    std::string parameters;
    const auto add_type = [&](std::string_view type) {
        parameters += parameters.empty() ? ";TYPE=" : ",";
        parameters += to_ascii_upper(type);
    };
    std::string implied_label;
    for (const std::string_view type : get_vcard_types(number.label)) {
        add_type(type);
        (implied_label += implied_label.empty() ? "" : " ") += type;
    }
    if (index == 0 && contact.numbers.size() > 1) add_type("pref");
    // The digits let import ignore the E.164 form of a number that was edited in the file.
    if (const std::string digits = extract_digits(number.text);
        !number.forms.empty() && number.forms[0] != digits)
        parameters +=
            format_text(";X-NINEKEY-E164={};X-NINEKEY-DIGITS={}", number.forms[0], digits);
    if (number.call_score != 0)
        parameters += format_text(";X-NINEKEY-CALL-SCORE={}", number.call_score);

    const std::string group =
        number.label == implied_label ? "" : format_text("item{}.", index + 1);
    write_property(output, group + "TEL" + parameters, number.text);
    if (!group.empty()) write_property(output, group + "X-ABLabel", number.label);
}

}  // namespace

std::string format_vcard(const ContactRecord& contact) {
    std::string output = "BEGIN:VCARD\r\nVERSION:3.0\r\n";
    write_property(output, "PRODID", kVcardProductId);
    write_names(output, contact);
    for (std::size_t index = 0; index < contact.numbers.size(); ++index)
        write_number(output, contact, index);
    write_property(output, "UID", contact.uid);
    if (contact.revision_time != 0) {
        const std::chrono::sys_seconds time{std::chrono::seconds(contact.revision_time)};
        write_property(output, "REV", format_text("{:%FT%T}Z", time));
    }
    if (contact.is_favourite) write_property(output, "CATEGORIES", "starred");
    if (contact.call_score != 0)
        write_property(output, "X-NINEKEY-CALL-SCORE", std::to_string(contact.call_score));
    return output + "END:VCARD\r\n";
}

}  // namespace ninekey
