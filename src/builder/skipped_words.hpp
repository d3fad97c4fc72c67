#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ninekey {

/// Counts the words that a layout cannot type, and keeps the first as an example for a warning.
struct SkippedWords {
    void add(std::string_view word) {
        if (count++ == 0) first = word;
    }

    std::size_t count = 0;
    std::string first;
};

}  // namespace ninekey
