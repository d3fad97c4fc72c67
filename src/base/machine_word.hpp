// Thumb-1 processors, such as the Cortex-M0, call a library routine for each unaligned load and for
// each 64-bit shift or multiplication.
#pragma once

#include <cstdint>
#include <type_traits>

namespace ninekey {

#if defined(__thumb__) && !defined(__thumb2__)
inline constexpr bool kHasWideLoads = false;
#else
inline constexpr bool kHasWideLoads = true;
#endif

/// The widest integer that is fast to load and to shift.
using MachineWord = std::conditional_t<kHasWideLoads, std::uint64_t, std::uint32_t>;

}  // namespace ninekey
