#include <utf8proc.h>

#include <array>
#include <cstring>
#include <utility>

#include "base/utf8.hpp"
#include "core/text/unicode.hpp"

namespace ninekey::unicode {

char32_t fold_case(char32_t character) {
    return static_cast<char32_t>(
        utf8proc_tolower(utf8proc_toupper(static_cast<utf8proc_int32_t>(character))));
}

char32_t get_base_letter(char32_t character) {
    std::array<utf8proc_int32_t, 4> code_points{};
    utf8proc_decompose_char(static_cast<utf8proc_int32_t>(character), code_points.data(),
                            code_points.size(), UTF8PROC_DECOMPOSE, nullptr);
    return static_cast<char32_t>(code_points[0]);
}

std::string_view compose(std::string_view text, std::span<char> buffer) {
    constexpr auto kOptions = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    // A text of 255 bytes decomposes to at most 1.5 code points a byte, and a terminator follows.
    std::array<utf8proc_int32_t, 384> code_points;
    const utf8proc_ssize_t count =
        utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                           code_points.data(), std::ssize(code_points), kOptions);
    if (count < 0 || count >= std::ssize(code_points)) return text;
    const auto size =
        static_cast<std::size_t>(utf8proc_reencode(code_points.data(), count, kOptions));
    if (size > buffer.size()) return text;
    std::memcpy(buffer.data(), code_points.data(), size);
    return {buffer.data(), size};
}

std::size_t measure_grapheme(std::string_view text) {
    const auto consume = [](std::string_view& remaining) {
        return static_cast<utf8proc_int32_t>(utf8::consume(remaining));
    };
    std::string_view rest = text;
    utf8proc_int32_t previous = consume(rest);
    utf8proc_int32_t state = 0;
    for (std::string_view ahead = rest; !ahead.empty(); rest = ahead) {
        const utf8proc_int32_t next = consume(ahead);
        if (utf8proc_grapheme_break_stateful(std::exchange(previous, next), next, &state)) break;
    }
    return text.size() - rest.size();
}

}  // namespace ninekey::unicode
