// Converts text to UTF-8 with ICU. No encoding is ever inferred from the text.
#pragma once

#include <unicode/ucnv.h>

#include <cstddef>
#include <expected>
#include <optional>
#include <string>
#include <string_view>

namespace ninekey {

inline constexpr const char* kEncodingRequiredMessage =
    "the text is not UTF-8; name its encoding, as in --encoding windows-1252";

/// Owns an ICU converter. Use from one thread at a time.
class Decoder {
public:
    /// Returns nullopt if ICU has no encoding called `name`. A legacy name such as GB2312 selects
    /// the superset that exporters write under it.
    [[nodiscard]] static std::optional<Decoder> open(const std::string& name);

    /// `bytes` as UTF-8, or the line number (from 1) of the first invalid sequence.
    [[nodiscard]] std::expected<std::string, std::size_t> decode(std::string_view bytes);

    /// Whether code units are wider than a byte, as in UTF-16.
    [[nodiscard]] bool is_wide() const { return ucnv_getMinCharSize(converter_.getAlias()) > 1; }

private:
    explicit Decoder(UConverter* converter) : converter_(converter) {}

    icu::LocalUConverterPointer converter_;
};

/// Removes the byte order mark from `bytes` and returns the encoding that it declares, or "".
std::string consume_byte_order_mark(std::string_view& bytes);

}  // namespace ninekey
