// Derives a layout from the standard keypad, for a language that has no layout file.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/layout.hpp"

namespace ninekey {

class LetterCounts {
public:
    /// Throws TextError unless `text` is UTF-8.
    void add(std::string_view text);

    /// The layout has the most frequent script's alphabet, and as many of its other letters as fit.
    [[nodiscard]] Layout build_layout() const;

private:
    std::vector<std::uint64_t> counts_ = std::vector<std::uint64_t>(0x2000);
};

}  // namespace ninekey
