// Normalizes a RawRecord and converts it to a ContactRecord.
#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "address_book/address_book.hpp"
#include "address_book/number_fields.hpp"
#include "address_book/personal_names.hpp"
#include "address_book/terms.hpp"
#include "contacts/phone_number.hpp"
#include "formatting/format_text.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

/// Replaces each run of whitespace and control characters with a space, removes bidirectional
/// controls and byte order marks, and converts to NFC.
std::string normalize_text(std::string_view raw) {
    std::string text;
    while (!raw.empty()) {
        const std::string_view before = raw;
        const char32_t character = consume_character(raw);
        const bool is_invisible = is_bidi_formatting(character) || character == U'\u200E' ||
                                  character == U'\u200F' || character == U'\uFEFF';
        if (is_control(character) || character == ' ' || character == U'\u00A0') {
            if (!text.empty() && text.back() != ' ') text += ' ';
        } else if (!is_invisible) {
            text += before.substr(0, before.size() - raw.size());
        }
    }
    return normalize_nfc(trim_end(text));
}

/// In the order of the displayed name if that starts with the given name, else family name first.
std::string join_phonetic_parts(const RawRecord& record, std::string_view displayed_name) {
    const std::vector<std::string>& parts = record.phonetic_parts;
    const std::string& family = record.name_parts[0];
    const std::string& given = record.name_parts[1];
    const bool is_given_first = !given.empty() && !family.empty() &&
                                displayed_name.find(given) < displayed_name.find(family);
    return normalize_text(is_given_first ? parts[1] + ' ' + parts[2] + ' ' + parts[0]
                                         : parts[0] + ' ' + parts[2] + ' ' + parts[1]);
}

/// Lower ranks are dialed first.
int get_dialing_rank(const Contact::Number& number) {
    if (!is_direct_line(number)) return 3;
    if (number.label.starts_with(kPreferredPrefix) ||
        (classify_label(number.label) & term::kPrimary) != 0)
        return 0;
    return is_mobile(number) ? 1 : 2;
}

/// An exporter that requires a name uses the number as one.
void drop_numbers_as_names(ContactRecord& contact) {
    std::set<std::string> texts;
    for (const Contact::Number& number : contact.numbers)
        texts.insert({number.text, extract_digits(number.text)});
    std::erase_if(contact.names, [&](const Contact::Name& name) {
        return texts.contains(name.text) ||
               (is_formatted_number(name.text) && texts.contains(extract_digits(name.text)));
    });
}

/// Converts one record, and reports the fields that it omits.
class ContactBuilder {
public:
    ContactBuilder(RawRecord record, AddressBook& address_book)
        : record_(std::move(record)),
          region_(address_book.region),
          diagnostics_(address_book.diagnostics) {}

    ContactRecord build() &&;

private:
    void add_names();
    void add_numbers();
    bool check_length(std::string& text, std::string_view field_name);
    void report_omission(std::string_view field, std::string_view cause);

    template <class Field>
    void limit_count(std::vector<Field>& fields, std::string_view plural_name) {
        if (fields.size() <= kMaxFieldCount) return;
        report_omission(format_text("{} {}", fields.size() - kMaxFieldCount, plural_name),
                        "the limit for a contact is 1,000");
        fields.resize(kMaxFieldCount);
    }

    RawRecord record_;
    const std::string& region_;
    std::vector<AddressBook::Diagnostic>& diagnostics_;
    ContactRecord contact_;
};

ContactRecord ContactBuilder::build() && {
    contact_.is_incomplete = record_.is_incomplete;
    add_names();
    add_numbers();
    drop_numbers_as_names(contact_);
    contact_.uid = normalize_text(record_.uid);
    contact_.is_favourite = record_.is_starred;
    contact_.call_score = record_.call_score;
    contact_.revision_time = record_.revision_time;
    return std::move(contact_);
}

void ContactBuilder::add_names() {
    for (auto* parts : {&record_.name_parts, &record_.phonetic_parts}) {
        for (std::string& part : *parts) check_length(part = normalize_text(part), "name");
    }
    std::string name = normalize_text(record_.name);
    check_length(name, "name");
    const std::string joined = join_name_parts(record_.name_parts);
    const std::string phonetic = join_phonetic_parts(record_, name.empty() ? joined : name);
    if (!joined.empty()) contact_.name_parts = record_.name_parts;
    // Blank parts record that the phonetic names are a company's.
    const bool has_only_company_reading =
        trim(record_.phonetic).empty() &&
        std::ranges::contains(record_.other_names, label::kPhonetic, &Contact::Name::label);
    if (!phonetic.empty() || has_only_company_reading)
        contact_.phonetic_parts = record_.phonetic_parts;

    // With a display name such as "Mum", the joined parts become a second name.
    const bool contains_parts =
        !name.empty() && to_ascii_lower(name).contains(to_ascii_lower(record_.name_parts[0])) &&
        to_ascii_lower(name).contains(to_ascii_lower(record_.name_parts[1]));
    std::vector<Contact::Name> names = {{name, std::string(label::kName)},
                                        {contains_parts ? "" : joined, std::string(label::kName)}};
    names.append_range(record_.other_names);
    for (const std::string& text : {phonetic, record_.phonetic})
        names.push_back({text, std::string(label::kPhonetic)});

    std::set<std::string> added_texts;
    for (Contact::Name& candidate : names) {
        candidate.text = normalize_text(candidate.text);
        if (!check_length(candidate.text, "name")) continue;
        if (added_texts.insert(candidate.text).second) {
            contact_.names.push_back(std::move(candidate));
        } else if (Contact::Name& first = contact_.names[0];
                   first.text == candidate.text && first.label == label::kName &&
                   (candidate.label == label::kCompany || joined.empty())) {
            first.label = candidate.label;  // FN repeats ORG, or stands in for a missing N.
        }
    }
    limit_count(contact_.names, "names");
}

