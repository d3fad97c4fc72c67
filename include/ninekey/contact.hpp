// A contact or an item of any other list, and how dialed digits match it. docs/contacts.md and
// docs/search.md specify the rules. All functions are reentrant.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ninekey/text_error.hpp"

namespace ninekey {

struct Contact {
    struct Name {
        std::string text;
        std::string label = {};  ///< such as "nickname" or "phonetic"; not searched
        /// The romanization: one space-separated field for each code point of `text` in a script
        /// that docs/contacts.md lists as romanized. A field of "-" continues the previous
        /// syllable, and "/" separates alternative readings.
        std::string reading = {};

        bool operator==(const Name&) const = default;
    };

    struct Number {
        std::string text;
        std::string label = {};
        /// Other dialable forms: digits, optionally after '+'. The store keeps the E.164 form
        /// first, which records the number's country.
        std::vector<std::string> forms = {};
        std::uint32_t call_score = 0;  ///< as `Contact::call_score`, for this number alone

        bool operator==(const Number&) const = default;
    };

    /// Raises the contact's rank. A call's weight has a half-life of 30 days.
    /// `number_index`, if it is an index of `numbers`, is the number that was called.
    void record_call(std::int64_t unix_seconds, std::size_t number_index = SIZE_MAX);

    /// The indexes of `numbers`, the most called first; ties keep their order.
    [[nodiscard]] std::vector<std::size_t> rank_numbers() const;

    bool operator==(const Contact&) const = default;

    std::vector<Name> names;
    std::vector<Number> numbers;
    bool is_favourite = false;
    std::uint32_t call_score = 0;  ///< Maintained by `record_call`; needs no periodic decay.
    std::uint32_t weight = 0;      ///< Orders the contacts that have no calls, the greatest first.
};

/// Best first.
enum class MatchKind : std::uint8_t { kWhole, kStart, kNumberStart, kMiddle, kNumberMiddle, kTypo };

enum class Tolerance : std::uint8_t {
    kExact,
    /// From five digits, a name also matches as kTypo if one key is wrong, extra, missing, or
    /// swapped with the next.
    kOneTypo
};

struct Highlight {
    struct Range {
        std::size_t begin;
        std::size_t end;

        bool operator==(const Range&) const = default;
    };

    [[nodiscard]] bool is_number() const {
        return kind == MatchKind::kNumberStart || kind == MatchKind::kNumberMiddle;
    }

    MatchKind kind;
    std::size_t field;          ///< an index of `numbers` if `is_number()`, else of `names`
    std::vector<Range> ranges;  ///< half-open, in code points of that field
};

/// Returns the best match of `digits`, or `nullopt`. Empty `digits` match as kStart, with field 0
/// and no ranges, even without a name. Throws TextError if a text is not UTF-8, or unless `digits`
/// has only digits, optionally after '+'.
[[nodiscard]] std::optional<Highlight> highlight(const Contact& contact, std::string_view digits,
                                                 Tolerance tolerance = Tolerance::kExact);

}  // namespace ninekey
