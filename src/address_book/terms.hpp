// Splits a CSV column's title, or a number's label, into the terms of data/csv-headers.txt.
// Thread-safe.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ninekey {

/// A bit set of the constants in `term`.
using TermKinds = std::uint64_t;

namespace term {
enum : TermKinds {
    kGiven = 1ULL << 0,
    kFamily = 1ULL << 1,
    kMiddle = 1ULL << 2,
    kPrefix = 1ULL << 3,
    kSuffix = 1ULL << 4,
    kName = 1ULL << 5,  ///< the full name, or the part that no other column has
    kFullName = 1ULL << 6,
    kNickname = 1ULL << 7,
    kPhonetic = 1ULL << 8,
    kGroups = 1ULL << 9,
    kEmail = 1ULL << 10,
    kLabel = 1ULL << 11,
    kCountryCode = 1ULL << 12,
    kAreaCode = 1ULL << 13,
    kPhone = 1ULL << 14,
    kNumber = 1ULL << 15,     ///< not necessarily a phone number
    kOwner = 1ULL << 16,      ///< the contact itself, as in "Customer Name"
    kFiller = 1ULL << 17,     ///< has no meaning, so a Title never has it
    kUnrelated = 1ULL << 18,  ///< neither a name nor a phone number, such as an ID or a city
    kTotal = 1ULL << 19,      ///< starts a summary row
    // The names of the remaining kinds are the words of a number's label, in this order.
    kAssistant = 1ULL << 20,
    kEmergency = 1ULL << 21,
    kCompany = 1ULL << 22,
    kHome = 1ULL << 23,
    kWork = 1ULL << 24,
    kCar = 1ULL << 25,
    kOther = 1ULL << 26,
    kMain = 1ULL << 27,
    kPrimary = 1ULL << 28,
    kCallback = 1ULL << 29,
    kMobile = 1ULL << 30,
    kFax = 1ULL << 31,
    kPager = 1ULL << 32,
    kTelex = 1ULL << 33,
    kIsdn = 1ULL << 34,
    kTty = 1ULL << 35,
    kExtension = 1ULL << 36,
    kAnyDevice = kPhone | kMobile | kFax | kPager | kTelex | kIsdn | kTty,
    kAnyQualifier = (kExtension << 1) - kAssistant
};
}  // namespace term

struct Title {
    [[nodiscard]] bool has_any(TermKinds mask) const { return (kinds & mask) != 0; }
    /// Whether it has terms, all of them in `mask`, and no unknown word.
    [[nodiscard]] bool has_only(TermKinds mask) const {
        return kinds != 0 && (kinds & ~mask) == 0 && unknown_words.empty();
    }
    /// The label of the column's numbers: its unknown words, then its qualifiers in English.
    [[nodiscard]] std::string make_label() const;

    TermKinds kinds = 0;
    std::string unknown_words;  ///< in lower case, space-separated
    std::string ordinal;        ///< the "2" of "Phone 2 - Value"
};

/// A text of over 200 bytes has no terms. Throws TextError unless `text` is UTF-8.
[[nodiscard]] Title parse_title(std::string_view text);

/// The kinds of the terms in a number's label, memoized because labels repeat.
[[nodiscard]] TermKinds classify_label(const std::string& label);

}  // namespace ninekey