void ContactBuilder::add_numbers() {
    std::vector<std::pair<int, Contact::Number>> ranked_numbers;
    for (Contact::Number& field : record_.numbers) {
        field.text = normalize_text(field.text);
        if (!check_length(field.text, "number")) continue;
        check_length(field.label, "label");
        if (record_.is_backup) {
            ranked_numbers.emplace_back(0, std::move(field));
            continue;
        }
        for (Contact::Number& number : split_number_field(field, region_)) {
            const int rank = get_dialing_rank(number);
            if (number.label.starts_with(kPreferredPrefix))
                number.label.erase(0, kPreferredPrefix.size());
            ranked_numbers.emplace_back(rank, std::move(number));
        }
    }
    std::ranges::stable_sort(ranked_numbers, {}, [](const auto& entry) { return entry.first; });

    // The label is part of the key, since one number can be both a phone and a fax.
    std::set<std::pair<std::string, std::string>> added_keys;
    for (auto& [rank, number] : ranked_numbers) {
        number.text = normalize_text(number.text);
        number.label = normalize_text(number.label);
        check_length(number.label, "label");  // A comment may have lengthened it.
        if (is_scientific_notation(number.text)) {
            report_omission(number.text,
                            "a spreadsheet has rounded it; format the column as text and enter it "
                            "again");
        } else if (!number.text.empty() && added_keys.emplace(number.text, number.label).second) {
            contact_.numbers.push_back(std::move(number));
        }
    }
    limit_count(contact_.numbers, "numbers");
    for (const Contact::Number& number : contact_.numbers) {
        if (extract_digits(number.text).empty())
            diagnostics_.push_back(
                {record_.line, "the number '" + number.text + "' has no digits"});
        if (is_malformed_number(number.text))
            diagnostics_.push_back(
                {record_.line,
                 "kept '" + number.text + "' as written, but it is not one phone number"});
    }
}

/// Reports and clears `text` if it is longer than kMaxFieldBytes. Returns whether text remains.
bool ContactBuilder::check_length(std::string& text, std::string_view field_name) {
    if (text.size() > kMaxFieldBytes) {
        report_omission(format_text("a {}", field_name),
                        format_text("it is longer than 1,000 bytes ({})", text.size()));
        text.clear();
    }
    return !text.empty();
}

void ContactBuilder::report_omission(std::string_view field, std::string_view cause) {
    const std::string owner = contact_.names.empty() ? "" : " of '" + contact_.names[0].text + "'";
    diagnostics_.push_back({record_.line, format_text("omitted {}{}: {}", field, owner, cause)});
    contact_.is_incomplete = true;
}

}  // namespace

bool has_starred_group(std::string_view groups) {
    std::string list = to_ascii_lower(groups);
    std::ranges::replace_if(list, [](char byte) { return byte == ';' || byte == ':'; }, ',');
    return std::ranges::any_of(std::views::split(list, ','), [](const auto& range) {
        const std::string_view group = trim(std::string_view(range));
        return group == "starred" || group == "* starred" || group == "starred in android";
    });
}

void AddressBook::add(RawRecord record) {
    RawRecord identity;
    identity.line = record.line;
    identity.email = record.email;
    ContactRecord contact = ContactBuilder(std::move(record), *this).build();
    if (contact.names.empty() && contact.numbers.empty()) {
        skip(identity, "it has no name or number");
    } else {
        contacts.push_back(std::move(contact));
    }
}

void AddressBook::skip(const RawRecord& record, std::string_view cause) {
    std::string name = normalize_text(record.name);
    if (name.empty()) name = normalize_text(join_name_parts(record.name_parts));
    if (name.empty()) name = normalize_text(record.email);
    diagnostics.push_back(
        {record.line,
         format_text("skipped {}: {}", name.empty() ? "a record" : "'" + name + "'", cause)});
    ++skipped_count;
}

}  // namespace ninekey
