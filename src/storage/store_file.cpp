#include "storage/store_file.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <span>
#include <system_error>
#include <utility>

#include "base/heap_buffer.hpp"
#include "formatting/format_text.hpp"

namespace ninekey {
namespace {

namespace fs = std::filesystem;

constexpr const char* kStoreFileName = "user.db";
constexpr std::int64_t kApplicationId = 0x394B4559;  // "9KEY"
constexpr auto kMaxStoreVersion = std::to_underlying(StoreVersion::kEntries);
constexpr const char* kSchemaSql = R"(
CREATE TABLE learning (id INTEGER PRIMARY KEY, is_snapshot INTEGER, checksum INTEGER, bytes BLOB);
CREATE TABLE contacts (id INTEGER PRIMARY KEY, checksum INTEGER, json BLOB);
CREATE TABLE settings (name BLOB PRIMARY KEY, value BLOB) WITHOUT ROWID;
)";

/// Returns false for an empty file.
bool has_tables(Database& database) {
    const std::int64_t application_id = database.query_integer("PRAGMA application_id");
    if (application_id == 0 && database.query_integer("SELECT count(*) FROM sqlite_schema") == 0) {
        // SQLite treats a file of one byte as empty.
        if (fs::file_size(database.path()) == 1)
            database.throw_corrupt("the file is truncated to 1 byte");
        return false;
    }
    if (application_id != kApplicationId)
        database.throw_corrupt(
            format_text("application_id is {:#x}, expected {:#x}", application_id, kApplicationId));
    if (const std::int64_t version = database.query_integer("PRAGMA user_version");
        version > kMaxStoreVersion) {
        throw std::runtime_error(format_text(
            "{}: store version {} is newer than the supported version {}; upgrade Ninekey",
            database.path(), version, kMaxStoreVersion));
    }
    return true;
}

/// The modes are private from creation. SQLite gives the journal the mode of the database.
void create_file(const fs::path& path) {
    create_private_directory(path.parent_path());

    // mknod opens nothing; closing a descriptor would drop SQLite's locks on the file.
    if (mknod(path.c_str(), S_IFREG | S_IRUSR | S_IWUSR, 0) != 0 && errno != EEXIST) {
        throw std::system_error(errno, std::generic_category(), path);
    }
}

/// A copy or a restore may have made the store accessible to other users.
void make_store_private(const fs::path& directory) {
    remove_shared_permissions(directory);
    remove_shared_permissions(directory / kStoreFileName);
}

/// Uses SQLite's VFS, since a plain `close` would drop this process's locks on the file.
bool read_file_prefix(const fs::path& path, std::span<std::uint8_t> bytes) {
    sqlite3_vfs* const vfs = sqlite3_vfs_find(nullptr);
    const std::unique_ptr<const char, void (*)(const char*)> name(
        sqlite3_create_filename(path.c_str(), "", "", 0, nullptr), sqlite3_free_filename);
    if (vfs == nullptr || !name) return false;
    const HeapBuffer memory(static_cast<std::size_t>(vfs->szOsFile));
    auto* const file = reinterpret_cast<sqlite3_file*>(memory.bytes().data());
    if (vfs->xOpen(vfs, name.get(), file, SQLITE_OPEN_MAIN_DB | SQLITE_OPEN_READONLY, nullptr) !=
        SQLITE_OK)
        return false;
    const int status = file->pMethods->xRead(file, bytes.data(), static_cast<int>(bytes.size()), 0);
    file->pMethods->xClose(file);
    return status == SQLITE_OK;
}

}  // namespace

std::optional<StoreStamp> read_store_stamp(const fs::path& directory) {
    make_store_private(directory);
    const fs::path path = directory / kStoreFileName;
    StoreStamp stamp{};
    struct stat status{};
    // With a write-ahead log, which only another program enables, a commit leaves the file as it
    // is.
    constexpr std::size_t kWriteVersionOffset = 18;
    if (stat(path.c_str(), &status) != 0 || !read_file_prefix(path, stamp.header) ||
        stamp.header[kWriteVersionOffset] != 1)
        return std::nullopt;
    stamp.size = status.st_size;
    stamp.modification_time = {status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    return stamp;
}

std::unique_ptr<Database> open_store(const fs::path& directory,
                                     std::chrono::milliseconds lock_timeout) {
    if (!fs::exists(directory / kStoreFileName)) return nullptr;
    make_store_private(directory);
    auto database = std::make_unique<Database>(directory / kStoreFileName, lock_timeout);
    database->execute("BEGIN");
    const bool is_initialized = has_tables(*database);
    database->execute("COMMIT");
    return is_initialized ? std::move(database) : nullptr;
}

std::unique_ptr<Database> create_store(const fs::path& directory,
                                       std::chrono::milliseconds lock_timeout) {
    if (auto database = open_store(directory, lock_timeout)) return database;
    create_file(directory / kStoreFileName);
    auto database = std::make_unique<Database>(directory / kStoreFileName, lock_timeout);
    Database::Transaction transaction(*database, "BEGIN IMMEDIATE");
    if (!has_tables(*database)) {
        database->execute("PRAGMA application_id = " + std::to_string(kApplicationId) + ';' +
                          kSchemaSql);
        upgrade_store(*database, StoreVersion::kWriters);
    }
    transaction.commit();
    return database;
}

bool upgrade_store(Database& database, StoreVersion version) {
    const auto number = std::to_underlying(version);
    if (database.query_integer("PRAGMA user_version") >= number) return false;
    database.execute("PRAGMA user_version = " + std::to_string(number));
    return true;
}

}  // namespace ninekey
