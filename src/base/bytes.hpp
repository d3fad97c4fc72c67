#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace ninekey {

static_assert(std::endian::native == std::endian::little);

/// Reads a value from memory of any alignment.
template <class T>
[[nodiscard]] inline T load(const void* source) {
    T value;
    std::memcpy(static_cast<void*>(&value), source, sizeof value);
    return value;
}

/// Replaces string_view's iterator-pair constructor, which Emscripten 3.1 lacks.
[[nodiscard]] constexpr std::string_view make_string_view(const char* begin, const char* end) {
    return {begin, static_cast<std::size_t>(end - begin)};
}

/// Hints that `base + offset` will be read soon. The address need not be valid.
inline void prefetch(const void* base, std::size_t offset) {
    const auto address = reinterpret_cast<std::uintptr_t>(base) + offset;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave an array.
    __builtin_prefetch(reinterpret_cast<const void*>(address));
}

}  // namespace ninekey
