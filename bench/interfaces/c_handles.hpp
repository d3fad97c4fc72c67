// Wraps the C interface's handles in unique_ptr, and converts its statuses to exceptions.
#pragma once

#include <ninekey/ninekey.h>

#include <memory>
#include <stdexcept>

namespace ninekey {

template <class Handle>
using UniqueHandle = std::unique_ptr<Handle, void (*)(Handle*)>;

inline void check_status(ninekey_status status) {
    if (status != NINEKEY_OK) throw std::runtime_error(ninekey_status_message(status));
}

template <class Handle>
UniqueHandle<Handle> create_handle(auto create, void (*free)(Handle*), auto... arguments) {
    Handle* handle = nullptr;
    check_status(create(arguments..., &handle));
    return {handle, free};
}

template <class Struct>
Struct create_sized_struct() {
    Struct value{};
    value.size = sizeof value;
    return value;
}

}  // namespace ninekey
