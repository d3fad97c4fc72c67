#include <cstdlib>

#include "capi/handles.hpp"
#include "ninekey/ninekey.h"

/// Takes ownership of `bytes`, which come from malloc, so that JavaScript can free its
/// handles in any order.
extern "C" ninekey_status ninekey_pack_adopt(void* bytes, size_t size, ninekey_pack** pack) {
    std::shared_ptr<const void> owner(bytes, std::free);
    const ninekey_status status = ninekey_pack_open(bytes, size, pack);
    if (status == NINEKEY_OK) (*pack)->bytes = std::move(owner);
    return status;
}

// src/ reads and writes these structs by offset.
static_assert(sizeof(ninekey_user_limits) == 8 && sizeof(ninekey_session_options) == 20);
static_assert(sizeof(ninekey_result) == 52 && sizeof(ninekey_candidate) == 108);
static_assert(sizeof(ninekey_reading) == 20 && sizeof(ninekey_word) == 16);
static_assert(sizeof(ninekey_contact) == 32 && sizeof(ninekey_match) == 28);
