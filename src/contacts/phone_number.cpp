#include "contacts/phone_number.hpp"

#include <algorithm>

#include "unicode/strings.hpp"

namespace ninekey {

char32_t normalize_digit(char32_t character) {
    if (character < 0x80) return character;
    if (character >= U'！' && character <= U'～') return character - U'！' + U'!';
    // Unicode encodes each script's digits contiguously, from 0 to 9.
    char32_t digit_count = 0;
    while (get_category(character - digit_count) == Category::kDigit) ++digit_count;
    return digit_count == 0 ? character : U'0' + (digit_count - 1) % 10;
}

std::string normalize_digits(std::string_view text) {
    std::string normalized;
    while (!text.empty()) {
        const char* begin = text.data();
        if (const char32_t character = normalize_digit(consume_character(text)); character < 0x80) {
            normalized += static_cast<char>(character);
        } else {
            normalized.append(begin, text.data());
        }
    }
    return normalized;
}

char get_dial_key(char32_t character, bool is_first_key) {
    const char32_t key = normalize_digit(character);
    const bool is_key = (key >= '0' && key <= '9') || (key == '+' && is_first_key);
    return is_key ? static_cast<char>(key) : '\0';
}

std::string extract_digits(std::string_view text) {
    std::string digits;
    while (!text.empty()) {
        if (const char key = get_dial_key(consume_character(text), digits.empty())) digits += key;
    }
    return digits;
}

bool is_formatted_number(std::string_view text) {
    return !extract_digits(text).empty() &&
           normalize_digits(text).find_first_not_of("0123456789+-()./ *#") == std::string::npos;
}

std::string get_written_digits(const Contact::Number& number) {
    const std::string digits = extract_digits(number.text);
    return digits.empty() ? number.text : digits;
}

std::string get_number_identity(const Contact::Number& number) {
    if (number.forms.empty()) return get_written_digits(number);
    // The extension is whatever follows the last digits of the E.164 form.
    constexpr std::size_t kSuffixSize = 5;
    const std::string& e164 = number.forms[0];
    const std::string suffix = e164.substr(e164.size() - std::min(e164.size(), kSuffixSize));
    const std::string digits = extract_digits(number.text);
    const std::size_t offset = digits.rfind(suffix);
    return e164 + (offset == std::string::npos ? "" : digits.substr(offset + suffix.size()));
}

bool is_same_number(const Contact::Number& number, std::string_view text) {
    if (!is_formatted_number(text)) return number.text == text;
    const std::string digits = extract_digits(text);
    return extract_digits(number.text) == digits ||
           std::find(number.forms.begin(), number.forms.end(), digits) != number.forms.end();
}

}  // namespace ninekey
