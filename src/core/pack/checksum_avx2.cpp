// xxHash selects its vector code at compile time, so this file is compiled with -mavx2. It must not
// use an inline function that other files share, since the linker could choose this build of it.
#include "core/pack/checksum_avx2.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace ninekey {

std::uint64_t compute_checksum_with_avx2(const void* bytes, std::size_t size) {
    return XXH3_64bits(bytes, size);
}

}  // namespace ninekey
