#include "storage/user_store.hpp"

#include "core/pack/pack_header.hpp"
#include "core/user/user_history.hpp"
#include "hosted/owned_user_model.hpp"
#include "storage/change_log.hpp"
#include "storage/contact_store.hpp"
#include "storage/model_cache.hpp"

namespace ninekey {
namespace {

/// Above either limit, the journal is compacted into the snapshot, which bounds the load time.
constexpr std::int64_t kMaxJournalBytes = 8192;
constexpr std::int64_t kMaxJournalRows = 100;
/// Below both limits, a load takes less time than an image adds to a write.
constexpr std::int64_t kMinCachedBytes = 32'768;
constexpr std::int64_t kMinCachedContactCount = 200;

constexpr std::uint64_t kNoRowsHash = 0;

std::int64_t compute_row_checksum(bool is_snapshot, std::string_view bytes) {
    return static_cast<std::int64_t>(compute_checksum(std::as_bytes(std::span(bytes))) +
                                     (is_snapshot ? 1 : 0));
}

/// Hashes the checksums of all rows, which identify the content without reading it.
std::uint64_t hash_rows(Database& database) {
    std::string checksums;
    for (Database::Statement rows(database, "SELECT checksum FROM learning ORDER BY id");
         rows.step();)
        (checksums += rows.get_bytes(0)) += ' ';
    return checksums.empty() ? kNoRowsHash : compute_checksum(std::as_bytes(std::span(checksums)));
}

/// Verifies each row's checksum, and calls `visit(is_snapshot, bytes)`.
template <class Visit>
void for_each_row(Database& database, Visit visit) {
    Database::Statement rows(database,
                             "SELECT is_snapshot, bytes, checksum FROM learning ORDER BY id");
    while (rows.step()) {
        const bool is_snapshot = rows.get_integer(0) != 0;
        const std::string_view bytes = rows.get_bytes(1);
        if (compute_row_checksum(is_snapshot, bytes) != rows.get_integer(2))
            database.throw_corrupt("checksum mismatch in table learning");
        visit(is_snapshot, bytes);
    }
}

void load_row(const Database& database, bool is_snapshot, std::string_view bytes, UserModel model) {
    const bool is_valid =
        is_snapshot ? model.load(std::as_bytes(std::span(bytes))) : replay_changes(bytes, model);
    if (!is_valid) database.throw_corrupt("malformed row in table learning");
}

void load_rows(Database& database, UserModel model) {
    for_each_row(database, [&](bool is_snapshot, std::string_view bytes) {
        load_row(database, is_snapshot, bytes, model);
    });
}

void append_row(Database& database, bool is_snapshot, std::string_view bytes) {
    Database::Statement(database,
                        "INSERT INTO learning (is_snapshot, checksum, bytes) VALUES (?, ?, ?)")
        .bind(is_snapshot ? 1 : 0)
        .bind(compute_row_checksum(is_snapshot, bytes))
        .bind(bytes)
        .step();
}

bool needs_compaction(Database& database, std::string_view changes) {
    const std::int64_t journal_bytes =
        database.query_integer("SELECT sum(length(bytes)) FROM learning WHERE NOT is_snapshot");
    return journal_bytes + std::ssize(changes) > kMaxJournalBytes ||
           database.query_integer("SELECT count(*) FROM learning") >= kMaxJournalRows ||
           has_removal(changes);
}

bool needs_cache(Database& database) {
    return database.query_integer("SELECT sum(length(bytes)) FROM learning") >= kMinCachedBytes ||
           database.query_integer("SELECT max(id) FROM contacts") >= kMinCachedContactCount;
}

}  // namespace

UserStore::UserStore(std::filesystem::path directory, const Alphabets& alphabets)
    : directory_(std::move(directory)),
      layouts_(alphabets.get_layouts().begin(), alphabets.get_layouts().end()) {}

void UserStore::read(UserModel model, ContactVocabulary& names) {
    if (read_cache(model, names)) return;
    read_database(model, kDefaultLockTimeout);
    names.assign(read_name_words(kDefaultLockTimeout));
}

bool UserStore::read_cache(UserModel model, ContactVocabulary& names) {
    ModelCache cache(directory_);
    if (!cache.read(model, names)) return false;
    known_hash_ = cache.get_header()->rows_hash;
    return true;
}

void UserStore::read_database(UserModel model, std::chrono::milliseconds lock_timeout) {
    known_hash_.reset();
    const auto database = open_store(directory_, lock_timeout);
    if (!database) {
        known_hash_ = kNoRowsHash;
        return;
    }
    const Database::Transaction transaction(*database, "BEGIN");
    load_rows(*database, model);
    known_hash_ = hash_rows(*database);
}

std::optional<std::string> UserStore::read_if_changed(std::chrono::milliseconds lock_timeout) {
    if (known_hash_) {
        const auto database = open_store(directory_, lock_timeout);
        if (known_hash_ == (database ? hash_rows(*database) : kNoRowsHash)) return std::nullopt;
    }
    const OwnedUserModel stored_model(Alphabets(layouts_), choose_page_size(directory_));
    ContactVocabulary names({}, stored_model.model());
    if (!read_cache(stored_model.model(), names)) read_database(stored_model.model(), lock_timeout);
    return save_snapshot(stored_model.model());
}

std::string UserStore::read_name_words(std::chrono::milliseconds lock_timeout) const {
    return ContactStore(directory_, ContactStore::Access::kRead, lock_timeout).read_name_words();
}

void UserStore::write(std::string_view changes, std::chrono::milliseconds lock_timeout) {
    const auto database = create_store(directory_, lock_timeout);
    Database::Transaction transaction(*database, "BEGIN IMMEDIATE");
    const std::uint64_t old_hash = hash_rows(*database);

    // The caller's model lacks what other processes have stored.
    const OwnedUserModel stored_model(Alphabets(layouts_), choose_page_size(directory_));
    const UserModel model = stored_model.model();
    ContactVocabulary names({}, model);
    ModelCache cache(directory_);
    const ImageHeader* const header = cache.get_header();
    const bool is_cached = header != nullptr && header->rows_hash == old_hash &&
                           header->has_alphabets(Alphabets(layouts_)) && cache.read(model, names);
    // The rows are verified in either case, so that a corrupt store is never written to.
    if (is_cached) {
        for_each_row(*database, [](bool /*is_snapshot*/, std::string_view /*bytes*/) {});
    } else {
        load_rows(*database, model);
    }
    model.memory().set_contact_names(nullptr);  // A journal is applied without them.
    replay_changes(changes, model);

    const bool is_old_version = upgrade_store(
        *database, has_entry(changes) ? StoreVersion::kEntries : StoreVersion::kWriters);
    const bool should_compact = is_old_version || needs_compaction(*database, changes);
    const std::string snapshot = should_compact ? save_snapshot(model) : "";
    if (should_compact) database->execute("DELETE FROM learning");
    append_row(*database, should_compact, should_compact ? snapshot : changes);
    const std::uint64_t new_hash = hash_rows(*database);
    const bool should_cache = needs_cache(*database);
    cache.prepare_commit(*database, has_removal(changes) || !should_cache);
    transaction.commit();
    known_hash_ = known_hash_ == old_hash ? std::optional(new_hash) : std::nullopt;

    if (!should_cache) return;
    cache.write(*database, new_hash, model, names, [&] {
        // Removed words remain in the model's memory until it is loaded again.
        if (should_compact) load_row(*database, true, snapshot, model);
        if (!is_cached) names.assign(read_name_words(lock_timeout));
    });
}

}  // namespace ninekey
