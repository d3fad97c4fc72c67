#pragma once

#include <cstdint>

namespace ninekey {

/// Tokens of the language model that are not words. A pack numbers them after its words.
enum class SpecialToken : std::uint32_t { kStart, kNumber, kSymbol, kUnknown, kName, kCount };

}  // namespace ninekey
