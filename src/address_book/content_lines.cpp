#include "address_book/content_lines.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <utility>

#include "address_book/address_book.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

std::size_t measure_indentation(std::string_view line) {
    return std::min(line.find_first_not_of(" \t"), line.size());
}

bool starts_with_delimiter(std::string_view line, std::string_view delimiter) {
    return to_ascii_lower(trim(line).substr(0, delimiter.size())) == delimiter;
}

/// Tracks double quotes from one physical line to the next.
class QuoteScanner {
public:
    /// Returns the offset of the first `delimiter` outside double quotes, or npos.
    std::size_t find_unquoted(std::string_view text, char delimiter) {
        for (std::size_t offset = 0; offset < text.size(); ++offset) {
            if (text[offset] == '"') is_quoted_ = !is_quoted_;
            if (text[offset] == delimiter && !is_quoted_) return offset;
        }
        return std::string_view::npos;
    }

private:
    bool is_quoted_ = false;
};

ContentLine::Parameter parse_parameter(std::string_view text) {
    // An "=" after "(" is part of a bare value, as in Samsung's X-CUSTOM(CHARSET=UTF-8,...).
    const std::size_t offset = text.find_first_of("=(");
    if (offset != std::string_view::npos && text[offset] == '=') {
        std::string value(trim(text.substr(offset + 1)));
        std::erase(value, '"');
        return {to_ascii_lower(trim(text.substr(0, offset))), std::move(value)};
    }
    const std::string word = to_ascii_lower(text);
    const bool is_encoding =
        word == "quoted-printable" || word == "base64" || word == "8bit" || word == "7bit";
    return {is_encoding ? "encoding" : "type", std::string(text)};
}

void split_header(std::string_view header, ContentLine& line) {
    const auto next_field = [&] {
        const std::string_view field = header.substr(0, QuoteScanner().find_unquoted(header, ';'));
        header.remove_prefix(std::min(field.size() + 1, header.size()));
        return trim(field);
    };
    std::string_view name = next_field();
    if (!line.has_colon) name = consume_field(name);
    const std::size_t group_size = name.rfind('.') + 1;
    line.group = to_ascii_lower(name.substr(0, group_size));
    line.name = to_ascii_lower(name.substr(group_size));
    while (!header.empty()) {
        if (const std::string_view field = next_field(); !field.empty())
            line.parameters.push_back(parse_parameter(field));
    }
}

/// BEGIN, END and VERSION have fixed values, so an indented line after one is another property.
bool has_complete_fixed_value(const ContentLine& line) {
    if (line.name == "version") return line.value.size() >= std::string_view("3.0").size();
    return (line.name == "begin" || line.name == "end") &&
           line.value.size() >= std::string_view("VCARD").size();
}

std::optional<std::string> decode_base64(std::string_view text) {
    constexpr std::string_view kAlphabet =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::uint32_t bits = 0;
    unsigned bit_count = 0;
    for (const char symbol : text) {
        if (is_whitespace(symbol) || symbol == '=') continue;
        const std::size_t index = kAlphabet.find(symbol);
        if (index == std::string_view::npos) return std::nullopt;
        bits = (bits << 6U) | static_cast<std::uint32_t>(index);
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        bytes += static_cast<char>(bits >> bit_count);
    }
    return bytes;
}

}  // namespace

std::string_view ContentLine::get_parameter(std::string_view parameter_name) const {
    const auto parameter = std::ranges::find(parameters, parameter_name, &Parameter::name);
    return parameter != parameters.end() ? std::string_view(parameter->value) : "";
}

std::string_view ContentLine::get_transfer_encoding() const {
    const std::string encoding = to_ascii_lower(get_parameter("encoding"));
    if (encoding == "quoted-printable") return "quoted-printable";
    return encoding == "base64" || encoding == "b" ? "base64" : "";
}

std::optional<std::string> ContentLine::decode_transfer_encoding() const {
    const std::string_view encoding = get_transfer_encoding();
    if (encoding.empty()) return value;
    return encoding == "base64" ? decode_base64(value) : decode_hex_escapes(value, '=');
}

bool ContentLine::is_delimiter(std::string_view delimiter_name) const {
    return name == delimiter_name && to_ascii_lower(trim(value)) == "vcard";
}

std::string_view ContentLineReader::peek_physical_line() const {
    return get_first_line(remaining_);
}

void ContentLineReader::skip_physical_line() {
    remaining_.remove_prefix(std::min(remaining_.find('\n'), remaining_.size() - 1) + 1);
    ++line_number_;
}

/// Reads the next non-empty line if it is indented further than the content line, which lets a
/// whole card be indented. The result starts with the whitespace character that marks the fold.
std::optional<std::string_view> ContentLineReader::read_continuation() {
    while (!remaining_.empty() && peek_physical_line().empty()) skip_physical_line();
    const std::string_view physical_line = peek_physical_line();
    if (measure_indentation(physical_line) <= indentation_) return std::nullopt;
    if (may_begin_card_ && trim(physical_line).size() == kBeginDelimiter.size() &&
        starts_with_delimiter(physical_line, kBeginDelimiter))
        return std::nullopt;
    skip_physical_line();
    return physical_line.substr(indentation_);
}

