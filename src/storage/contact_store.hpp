// The user's contacts in the store, and the index file that is derived from them.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>

#include "storage/contact_record.hpp"
#include "storage/index_file.hpp"
#include "storage/store_file.hpp"

namespace ninekey {

class ModelCache;

/// One transaction, which is isolated from other processes and stores nothing until `commit`. Its
/// calls throw std::runtime_error with the path and the cause. Use from one thread at a time.
class ContactStore {
public:
    enum class Access { kRead, kWrite };

    ContactStore(const std::filesystem::path& directory, Access access,
                 std::chrono::milliseconds lock_timeout = kDefaultLockTimeout);
    ~ContactStore();

    /// Visits the contacts in id order.
    void for_each(const std::function<void(ContactId, ContactRecord&&)>& visit);
    [[nodiscard]] std::optional<ContactRecord> load_contact(ContactId id);

    /// The contacts that have one of `uids`. UIDs are not indexed, so this scans the rows.
    [[nodiscard]] std::set<ContactId> find_by_uids(const std::set<std::string, std::less<>>& uids);

    /// As SignatureIndex::find, before any change.
    [[nodiscard]] std::vector<ContactIndex::Found> find_keys(std::string_view keys,
                                                             std::size_t limit, std::size_t offset);

    /// The words of the names of at most 2,000 contacts, one per line: first those of favorite and
    /// called contacts, and then those of the newest. It does not verify the rows, so a
    /// corrupt contact does not prevent typing.
    [[nodiscard]] std::string read_name_words();

    /// Whether some contacts may have the readings and forms of an earlier release.
    [[nodiscard]] bool needs_migration();

    /// Returns an empty string if `name` was never set.
    [[nodiscard]] std::string get_setting(std::string_view name);

    /// The following require kWrite. If `id` is `nullopt`, `put` adds a contact. It returns the id.
    void put_setting(std::string_view name, std::string_view value);
    ContactId put(std::optional<ContactId> id, const ContactRecord& record);
    void remove(ContactId id);
    void mark_migrated();
    /// Notifies running programs. On return, no file holds the keys of a removed or replaced name
    /// or number.
    void commit();

private:
    [[nodiscard]] ContactRecord parse_row(const Database::Statement& row) const;
    [[nodiscard]] std::int64_t count_contacts(std::int64_t max_count);
    [[nodiscard]] std::vector<IndexRecord> read_overlay();
    void write_overlay(const IndexRecord& record);
    void build_index();
    bool open_index();
    void commit_transaction();

    std::filesystem::path directory_;
    std::unique_ptr<Database> database_;  // null if there is nothing to read
    std::optional<Database::Transaction> transaction_;
    std::optional<Database::Statement> select_;
    std::optional<Database::Statement> insert_;
    std::unique_ptr<ModelCache> model_cache_;  // with kWrite
    IndexFile index_file_;
    std::optional<SignatureIndex> index_;  // opened by the first search
    std::vector<IndexRecord> overlay_;
    std::map<ContactId, IndexRecord> written_records_;  // so that `commit` need not parse them
    std::int64_t overlay_count_ = 0;
    bool has_stale_keys_ = false;
};

}  // namespace ninekey
