// The SQLite file that holds all of a user's data. Its calls throw std::runtime_error with the
// path and the cause.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "platform/files.hpp"
#include "storage/database.hpp"

namespace ninekey {

/// Identifies one state of the store's file.
struct StoreStamp {
    /// The start of SQLite's header, in which each commit increments a counter.
    std::array<std::uint8_t, 96> header;
    // These reveal a write that bypasses SQLite.
    std::int64_t size;
    std::array<std::int64_t, 2> modification_time;  ///< seconds and nanoseconds

    bool operator==(const StoreStamp&) const = default;
};

/// Takes no lock. Returns `nullopt` if the file cannot be read.
[[nodiscard]] std::optional<StoreStamp> read_store_stamp(const std::filesystem::path& directory);

/// Returns null if nothing has been stored yet. Creates nothing.
[[nodiscard]] std::unique_ptr<Database> open_store(
    const std::filesystem::path& directory,
    std::chrono::milliseconds lock_timeout = kDefaultLockTimeout);

/// Opens the store. If it does not exist, creates it with mode 0600.
[[nodiscard]] std::unique_ptr<Database> create_store(
    const std::filesystem::path& directory,
    std::chrono::milliseconds lock_timeout = kDefaultLockTimeout);

/// Named for the data that needs the version. A store keeps the lowest that it can, since earlier
/// releases reject a higher one.
enum class StoreVersion : std::uint8_t { kWriters = 2, kEntries = 3 };

/// Within a write transaction, raises the store's version to at least `version`. Returns true if it
/// changed.
bool upgrade_store(Database& database, StoreVersion version);

}  // namespace ninekey
