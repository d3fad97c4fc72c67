// RAII wrappers for the SQLite calls that the store uses.
#pragma once

#include <sqlite3.h>

#include <chrono>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace ninekey {

inline constexpr std::chrono::milliseconds kDefaultLockTimeout = std::chrono::seconds(20);

/// Calls throw std::runtime_error with the path and the cause. Use from one thread at a time.
class Database {
public:
    /// Another process holds the lock.
    struct Busy : std::runtime_error {
        using std::runtime_error::runtime_error;
    };

    class Statement {
    public:
        Statement(Database& database, std::string_view sql);

        /// Resets the statement and the parameter index.
        Statement& reset();

        /// Each binds the next parameter. Bytes are not copied, and must outlive the last step.
        Statement& bind(std::int64_t number);
        Statement& bind(std::string_view bytes);

        /// Returns false if there are no more rows.
        bool step();

        [[nodiscard]] std::int64_t get_integer(int column) const;
        /// Valid until the next step.
        [[nodiscard]] std::string_view get_bytes(int column) const;

    private:
        Database& database_;
        std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_ = {nullptr, sqlite3_finalize};
        int bound_count_ = 0;
    };

    /// Rolls back unless it is committed.
    class Transaction {
    public:
        Transaction(Database& database, const char* begin_sql) : database_(database) {
            database.execute(begin_sql);
        }
        Transaction(const Transaction&) = delete;
        Transaction& operator=(const Transaction&) = delete;
        ~Transaction();

        void commit() { database_.execute("COMMIT"); }

    private:
        Database& database_;
    };

    /// The file must exist. Each call waits up to `lock_timeout` for other processes, and then
    /// throws Busy. A commit survives a power failure, and leaves deleted data in neither file nor
    /// journal.
    Database(std::string path, std::chrono::milliseconds lock_timeout);

    [[nodiscard]] const std::string& path() const { return path_; }

    void set_lock_timeout(std::chrono::milliseconds lock_timeout);

    void execute(const std::string& sql);

    /// Returns the first column of the first row, or 0.
    [[nodiscard]] std::int64_t query_integer(std::string_view sql);

    [[noreturn]] void throw_corrupt(const std::string& cause) const;

private:
    void check_status(int status) const;

    std::string path_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_ = {nullptr, sqlite3_close};
};

}  // namespace ninekey
