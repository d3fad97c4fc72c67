#include "engine/user_sync.hpp"

#include <unistd.h>

#include <csignal>
#include <utility>

#include "core/user/user_history.hpp"
#include "platform/diagnostics.hpp"
#include "storage/change_log.hpp"

namespace ninekey {
namespace {

using namespace std::chrono_literals;

/// Changes within this time of the first share its transaction.
constexpr auto kWriteDelay = 100ms;
/// Short, so that the worker notices a request to stop.
constexpr auto kWorkerLockTimeout = 100ms;
constexpr auto kRetryDelay = 2s;
constexpr auto kReadTimeout = 250ms;
/// While keys arrive, how often the store is checked for what other processes have learned.
constexpr auto kPollInterval = 1s;
/// Keys from a program can come faster than a `stat` returns. No command finishes this fast.
constexpr auto kCheckInterval = 200us;

/// Retries `access` while the store is locked, up to kDefaultLockTimeout. Returns the error
/// message, or an empty string.
template <class Access>
std::string run_until_unlocked(const std::stop_token& stop, Access access) {
    const auto deadline = std::chrono::steady_clock::now() + kDefaultLockTimeout;
    for (;;) {
        try {
            access();
            return {};
        } catch (const Database::Busy& error) {
            if (stop.stop_requested() || std::chrono::steady_clock::now() > deadline)
                return error.what();
        } catch (const std::exception& error) {
            return error.what();
        }
    }
}

}  // namespace

UserSync::UserSync(const std::filesystem::path& directory, Packs packs, UserModel model)
    : directory_(directory),
      model_(model),
      store_(directory, model.memory().words().alphabets()),
      contact_vocabulary_(packs, model) {
    model_.memory().seed_writers(
        static_cast<std::uint32_t>(Clock::now().time_since_epoch().count()) ^
        static_cast<std::uint32_t>(getpid()) << 16);
    model_.report_to(this);
}

UserSync::~UserSync() {
    model_.report_to(nullptr);
    try {
        if (worker_.joinable()) flush();
    } catch (const std::exception& error) {
        print_diagnostic(error.what());
    }
}

void UserSync::wait_for_writers() const {
    wait_for_pending_writes(directory_);
}

void UserSync::load() {
    revision_ = read_revision(directory_);
    model_.report_to(nullptr);
    store_.read(model_, contact_vocabulary_);
    known_names_hash_ = contact_vocabulary_.get_hash();
    model_.report_to(this);
    last_request_ = Clock::now();
    is_loaded_ = true;
}

void UserSync::start(bool will_learn) {
    try {
        if (will_learn) create_private_directory(directory_);  // for PendingWriteLock
    } catch (const std::system_error&) {
        // The first write reports it.
    }
    if (!std::exchange(is_loaded_, true)) {
        revision_ = read_revision(directory_);
        request_read(Clock::now());
        awaited_read_ = requested_read_;
        read_deadline_ = last_request_ + kReadTimeout;
    }
    // The thread inherits the mask, so that signals keep going to the front end's thread.
    sigset_t all_signals;
    sigset_t caller_mask;
    sigfillset(&all_signals);
    pthread_sigmask(SIG_SETMASK, &all_signals, &caller_mask);
    worker_ = std::jthread([this](const std::stop_token& stop) { run_worker(stop); });
    pthread_sigmask(SIG_SETMASK, &caller_mask, nullptr);
}

void UserSync::receive(const Change& change) {
    const std::scoped_lock lock(mutex_);
    if (unstored_.empty() && worker_.joinable()) {
        pending_write_.emplace(directory_);
        condition_.notify_all();
    }
    append_change(unstored_, change);
}

void UserSync::request_read(Clock::time_point now) {
    ++requested_read_;
    last_request_ = now;
    condition_.notify_all();
}

void UserSync::refresh() {
    const Clock::time_point now = Clock::now();
    if (now - last_check_ < kCheckInterval) return;
    last_check_ = now;
    const std::int64_t revision = read_revision(directory_);

    std::unique_lock lock(mutex_);
    if (std::exchange(revision_, revision) != revision) {
        request_read(now);
        awaited_read_ = requested_read_;
        read_deadline_ = now + kReadTimeout;
    } else if (now - last_request_ > kPollInterval) {
        request_read(now);
    }
    condition_.wait_until(lock, read_deadline_, [&] { return completed_read_ >= awaited_read_; });
    if (update_) adopt_update();
    if (const auto name_words = std::exchange(name_words_update_, std::nullopt))
        contact_vocabulary_.assign(*name_words);
}

void UserSync::adopt_update() {
    const Update update = std::exchange(update_, std::nullopt).value();
    model_.report_to(nullptr);
    // The changes must have the same effect as in the store, which knows no contact names.
    UserHistory& user = model_.memory();
    const ContactNames* const contact_names = user.get_contact_names();
    user.set_contact_names(nullptr);
    (void)model_.load(std::as_bytes(std::span(update.snapshot)));  // an equal model saved it
    replay_changes(update.changes, model_);
    replay_changes(unstored_, model_);
    user.set_contact_names(contact_names);
    model_.report_to(this);
}

bool UserSync::has_unstored_changes() const {
    const std::scoped_lock lock(mutex_);
    return !unstored_.empty();
}

std::string UserSync::get_error() const {
    const std::scoped_lock lock(mutex_);
    return error_;
}

void UserSync::flush() {
    worker_ = {};
    if (!unstored_.empty()) write_store(kDefaultLockTimeout);
}

void UserSync::run_worker(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    const auto needs_read = [&] { return completed_read_ != requested_read_; };
    Clock::time_point retry_time;
    while (!stop.stop_requested()) {
        condition_.wait(lock, stop, [&] { return needs_read() || !unstored_.empty(); });
        if (needs_read()) {
            serve_read(lock, stop);
        } else if (Clock::now() < retry_time) {
            condition_.wait_until(lock, stop, retry_time, needs_read);
        } else if (!stop.stop_requested()) {
            const Clock::time_point write_time = Clock::now() + kWriteDelay;
            while (condition_.wait_until(lock, stop, write_time, needs_read) &&
                   Clock::now() < write_time && !stop.stop_requested())
                serve_read(lock, stop);
            if (stop.stop_requested()) return;
            lock.unlock();
            const std::string error =
                run_until_unlocked(stop, [&] { write_store(kWorkerLockTimeout); });
            lock.lock();
            error_ = error;
            if (!error.empty()) retry_time = Clock::now() + kRetryDelay;
        }
    }
}

void UserSync::serve_read(std::unique_lock<std::mutex>& lock, const std::stop_token& stop) {
    const std::uint64_t request = requested_read_;
    std::optional<std::string> snapshot;
    std::optional<std::string> name_words;
    lock.unlock();
    // The snapshot is read last, since a retry would find the store unchanged.
    const std::string error = run_until_unlocked(stop, [&] {
        name_words = store_.read_name_words(kWorkerLockTimeout);
        snapshot = store_.read_if_changed(kWorkerLockTimeout);
    });
    lock.lock();
    if (name_words) {
        const std::uint64_t hash = ContactVocabulary::hash_lines(*name_words);
        if (std::exchange(known_names_hash_, hash) != hash)
            name_words_update_ = std::move(name_words);
    }
    if (snapshot) update_ = {std::move(*snapshot), {}};
    // A read that succeeds says nothing about a write that failed.
    if (!error.empty() || unstored_.empty()) error_ = error;
    completed_read_ = request;
    condition_.notify_all();
}

void UserSync::write_store(std::chrono::milliseconds lock_timeout) {
    std::unique_lock lock(mutex_);
    const std::string changes = unstored_;
    lock.unlock();
    store_.write(changes, lock_timeout);
    if (has_command(changes)) advance_revision(directory_);
    lock.lock();
    unstored_.erase(0, changes.size());
    if (unstored_.empty()) pending_write_.reset();
    if (update_) update_->changes += changes;
}

}  // namespace ninekey
