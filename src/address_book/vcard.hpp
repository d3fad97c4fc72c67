// Reads vCard 2.1, 3.0 and 4.0 in linear time. These functions are thread-safe.
#pragma once

#include <string>
#include <string_view>

#include "address_book/address_book.hpp"
#include "address_book/encodings.hpp"

namespace ninekey {

struct VcardEncoding {
    std::string default_name;  ///< for a value with no CHARSET; empty without --encoding
    /// The file is known to be UTF-8, so CHARSET applies only to quoted-printable and base64.
    bool is_unicode = false;
};

/// Whether a BEGIN:VCARD line is near the start of `bytes`.
[[nodiscard]] bool has_vcard_delimiter(std::string_view bytes);

/// Adds contacts and diagnostics to `address_book`. Throws ImportError if the file is truncated or
/// needs --encoding.
void read_vcards(std::string_view bytes, VcardEncoding encoding, AddressBook& address_book);

}  // namespace ninekey
