// Measures the accuracy of packs by simulating error-free typing of a text.
#pragma once

#include <cstddef>
#include <string_view>

#include "ninekey/pack.hpp"

namespace ninekey {

struct Evaluation {
    std::size_t word_count = 0;
    std::size_t error_count = 0;           ///< not the first candidate after their last key
    std::size_t sentence_error_count = 0;  ///< still wrong at the end of their clause
    std::size_t character_count = 0;
    std::size_t press_count = 0;
};

/// `text` has one message per line, typed by one user with an initially empty model. Throws
/// TextError unless it is UTF-8. docs/accuracy.md has the method.
[[nodiscard]] Evaluation evaluate(Packs packs, std::string_view text);

}  // namespace ninekey
