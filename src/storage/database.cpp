#include "storage/database.hpp"

#include <utility>

#include "storage/erasing_vfs.hpp"

namespace ninekey {

Database::Database(std::string path, std::chrono::milliseconds lock_timeout)
    : path_(std::move(path)) {
    sqlite3* handle = nullptr;
    const int status = sqlite3_open_v2(
        path_.c_str(), &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, get_erasing_vfs());
    handle_.reset(handle);
    check_status(status);
    set_lock_timeout(lock_timeout);
    // EXTRA also syncs the directory once the journal is unlinked.
    execute("PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY; PRAGMA synchronous = EXTRA");
}

void Database::set_lock_timeout(std::chrono::milliseconds lock_timeout) {
    check_status(sqlite3_busy_timeout(handle_.get(), static_cast<int>(lock_timeout.count())));
}

void Database::execute(const std::string& sql) {
    check_status(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

std::int64_t Database::query_integer(std::string_view sql) {
    Statement query(*this, sql);
    return query.step() ? query.get_integer(0) : 0;
}

void Database::throw_corrupt(const std::string& cause) const {
    throw std::runtime_error(path_ + ": the store is corrupt (" + cause +
                             ") and was not modified; restore it from a backup, or rename it to "
                             "start with an empty store");
}

void Database::check_status(int status) const {
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
    const std::string cause = sqlite3_errstr(status);
    // The SQL is constant, so SQLITE_ERROR means that the schema is not the expected one.
    if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR)
        throw_corrupt(cause);
    if (status == SQLITE_BUSY)
        throw Busy(path_ + ": timed out waiting for another process to unlock the store");
    throw std::runtime_error(path_ + ": " + cause);
}

Database::Statement::Statement(Database& database, std::string_view sql) : database_(database) {
    sqlite3_stmt* handle = nullptr;
    database.check_status(sqlite3_prepare_v2(database.handle_.get(), sql.data(),
                                             static_cast<int>(sql.size()), &handle, nullptr));
    handle_.reset(handle);
}

Database::Statement& Database::Statement::bind(std::int64_t number) {
    database_.check_status(sqlite3_bind_int64(handle_.get(), ++bound_count_, number));
    return *this;
}

Database::Statement& Database::Statement::bind(std::string_view bytes) {
    database_.check_status(sqlite3_bind_blob64(handle_.get(), ++bound_count_, bytes.data(),
                                               bytes.size(), SQLITE_STATIC));
    return *this;
}

Database::Statement& Database::Statement::reset() {
    sqlite3_reset(handle_.get());
    bound_count_ = 0;
    return *this;
}

bool Database::Statement::step() {
    const int status = sqlite3_step(handle_.get());
    database_.check_status(status);
    return status == SQLITE_ROW;
}

std::int64_t Database::Statement::get_integer(int column) const {
    return sqlite3_column_int64(handle_.get(), column);
}

std::string_view Database::Statement::get_bytes(int column) const {
    const auto* data = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

Database::Transaction::~Transaction() {
    if (sqlite3_get_autocommit(database_.handle_.get()) == 0) {
        sqlite3_exec(database_.handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    }
}

}  // namespace ninekey
