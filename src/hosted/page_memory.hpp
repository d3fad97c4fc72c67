#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>

#include "base/huge_page_vector.hpp"

namespace ninekey {

/// Returns uninitialized memory, which is rounded up to huge pages if `is_large`. Throws
/// std::bad_alloc.
[[nodiscard]] inline std::shared_ptr<std::byte> allocate_pages(std::size_t size, bool is_large) {
    const std::align_val_t alignment{is_large ? kHugePageSize : alignof(std::max_align_t)};
    if (is_large) size = std::max(size, (size + kHugePageSize - 1) / kHugePageSize * kHugePageSize);
    auto* bytes = static_cast<std::byte*>(::operator new(size, alignment));
    if (is_large) prefer_huge_pages(bytes, size);
    return {bytes, [alignment](std::byte* block) { ::operator delete(block, alignment); }};
}

}  // namespace ninekey
