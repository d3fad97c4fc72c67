// Synchronizes a user model with its store. Engine documents the public calls.
#pragma once

#include <chrono>
#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>

#include "storage/contact_vocabulary.hpp"
#include "storage/store_signals.hpp"
#include "storage/user_store.hpp"

namespace ninekey {

/// Only the caller's thread touches the model, and only the worker touches the store while it runs.
/// The two exchange change logs, snapshots and the words of the contacts' names.
class UserSync final : private ChangeSink {
public:
    /// `model` must be created with `packs`. It and their bytes must outlive this object.
    UserSync(const std::filesystem::path& directory, Packs packs, UserModel model);
    UserSync(const UserSync&) = delete;
    UserSync& operator=(const UserSync&) = delete;
    ~UserSync();

    void wait_for_writers() const;
    void load();
    void start(bool will_learn);
    void refresh();
    [[nodiscard]] bool has_unstored_changes() const;
    [[nodiscard]] std::string get_error() const;
    void flush();

private:
    using Clock = std::chrono::steady_clock;

    /// The store as the worker read it, and what the worker has written since.
    struct Update {
        std::string snapshot;
        std::string changes;
    };

    void receive(const Change& change) override;
    void request_read(Clock::time_point now);
    void adopt_update();

    void run_worker(const std::stop_token& stop);
    void serve_read(std::unique_lock<std::mutex>& lock, const std::stop_token& stop);
    void write_store(std::chrono::milliseconds lock_timeout);

    std::filesystem::path directory_;
    UserModel model_;
    UserStore store_;
    std::uint64_t known_names_hash_ = 0;  // belongs to the thread that uses `store_`

    // The caller's thread only.
    ContactVocabulary contact_vocabulary_;
    bool is_loaded_ = false;
    std::int64_t revision_ = 0;
    Clock::time_point last_check_;
    Clock::time_point last_request_;
    Clock::time_point read_deadline_;  // until which `refresh` waits for `awaited_read_`
    std::uint64_t awaited_read_ = 0;

    mutable std::mutex mutex_;
    std::condition_variable_any condition_;
    std::string unstored_;                           // a change log
    std::optional<PendingWriteLock> pending_write_;  // while the worker has `unstored_` to write
    std::optional<Update> update_;
    std::optional<std::string> name_words_update_;
    std::uint64_t requested_read_ = 0;
    std::uint64_t completed_read_ = 0;
    std::string error_;

    std::jthread worker_;
};

}  // namespace ninekey
