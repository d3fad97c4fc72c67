// Groups content lines into cards, and decodes the properties that a contact uses.
#include "address_book/vcard.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "address_book/content_lines.hpp"
#include "address_book/vcard_record.hpp"
#include "base/ascii.hpp"
#include "formatting/format_text.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

/// Bounds the memory of one card, before its fields are limited to kMaxFieldCount.
constexpr std::size_t kMaxPropertyCount = 50'000;

/// A TYPE as a value to decode. Samsung puts a label's own parameters inside it, as in
/// `X-CUSTOM(CHARSET=UTF-8,ENCODING=QUOTED-PRINTABLE,=47=79=6D)`.
ContentLine parse_type(std::string_view type) {
    constexpr std::string_view kPrefix = "x-custom(";
    const bool is_custom =
        to_ascii_lower(type.substr(0, kPrefix.size())) == kPrefix && type.ends_with(')');
    if (is_custom) type = type.substr(kPrefix.size(), type.size() - kPrefix.size() - 1);
    ContentLine embedded;
    while (is_custom && type.contains(',')) {
        const std::string field = to_ascii_lower(type.substr(0, type.find(',')));
        if (!field.starts_with("charset=") && !field.starts_with("encoding=")) break;
        const std::size_t offset = field.find('=');
        embedded.parameters.push_back({field.substr(0, offset), field.substr(offset + 1)});
        type.remove_prefix(field.size() + 1);
    }
    embedded.value = type;
    return embedded;
}

class VcardReader {
public:
    VcardReader(VcardEncoding encoding, AddressBook& address_book)
        : encoding_(std::move(encoding)), address_book_(address_book) {}

    void read_cards(std::string_view bytes);

private:
    struct OpenCard {
        VcardRecordBuilder builder;
        bool is_agent;
        std::size_t property_count = 0;
    };

    void end_card();
    void read_property(ContentLine property);
    void decode_types(ContentLine& property);
    std::expected<std::string, std::string> decode_value(const ContentLine& property);
    void report_omission(const ContentLine& property, std::string_view cause);

    VcardEncoding encoding_;
    AddressBook& address_book_;
    std::vector<OpenCard> open_cards_;  // vCard 2.1 nests cards.
    std::map<std::string, std::optional<Decoder>> decoders_by_name_;
};

void VcardReader::read_cards(std::string_view bytes) {
    ContentLineReader reader(bytes);
    bool follows_agent = false;
    bool follows_used_property = false;
    while (std::optional<ContentLine> line = reader.read_line()) {
        const bool is_agent = line->name == "agent" && trim(line->value).empty();
        const PropertyRole role = get_property_role(*line);
        if (line->is_delimiter("begin")) {
            open_cards_.push_back({VcardRecordBuilder(line->line_number), follows_agent});
        } else if (open_cards_.empty()) {
            const bool is_truncated_begin =
                !line->name.empty() &&
                kBeginDelimiter.starts_with(
                    line->name + (line->has_colon ? ':' + to_ascii_lower(line->value) : ""));
            if (is_truncated_begin || (line->has_colon && role == PropertyRole::kContent))
                throw ImportError(line->line_number,
                                  "expected BEGIN:VCARD; is the file truncated?");
        } else if (line->is_delimiter("end")) {
            end_card();
        } else if (!line->has_colon) {
            // After an unused property such as NOTE, the line is more of that property's text.
            if (role == PropertyRole::kUnused && !follows_used_property) continue;
            open_cards_.back().builder.mark_incomplete();
            address_book_.diagnostics.push_back(
                {line->line_number, "omitted this line: expected NAME:value, with a colon"});
        } else if (role != PropertyRole::kUnused) {
            read_property(std::move(*line));
        }
        follows_agent = is_agent;
        follows_used_property = role == PropertyRole::kContent;
    }
    if (!open_cards_.empty()) {
        throw ImportError(open_cards_.back().builder.get_line_number(),
                          "this card has no END:VCARD; is the file truncated?");
    }
}

