#include "address_book/encodings.hpp"

#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace ninekey {
namespace {

/// Declared encodings, and the supersets that Windows and phones write under those names.
constexpr auto kSupersets = std::to_array<std::pair<const char*, const char*>>({
    {"ISO-8859-1", "windows-1252"},
    {"ISO-8859-8", "windows-1255"},
    {"ISO-8859-9", "windows-1254"},
    {"TIS-620", "windows-874"},
    {"GB2312", "GB18030"},
    {"Shift_JIS", "windows-31j"},
    {"EUC-KR", "windows-949"},
    {"KS_C_5601-1987", "windows-949"},
});

/// The same for all aliases of an encoding; empty if ICU has no such alias.
std::string_view get_canonical_name(const char* alias) {
    UErrorCode status = U_ZERO_ERROR;
    const char* name = ucnv_getAlias(alias, 0, &status);
    return name != nullptr ? name : "";
}

std::int32_t clamp_to_int32(std::size_t size) {
    return static_cast<std::int32_t>(std::min<std::size_t>(size, INT32_MAX));
}

}  // namespace

std::optional<Decoder> Decoder::open(const std::string& name) {
    const std::string_view canonical_name = get_canonical_name(name.c_str());
    if (canonical_name.empty()) return std::nullopt;
    const auto superset = std::ranges::find(kSupersets, canonical_name, [](const auto& entry) {
        return get_canonical_name(entry.first);
    });
    UErrorCode status = U_ZERO_ERROR;
    Decoder decoder(
        ucnv_open(superset != kSupersets.end() ? superset->second : name.c_str(), &status));
    ucnv_setToUCallBack(decoder.converter_.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr,
                        nullptr, &status);
    if (U_FAILURE(status) != 0) return std::nullopt;
    return decoder;
}

std::expected<std::string, std::size_t> Decoder::decode(std::string_view bytes) {
    UErrorCode status = U_ZERO_ERROR;
    std::u16string units;
    units.resize_and_overwrite(2 * bytes.size(), [&](char16_t* buffer, std::size_t capacity) {
        const std::int32_t unit_count =
            ucnv_toUChars(converter_.getAlias(), buffer, clamp_to_int32(capacity), bytes.data(),
                          clamp_to_int32(bytes.size()), &status);
        return std::min(static_cast<std::size_t>(unit_count), capacity);
    });
    // Undecoded ISO 2022 is valid ASCII, so only its escape sequence makes it an error.
    const std::u16string_view valid = std::u16string_view(units).substr(0, units.find(u"\x1B$"));
    if (U_FAILURE(status) != 0 || valid.size() != units.size())
        return std::unexpected(static_cast<std::size_t>(std::ranges::count(valid, u'\n')) + 1);
    std::string text;
    icu::UnicodeString(0, units.data(), clamp_to_int32(units.size())).toUTF8String(text);
    return text;
}

std::string consume_byte_order_mark(std::string_view& bytes) {
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t length = 0;
    const char* name =
        ucnv_detectUnicodeSignature(bytes.data(), clamp_to_int32(bytes.size()), &length, &status);
    bytes.remove_prefix(static_cast<std::size_t>(length));
    return name != nullptr ? name : "";
}

}  // namespace ninekey
