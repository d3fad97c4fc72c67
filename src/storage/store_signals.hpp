// How the processes that share a store signal each other without opening it. These calls are
// thread-safe and never fail: a lost signal only delays a change until the next poll.
#pragma once

#include <cstdint>
#include <filesystem>

#include "platform/descriptor.hpp"

namespace ninekey {

/// Tells running processes that they must read the store before their next word.
void advance_revision(const std::filesystem::path& directory);

/// Differs from its last value after `advance_revision`. Costs one `stat`.
[[nodiscard]] std::int64_t read_revision(const std::filesystem::path& directory);

/// While it exists, tells others that this process has changes that are not stored yet. Does
/// nothing if `directory` does not exist.
class PendingWriteLock {
public:
    explicit PendingWriteLock(const std::filesystem::path& directory);

private:
    Descriptor directory_;
};

/// Returns once no PendingWriteLock exists, or after a timeout of 1 s.
void wait_for_pending_writes(const std::filesystem::path& directory);

}  // namespace ninekey