/// Unfolds the text before the colon into `header`. Returns the rest of the colon's physical line,
/// or nullopt if there is no colon.
std::optional<std::string_view> ContentLineReader::read_header(std::string_view physical_line,
                                                               std::string& header) {
    for (QuoteScanner scanner;;) {
        const std::size_t colon = scanner.find_unquoted(physical_line, ':');
        header += physical_line.substr(0, colon);
        if (colon != std::string_view::npos) return physical_line.substr(colon + 1);
        // A soft line break inside a quoted-printable parameter.
        if (header.ends_with('=') && trim(peek_physical_line()).starts_with('=')) {
            header.pop_back();
            physical_line = trim(peek_physical_line());
            skip_physical_line();
            continue;
        }
        const auto continuation = read_continuation();
        if (!continuation) return std::nullopt;
        physical_line = continuation->substr(1);
    }
}

void ContentLineReader::unfold_value(ContentLine& line) {
    const std::string_view encoding = line.get_transfer_encoding();
    std::size_t last_line_offset = 0;
    while (!remaining_.empty() && !has_complete_fixed_value(line)) {
        const std::string_view last_line =
            trim_end(std::string_view(line.value).substr(last_line_offset));
        std::string_view next = peek_physical_line();
        if (encoding == "quoted-printable" && last_line.ends_with('=')) {
            line.value.resize(last_line_offset + last_line.size() - 1);
            if (starts_with_delimiter(next, kEndDelimiter)) return;
            skip_physical_line();
            // In vCard 2.1, whitespace between literal words is text. Any other is indentation.
            const bool is_text = is_version_2_ && !trim(next).starts_with('=');
            next.remove_prefix(
                std::min(measure_indentation(next), is_text ? indentation_ : next.size()));
        } else if (encoding == "base64" && !next.empty() && !next.contains(':') &&
                   !next.contains(';')) {
            skip_physical_line();  // Some exporters do not indent base64.
        } else if (const auto continuation = read_continuation()) {
            // vCard 2.1 folds at whitespace that is part of the text; later versions insert it.
            next = continuation->substr(is_version_2_ ? 0 : 1);
        } else {
            return;
        }
        last_line_offset = line.value.size();
        line.value += next;
    }
}

std::optional<ContentLine> ContentLineReader::read_line() {
    // Concatenated files can have a byte order mark, or no line break, between their cards.
    while (true) {
        if (remaining_.starts_with(kByteOrderMark)) remaining_.remove_prefix(kByteOrderMark.size());
        indentation_ = measure_indentation(remaining_);
        remaining_.remove_prefix(indentation_);
        if (remaining_.empty()) return std::nullopt;
        if (!is_whitespace(remaining_.front())) break;
        if (remaining_.front() == '\n') ++line_number_;
        remaining_.remove_prefix(1);
    }
    ContentLine line;
    line.line_number = line_number_;
    std::string_view physical_line = remaining_.substr(0, kEndDelimiter.size());
    if (starts_with_delimiter(physical_line, kEndDelimiter)) {
        remaining_.remove_prefix(physical_line.size());
    } else {
        physical_line = peek_physical_line();
        skip_physical_line();
    }
    std::string header;
    const auto value = read_header(physical_line, header);
    line.has_colon = value.has_value();
    split_header(header, line);
    if (!value) return line;
    line.value = *value;
    unfold_value(line);
    if (line.name == "version") may_begin_card_ = is_version_2_ = trim(line.value).starts_with('2');
    if (line.name == "end") may_begin_card_ = true;
    return line;
}

std::string decode_hex_escapes(std::string_view text, char marker) {
    std::string bytes;
    for (std::size_t offset = 0; offset < text.size(); ++offset) {
        const std::string_view digits = text.substr(offset + 1, 2);
        unsigned char byte = 0;
        const bool is_escape =
            text[offset] == marker &&
            std::from_chars(digits.begin(), digits.end(), byte, 16).ptr - digits.begin() == 2;
        bytes += is_escape ? static_cast<char>(byte) : text[offset];
        if (is_escape) offset += 2;
    }
    return bytes;
}

std::vector<std::string> split_value(std::string_view text, std::optional<char> separator) {
    constexpr std::string_view kEscapable = "\\;,:\"nN";
    std::vector<std::string> components(1);
    for (std::size_t offset = 0; offset < text.size(); ++offset) {
        const char byte = text[offset];
        if (byte == '\\' && offset + 1 < text.size() && kEscapable.contains(text[offset + 1])) {
            const char escaped = text[++offset];
            components.back() += escaped == 'n' || escaped == 'N' ? '\n' : escaped;
        } else if (byte == separator) {
            components.emplace_back();
        } else {
            components.back() += byte;
        }
    }
    return components;
}

}  // namespace ninekey
