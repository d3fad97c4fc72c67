#include "core/conversion/utf16.hpp"

#include <algorithm>
#include <array>

#include "base/bytes.hpp"
#include "base/utf8.hpp"
#include "core/model/printable_text.hpp"

namespace ninekey::conversion {

std::u16string_view to_utf16(std::string_view text, std::span<char16_t> buffer) {
    std::size_t size = 0;
    while (!text.empty()) {
        const char32_t character = utf8::consume(text);
        if (size + (character > 0xFFFF ? 2 : 1) > buffer.size()) break;
        if (character > 0xFFFF) buffer[size++] = static_cast<char16_t>(0xD7C0 + (character >> 10));
        buffer[size++] =
            static_cast<char16_t>(character > 0xFFFF ? 0xDC00 | (character & 0x3FF) : character);
    }
    return {buffer.data(), size};
}

std::string_view to_utf8(std::u16string_view text, std::span<char> buffer) {
    std::size_t size = 0;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const char16_t unit = text[index];
        std::array<char, 4> bytes{};
        std::string_view encoded = make_string_view(bytes.data(), utf8::encode(unit, bytes.data()));
        if (unit >> 10 == 0xD800 >> 10 && index + 1 < text.size()) {
            char32_t character = (unit - 0xD7C0U) << 10 | (text[++index] & 0x3FFU);
            for (std::size_t offset = 3; offset > 0; --offset, character >>= 6)
                bytes[offset] = static_cast<char>(0x80 | (character & 0x3F));
            bytes[0] = static_cast<char>(0xF0 | character);
            encoded = {bytes.data(), bytes.size()};
        } else if ((unit < 0x3000 || unit >= 0xD800) && !is_printable_text(encoded)) {
            encoded = "?";
        }
        if (size + encoded.size() > buffer.size()) break;
        for (const char byte : encoded) buffer[size++] = byte;
    }
    return {buffer.data(), size};
}

}  // namespace ninekey::conversion
