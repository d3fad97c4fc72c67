// Copies the structs of ninekey.h, whose callers may have been compiled against another version.
// Thread-safe.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "base/bytes.hpp"
#include "capi/errors.hpp"
#include "ninekey/ninekey.h"

namespace ninekey {

/// The size of a struct in the release that introduced it. Later members start at or after that
/// offset, which tests/capi/check_abi.py verifies.
template <class Struct>
inline constexpr std::size_t kMinStructSize = sizeof(Struct);
template <>
inline constexpr std::size_t kMinStructSize<ninekey_result> =
    offsetof(ninekey_result, changed_word);
template <>
inline constexpr std::size_t kMinStructSize<ninekey_candidate> =
    offsetof(ninekey_candidate, keys_consumed);
template <>
inline constexpr std::size_t kMinStructSize<ninekey_session_options> =
    offsetof(ninekey_session_options, text_bytes);
template <>
inline constexpr std::size_t kMinStructSize<ninekey_contact> =
    offsetof(ninekey_contact, call_score);

template <class Struct>
bool is_valid_struct(const Struct* pointer) {
    return pointer != nullptr && load<std::size_t>(pointer) >= kMinStructSize<Struct>;
}

template <class Struct>
ninekey_status reject_struct(const char* message, const Struct* pointer) {
    if (pointer == nullptr) return reject_argument(message, {{"the pointer", nullptr}});
    return reject_argument(message, {{"size", load<std::size_t>(pointer)},
                                     {"the minimum size", kMinStructSize<Struct>}});
}

/// The size of the members that both the caller and the library have. It never splits a member.
template <class Struct>
std::size_t get_shared_size(const Struct* pointer) {
    const std::size_t size = std::min(load<std::size_t>(pointer), sizeof(Struct));
    return size - size % alignof(Struct);
}

/// The members that the caller lacks are 0, as are all if `source` is null.
template <class Struct>
Struct read_struct(const Struct* source) {
    Struct copy{};
    if (source != nullptr) std::memcpy(&copy, source, get_shared_size(source));
    return copy;
}

/// Keeps `destination->size`, and the members that the library lacks.
template <class Struct>
void write_struct(Struct source, Struct* destination) {
    source.size = load<std::size_t>(destination);
    std::memcpy(destination, &source, get_shared_size(destination));
}

}  // namespace ninekey

/// As NINEKEY_REQUIRE_POINTER, and checks the struct's `size`.
#define NINEKEY_REQUIRE_STRUCT(pointer)       \
    if (!::ninekey::is_valid_struct(pointer)) \
    return ::ninekey::reject_struct(#pointer " must point to a struct whose size is set", pointer)
