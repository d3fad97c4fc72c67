#pragma once

#include <cstddef>
#include <cstdint>

namespace ninekey {

/// As `compute_checksum`. Defined only on x86-64, and requires a CPU with AVX2.
[[nodiscard]] std::uint64_t compute_checksum_with_avx2(const void* bytes, std::size_t size);

}  // namespace ninekey
