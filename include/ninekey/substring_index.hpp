// Finds contacts by the position of the dialed digits in their fields, as `ninekey dialer` does,
// for a contact list that is searched many times.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "ninekey/contact.hpp"

namespace ninekey {

/// The fields are the texts of a contact's names and numbers, on the standard keypad. Immutable, so
/// any thread may read it.
class SubstringIndex {
public:
    /// `contacts` is not retained. Throws TextError if a field is not UTF-8, and std::length_error
    /// unless the contact count times the length of the longest field is below 2^39.
    explicit SubstringIndex(std::span<const Contact> contacts);
    explicit SubstringIndex(std::span<const Contact* const> contacts);
    SubstringIndex(SubstringIndex&& other) noexcept;
    SubstringIndex& operator=(SubstringIndex&& other) noexcept;
    ~SubstringIndex();

    /// Fills `contacts` with the indexes of the best matches, by position and then by index, and
    /// returns how many it wrote. Throws TextError unless `digits` is one or more decimal digits.
    [[nodiscard]] std::size_t find(std::string_view digits,
                                   std::span<std::uint32_t> contacts) const;

    [[nodiscard]] std::size_t bytes_used() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

/// Returns the match of `digits` that SubstringIndex ranks `contact` by, or `nullopt`. Its kind is
/// never kWhole. Throws TextError if a field is not UTF-8.
[[nodiscard]] std::optional<Highlight> highlight_substring(const Contact& contact,
                                                           std::string_view digits);

}  // namespace ninekey
