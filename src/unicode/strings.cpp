#include "unicode/strings.hpp"

#include <algorithm>
#include <string>

#include "ninekey/text_error.hpp"

namespace ninekey {

void check_size(std::string_view text) {
    if (text.size() > kMaxTextBytes) {
        throw TextError(text.data(), "the text is longer than 1 GiB: it has " +
                                         std::to_string(text.size()) + " bytes");
    }
}

void check_utf8(std::string_view text) {
    while (!text.empty()) consume_character(text);
}

void check_text(std::string_view text) {
    while (!text.empty()) {
        if (text.front() >= ' ' && text.front() < '\x7F') {
            text.remove_prefix(1);
            continue;
        }
        const char* position = text.data();
        const char32_t character = consume_character(text);
        if (!is_control(character)) continue;
        if (character == '\r') {
            if (text.empty() || text.front() == '\n' || text.front() == '\r') continue;
            throw TextError(position, "a carriage return inside a line; end lines with LF or CRLF");
        }
        if (character != '\n' && character != '\t') {
            throw TextError(position, "a control character (code " + std::to_string(character) +
                                          "); the file must be plain UTF-8 text");
        }
    }
}

void check_query(std::string_view query) {
    const auto* non_digit = std::find_if_not(query.begin(), query.end(), is_digit);
    if (query.empty() || non_digit != query.end()) {
        throw TextError(non_digit, "a query must be digits only");
    }
}

}  // namespace ninekey
