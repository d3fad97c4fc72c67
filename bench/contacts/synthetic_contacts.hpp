// Synthetic address books and queries.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "ninekey/contact.hpp"

namespace ninekey {

struct Person {
    std::string first;
    std::string last;
    std::string number;  ///< ten digits
};

/// Returns real names with a skewed distribution, and numbers from a few hundred area codes.
[[nodiscard]] std::vector<Person> generate_people(std::size_t count);

/// Adds three alternative forms of the number, and a call if `index` is a multiple of 10.
[[nodiscard]] Contact create_contact(const Person& person, std::size_t index);

/// Returns every prefix of the keys of random names, numbers and last four digits. One search in
/// ten is for a person who is not in `people`.
[[nodiscard]] std::vector<std::string> generate_queries(const std::vector<Person>& people);

}  // namespace ninekey
