#include "unicode/properties.hpp"

#include <utf8proc.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <new>

#include "base/ascii.hpp"
#include "base/utf8.hpp"
#include "ninekey/text_error.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

/// Out of line, so that decoding a valid character needs no stack frame.
[[noreturn, gnu::noinline]] void throw_invalid_utf8(std::string_view text) {
    throw TextError(text.data(), "these bytes are not UTF-8; save the file as UTF-8");
}

std::string map_text(std::string_view text, unsigned options) {
    check_utf8(text);
    utf8proc_uint8_t* bytes = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                     &bytes, static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
    if (size < 0) throw std::bad_alloc();
    return {bytes, bytes + size};
}

}  // namespace

Category get_category(char32_t character) {
    const utf8proc_category_t category =
        utf8proc_category(static_cast<utf8proc_int32_t>(character));
    if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO)
        return Category::kLetter;
    if (category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME)
        return Category::kMark;
    if (category == UTF8PROC_CATEGORY_ZS) return Category::kSpace;
    return category == UTF8PROC_CATEGORY_ND ? Category::kDigit : Category::kOther;
}

char32_t to_lower(char32_t character) {
    return static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(character)));
}

char32_t to_upper(char32_t character) {
    return static_cast<char32_t>(utf8proc_toupper(static_cast<utf8proc_int32_t>(character)));
}

char32_t get_base_character(char32_t character) {
    std::array<utf8proc_int32_t, 4> code_points{};
    utf8proc_decompose_char(static_cast<utf8proc_int32_t>(character), code_points.data(),
                            code_points.size(), UTF8PROC_DECOMPOSE, nullptr);
    return static_cast<char32_t>(code_points[0]);
}

char32_t compose_pair(char32_t base, char32_t mark) {
    std::array pair = {static_cast<utf8proc_int32_t>(base), static_cast<utf8proc_int32_t>(mark)};
    utf8proc_normalize_utf32(pair.data(), pair.size(), UTF8PROC_COMPOSE);
    return static_cast<char32_t>(pair[0]);
}

char32_t consume_character(std::string_view& text) {
    if (const std::optional<char32_t> character = utf8::try_consume(text)) return *character;
    throw_invalid_utf8(text);
}

std::string normalize_nfc(std::string_view text) {
    if (is_ascii(text)) return std::string(text);
    return map_text(text, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
}

std::string fold_case(std::string_view text) {
    if (is_ascii(text)) return to_ascii_lower(text);
    return map_text(text, UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
}

std::string fold_text(std::string_view text) {
    return map_text(text,
                    UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK);
}

std::string to_lower_case(std::string_view text) {
    std::string lower;
    while (!text.empty()) {
        std::array<utf8proc_uint8_t, 4> bytes{};
        const auto character = static_cast<utf8proc_int32_t>(to_lower(consume_character(text)));
        lower.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(character, bytes.data()));
    }
    return lower;
}

}  // namespace ninekey
