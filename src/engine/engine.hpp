// The base of every front end that has a store: the packs, the user model, and the policy for
// reading and writing the store.
#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "engine/pack_discovery.hpp"
#include "engine/user_sync.hpp"
#include "hosted/owned_user_model.hpp"
#include "platform/files.hpp"
#include "storage/model_cache.hpp"

namespace ninekey {

/// A command calls `load`, changes the model, and calls `flush`, which stores all or nothing. An
/// interactive front end calls `start_sync`, and then `refresh` before each event.
///
/// Use the engine, its model and their sessions from one thread at a time. Errors are
/// std::runtime_error with the path and the cause.
class Engine {
public:
    /// Throws unless `parts` of each pack are valid. The model starts empty.
    Engine(const std::vector<std::string>& pack_paths, Pack::Parts parts,
           const std::filesystem::path& directory = get_user_directory())
        : Engine(PackFiles(pack_paths, parts), directory) {}
    explicit Engine(PackFiles files, const std::filesystem::path& directory = get_user_directory())
        : files_(std::move(files)),
          user_(files_.packs(), choose_page_size(directory)),
          sync_(directory, packs(), user()) {}

    [[nodiscard]] Packs packs() const { return files_.packs(); }
    [[nodiscard]] UserModel user() const { return user_.model(); }

    /// As PackFiles::run_and_verify. `flush` does not use the packs.
    void run_and_verify(FunctionRef<void()> use_packs) const { files_.run_and_verify(use_packs); }

    /// Waits up to 1 s for other processes to store their pending changes, so that the next `load`
    /// sees them and they cannot undo a removal.
    void wait_for_writers() const { sync_.wait_for_writers(); }

    /// Reads the model and the contacts' names, before the model is used. Blocks; throws if the
    /// store cannot be read.
    void load() { sync_.load(); }

    /// Starts a thread that reads the store, unless it is loaded, and that writes each change
    /// within 0.1 s. It retries after a failure. Until `flush`, the caller's thread never opens the
    /// store. Unless `will_learn` is false, it creates the store's directory.
    void start_sync(bool will_learn = true) { sync_.start(will_learn); }

    /// Adopts the changes of other processes. Never throws for the store. Only the first call after
    /// `start_sync`, or after a command such as `user block`, waits for the store to be read, for
    /// at most 0.25 s.
    void refresh() { sync_.refresh(); }

    [[nodiscard]] bool has_unstored_changes() const { return sync_.has_unstored_changes(); }

    /// The error of the thread's last access to the store; empty if it succeeded.
    [[nodiscard]] std::string get_error() const { return sync_.get_error(); }

    /// Stops the thread, and stores the remaining changes. Blocks; throws if that fails. If the
    /// thread still runs, the destructor does this, and reports a failure on standard error.
    void flush() { sync_.flush(); }

private:
    PackFiles files_;
    OwnedUserModel user_;
    UserSync sync_;
};

}  // namespace ninekey
