#pragma once

#include <cstdint>

namespace ninekey {

/// How a pack's keys build the reading that is converted. The values are part of the file format.
enum class InputMethod : std::uint8_t { kNone, kPinyin, kKana, kHangul };

}  // namespace ninekey
