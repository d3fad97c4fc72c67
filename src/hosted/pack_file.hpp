// Reads a pack file into private memory. A mapping of the file would change with it, and would
// raise SIGBUS after a truncation.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "ninekey/pack.hpp"

namespace ninekey {

struct LoadedPack {
    Pack pack;
    std::shared_ptr<const void> storage;  ///< Owns `pack.bytes()`.
};

/// Returns the pack that `load_pack` would, as a view of a whole `file` that is aligned to 8. So a
/// caller that verifies only `parts` cannot use another section. Thread-safe.
[[nodiscard]] Pack view_pack_parts(std::span<const std::byte> file, Pack::Parts parts);

/// Reads at least `parts` from the current offset of `descriptor`, which may be a pipe. The caller
/// must call `pack.verify(parts)`, which also detects a write to the file during this call. Returns
/// `nullopt` with errno set if a read fails, and throws std::bad_alloc. Thread-safe.
[[nodiscard]] std::optional<LoadedPack> load_pack(int descriptor, Pack::Parts parts);

}  // namespace ninekey
