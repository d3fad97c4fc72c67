// Keeps a user model on disk, in SQLite.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/alphabets.hpp"
#include "ninekey/user_model.hpp"
#include "storage/contact_vocabulary.hpp"
#include "storage/store_file.hpp"

namespace ninekey {

/// The store is a snapshot and a journal of later changes. Processes only append changes,
/// so none overwrites another's learning. Each call reopens the file, as it may have been
/// replaced. Use an object from one thread at a time.
///
/// Its calls throw std::runtime_error with the path and the cause, and then have changed nothing:
/// Database::Busy if another process holds the lock for longer than `lock_timeout`.
class UserStore {
public:
    /// Copies the layouts. Nothing is created until there is something to store.
    UserStore(std::filesystem::path directory, const Alphabets& alphabets);

    /// Loads the store into `model` and `names`, which must be empty and have the same alphabets.
    /// Writes nothing.
    void read(UserModel model, ContactVocabulary& names);

    /// Returns the store in the format of `UserModel::save`, or `nullopt` if only this object has
    /// written to it since its last read.
    [[nodiscard]] std::optional<std::string> read_if_changed(
        std::chrono::milliseconds lock_timeout);

    /// As ContactStore::read_name_words.
    [[nodiscard]] std::string read_name_words(std::chrono::milliseconds lock_timeout) const;

    /// Stores a change log durably, in one transaction, and updates the ModelCache.
    void write(std::string_view changes, std::chrono::milliseconds lock_timeout);

private:
    bool read_cache(UserModel model, ContactVocabulary& names);
    void read_database(UserModel model, std::chrono::milliseconds lock_timeout);

    std::filesystem::path directory_;
    std::vector<Layout> layouts_;
    std::optional<std::uint64_t> known_hash_;  // nullopt once another process's change is missed
};

}  // namespace ninekey
