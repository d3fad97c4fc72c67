// A vector for arrays of megabytes, where page faults cost more than writing the elements.
#pragma once

#include <cstddef>
#include <new>
#include <utility>
#include <vector>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

namespace ninekey {

inline constexpr std::size_t kHugePageSize = std::size_t{2} << 20;

/// Hints that the range should use huge pages, each of which replaces 512 page faults.
inline void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    madvise(memory, bytes, MADV_HUGEPAGE);
#endif
}

template <class T>
struct HugePageAllocator {
    using value_type = T;

    HugePageAllocator() = default;
    template <class U>
    explicit HugePageAllocator(const HugePageAllocator<U>& /*other*/) {}

    T* allocate(std::size_t count) {
        if (!uses_huge_pages(count)) return static_cast<T*>(::operator new(count * sizeof(T)));
        const std::size_t bytes =
            (count * sizeof(T) + kHugePageSize - 1) / kHugePageSize * kHugePageSize;
        void* memory = ::operator new(bytes, std::align_val_t{kHugePageSize});
        // A last page that is less than three quarters used stays small, to bound the waste.
        prefer_huge_pages(memory,
                          (count * sizeof(T) + kHugePageSize / 4) / kHugePageSize * kHugePageSize);
        return static_cast<T*>(memory);
    }

    void deallocate(T* memory, std::size_t count) {
        if (!uses_huge_pages(count)) return ::operator delete(memory);
        ::operator delete(memory, std::align_val_t{kHugePageSize});
    }

    template <class U>
    void construct(U* address) {
        ::new (static_cast<void*>(address)) U;
    }

    bool operator==(const HugePageAllocator&) const = default;

private:
    static bool uses_huge_pages(std::size_t count) {
        return count * sizeof(T) >= kHugePageSize / 4 * 3;
    }
};

/// Elements are default-initialized, not zeroed, so unused pages are never faulted in.
template <class T>
using HugePageVector = std::vector<T, HugePageAllocator<T>>;

}  // namespace ninekey
