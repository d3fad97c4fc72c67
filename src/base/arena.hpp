#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace ninekey {

/// A bump allocator over memory that the caller owns. Nothing is freed or destroyed. Callers sum
/// `get_size` in advance, so exhausting the memory is a bug and aborts. Not thread-safe.
class Arena {
public:
    explicit Arena(std::span<std::byte> memory)
        : next_(memory.data()), remaining_bytes_(memory.size()) {}

    template <class T>
    static constexpr std::size_t get_size(std::size_t count = 1) {
        return count * sizeof(T) + alignof(T);
    }

    /// The items are uninitialized, so unused pages are never faulted in.
    template <class T>
    std::span<T> allocate(std::size_t count) {
        static_assert(std::is_trivially_destructible_v<T>);
        if (std::align(alignof(T), count * sizeof(T), next_, remaining_bytes_) == nullptr)
            std::abort();
        T* first = static_cast<T*>(next_);
        next_ = first + count;
        remaining_bytes_ -= count * sizeof(T);
        return {first, count};
    }

    template <class T, class... Arguments>
    T* make(Arguments&&... arguments) {
        void* address = allocate<T>(1).data();
        return ::new (address) T(std::forward<Arguments>(arguments)...);
    }

private:
    void* next_;
    std::size_t remaining_bytes_;
};

}  // namespace ninekey
