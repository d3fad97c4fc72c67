// Baseline methods of contact search. Each returns the indexes of the top 20 contacts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "synthetic_contacts.hpp"

namespace ninekey {

inline constexpr std::size_t kResultCount = 20;

struct Searcher {
    /// Writes up to kResultCount indexes to the span, and returns their count.
    std::function<std::size_t(const std::string& digits, std::span<std::uint32_t>)> find;
    std::size_t bytes;
};

/// These three implement the substring rule: order by the match's offset in its field, and then by
/// contact index.
Searcher create_memmem_searcher(const std::vector<Person>& people);
Searcher create_suffix_array_searcher(const std::vector<Person>& people);
Searcher create_trigram_searcher(const std::vector<Person>& people);

/// Android's method, with one row for each searchable form of a contact. It matches prefixes only.
Searcher create_prefix_searcher(const std::vector<Person>& people);

}  // namespace ninekey