void VcardReader::end_card() {
    OpenCard card = std::move(open_cards_.back());
    open_cards_.pop_back();
    const bool is_group = card.builder.is_group();
    RawRecord record = std::move(card.builder).build();
    if (is_group) {
        address_book_.skip(record, "it is a group (KIND:group), not a contact");
    } else if (card.is_agent) {
        address_book_.skip(record, "it is the AGENT of another card");
    } else {
        address_book_.add(std::move(record));
    }
}

void VcardReader::read_property(ContentLine property) {
    if (++open_cards_.back().property_count > kMaxPropertyCount)
        throw ImportError(property.line_number,
                          "this card has over 50,000 names, numbers and labels");
    const bool is_content = get_property_role(property) == PropertyRole::kContent;
    auto text = decode_value(property);
    if (!text) {
        if (is_content) report_omission(property, text.error());
        return;
    }
    // Each number of its group gets a copy.
    if (property.name == "x-ablabel" && text->size() > 2 * kMaxFieldBytes)
        return report_omission(property, "it is longer than 1,000 bytes");
    property.value = std::move(*text);
    if (property.name.ends_with("tel")) decode_types(property);
    open_cards_.back().builder.add_property(property);
}

void VcardReader::decode_types(ContentLine& property) {
    const ContentLine::Parameter charset{
        "charset", std::string(property.get_parameter("charset").substr(0, 64))};
    for (auto& [name, value] : property.parameters) {
        if (name != "type") continue;
        ContentLine type = parse_type(value);
        type.line_number = property.line_number;
        type.name = "tel label";
        type.parameters.push_back(charset);
        const auto text = decode_value(type);
        if (!text) report_omission(type, text.error());
        value = text.value_or("");
    }
}

/// The value as UTF-8, or why it cannot be decoded. Throws ImportError if a name, number or label
/// is not UTF-8 and nothing declares its encoding, since the whole file then needs --encoding.
std::expected<std::string, std::string> VcardReader::decode_value(const ContentLine& property) {
    const std::optional<std::string> bytes = property.decode_transfer_encoding();
    if (!bytes) return std::unexpected("it is not valid base64");
    std::string name(property.get_parameter("charset"));
    if (name.empty()) name = encoding_.default_name;
    if (encoding_.is_unicode && property.get_transfer_encoding().empty()) name = "UTF-8";
    const bool is_declared = !name.empty();
    if (!is_declared) name = "UTF-8";
    if (!std::ranges::all_of(name, [](char byte) { return byte >= ' ' && byte <= '~'; }))
        return std::unexpected("its CHARSET is not ASCII");

    const auto [entry, is_new] = decoders_by_name_.try_emplace(name);
    std::optional<Decoder>& decoder = entry->second;
    if (is_new) decoder = Decoder::open(name);
    if (!decoder) return std::unexpected(format_text("CHARSET={:.64} is unknown", name));
    if (auto text = decoder->decode(*bytes)) return std::move(*text);
    if (!is_declared && get_property_role(property) != PropertyRole::kMetadata)
        throw ImportError(property.line_number, kEncodingRequiredMessage);
    return std::unexpected(format_text("it is not valid {:.64}", name));
}

void VcardReader::report_omission(const ContentLine& property, std::string_view cause) {
    const std::string name = to_ascii_upper(property.name);
    open_cards_.back().builder.mark_incomplete();
    address_book_.diagnostics.push_back(
        {property.line_number, format_text("omitted this {}: {}", name, cause)});
}

}  // namespace

bool has_vcard_delimiter(std::string_view bytes) {
    constexpr std::size_t kMaxPreambleBytes = 4096;
    ContentLineReader reader(trim(bytes).substr(0, kMaxPreambleBytes));
    while (const std::optional<ContentLine> line = reader.read_line()) {
        if (line->is_delimiter("begin")) return true;
    }
    return false;
}

void read_vcards(std::string_view bytes, VcardEncoding encoding, AddressBook& address_book) {
    VcardReader(std::move(encoding), address_book).read_cards(bytes);
}

}  // namespace ninekey
