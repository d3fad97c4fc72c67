#include "storage/contact_store.hpp"

#include <random>
#include <utility>

#include "contacts/index_terms.hpp"
#include "core/pack/pack_view.hpp"
#include "hosted/owned_user_model.hpp"
#include "storage/model_cache.hpp"
#include "storage/name_words.hpp"
#include "storage/store_signals.hpp"

namespace ninekey {
namespace {

constexpr const char* kIndexFileName = "contacts.index";
constexpr const char* kSelectContacts = "SELECT id, checksum, json FROM contacts ORDER BY id";
/// Up to this many changed contacts are stored in the overlay, which every search scans. A removed
/// contact has a row with no keystrokes.
constexpr std::int64_t kMaxOverlayCount = 1024;
constexpr const char* kCreateOverlay =
    "CREATE TABLE IF NOT EXISTS index_overlay (id INTEGER PRIMARY KEY, weight INTEGER, keystrokes "
    "BLOB)";
/// The value is randomized whenever the overlay is emptied, so it identifies one state of one
/// store. It is unset if the overlay is missing or has another format.
constexpr std::string_view kGenerationSetting = "index 5";
static_assert(kIndexFormatVersion == 5, "kGenerationSetting must change with the format");
/// Set once every contact has the current readings and forms.
constexpr std::string_view kMigratedSetting = "readings 3";
/// Bounds the time that `read_name_words` adds to a start-up.
constexpr std::size_t kMaxNamedContactCount = 2000;

std::string create_generation() {
    std::random_device random;
    std::string generation(IndexFile::kGenerationSize, '\0');
    for (char& byte : generation) byte = static_cast<char>(random());
    return generation;
}

std::int64_t compute_text_checksum(std::string_view text) {
    return static_cast<std::int64_t>(compute_checksum(std::as_bytes(std::span(text))));
}

}  // namespace

ContactStore::ContactStore(const std::filesystem::path& directory, Access access,
                           std::chrono::milliseconds lock_timeout)
    : directory_(directory),
      database_(access == Access::kRead ? open_store(directory, lock_timeout)
                                        : create_store(directory, lock_timeout)),
      index_file_(directory / kIndexFileName) {
    if (!database_) return;
    transaction_.emplace(*database_, access == Access::kRead ? "BEGIN" : "BEGIN IMMEDIATE");
    select_.emplace(*database_, "SELECT id, checksum, json FROM contacts WHERE id = ?");
    if (access == Access::kRead) return;
    model_cache_ = std::make_unique<ModelCache>(directory);
    insert_.emplace(*database_, "REPLACE INTO contacts VALUES (nullif(?, 0), ?, ?) RETURNING id");
    database_->execute(kCreateOverlay);
    overlay_count_ = database_->query_integer("SELECT count(*) FROM index_overlay");
    if (count_contacts(1) == 0) mark_migrated();
}

ContactStore::~ContactStore() = default;

ContactRecord ContactStore::parse_row(const Database::Statement& row) const {
    std::optional<ContactRecord> record =
        compute_text_checksum(row.get_bytes(2)) == row.get_integer(1)
            ? parse_contact(row.get_bytes(2))
            : std::nullopt;
    if (!record)
        database_->throw_corrupt("contact " + std::to_string(row.get_integer(0)) + " is malformed");
    return std::move(*record);
}

void ContactStore::for_each(const std::function<void(ContactId, ContactRecord&&)>& visit) {
    if (!database_) return;
    for (Database::Statement rows(*database_, kSelectContacts); rows.step();) {
        visit(static_cast<ContactId>(rows.get_integer(0)), parse_row(rows));
    }
}

std::optional<ContactRecord> ContactStore::load_contact(ContactId id) {
    if (!database_ || !select_.value().reset().bind(id).step()) return std::nullopt;
    ContactRecord record = parse_row(select_.value());
    select_.value().reset();
    return record;
}

std::set<ContactId> ContactStore::find_by_uids(const std::set<std::string, std::less<>>& uids) {
    std::set<ContactId> ids;
    if (!database_ || uids.empty()) return ids;
    for (Database::Statement rows(*database_, "SELECT id, checksum, json FROM contacts");
         rows.step();) {
        // Parsing each row is far slower, and only a UID with an escape sequence needs it.
        constexpr std::string_view kKey = R"("uid":")";
        const std::string_view json = rows.get_bytes(2);
        const std::size_t offset = json.rfind(kKey);
        if (offset == std::string_view::npos) continue;
        std::string_view uid = json.substr(offset + kKey.size());
        uid = uid.substr(0, uid.find('"'));
        if (uid.contains('\\') ? uids.contains(parse_row(rows).uid) : uids.contains(uid))
            ids.insert(static_cast<ContactId>(rows.get_integer(0)));
    }
    return ids;
}

std::string ContactStore::get_setting(std::string_view name) {
    if (!database_) return {};
    Database::Statement select(*database_, "SELECT value FROM settings WHERE name = ?");
    return select.bind(name).step() ? std::string(select.get_bytes(0)) : "";
}

void ContactStore::put_setting(std::string_view name, std::string_view value) {
    Database::Statement(*database_, "REPLACE INTO settings VALUES (?, ?)")
        .bind(name)
        .bind(value)
        .step();
}

bool ContactStore::needs_migration() {
    return database_ && get_setting(kMigratedSetting).empty() && count_contacts(1) != 0;
}

void ContactStore::mark_migrated() {
    put_setting(kMigratedSetting, "1");
}

std::int64_t ContactStore::count_contacts(std::int64_t max_count) {
    return database_->query_integer("SELECT count(*) FROM (SELECT 1 FROM contacts LIMIT " +
                                    std::to_string(max_count) + ')');
}

ContactId ContactStore::put(std::optional<ContactId> id, const ContactRecord& record) {
    if (id && !has_stale_keys_) {
        const auto previous = load_contact(*id);
        // The model image has the names as text, which can change while their keys do not.
        has_stale_keys_ = previous && (previous->names != record.names ||
                                       encode_contact(*previous) != encode_contact(record));
    }
    const std::string json = serialize_contact(record);
    insert_.value().bind(id.value_or(0)).bind(compute_text_checksum(json)).bind(json).step();
    const auto stored_id = static_cast<ContactId>(insert_.value().get_integer(0));
    insert_.value().reset();
    const IndexRecord& written = written_records_[stored_id] = make_index_record(stored_id, record);
    if (overlay_count_ <= kMaxOverlayCount) write_overlay(written);
    return stored_id;
}

void ContactStore::remove(ContactId id) {
    Database::Statement(*database_, "DELETE FROM contacts WHERE id = ?").bind(id).step();
    has_stale_keys_ = true;
    if (overlay_count_ <= kMaxOverlayCount) write_overlay({id, 0, ""});
}

// Above kMaxOverlayCount, `commit` rebuilds the index, so callers skip this.
void ContactStore::write_overlay(const IndexRecord& record) {
    Database::Statement(*database_, "REPLACE INTO index_overlay VALUES (?, ?, ?)")
        .bind(record.id)
        .bind(static_cast<std::int64_t>(record.weight))
        .bind(record.keystrokes)
        .step();
    overlay_count_ = database_->query_integer("SELECT count(*) FROM index_overlay");
}

std::vector<IndexRecord> ContactStore::read_overlay() {
    std::vector<IndexRecord> records;
    for (Database::Statement rows(*database_, "SELECT * FROM index_overlay ORDER BY id");
         rows.step();) {
        records.emplace_back(static_cast<ContactId>(rows.get_integer(0)),
                             static_cast<std::uint64_t>(rows.get_integer(1)),
                             std::string(rows.get_bytes(2)));
    }
    return records;
}

void ContactStore::commit() {
    if (overlay_count_ > kMaxOverlayCount || get_setting(kGenerationSetting).empty()) {
        database_->execute("DELETE FROM index_overlay");
        put_setting(kGenerationSetting, create_generation());
        build_index();
    }
    const ImageHeader* const header = model_cache_->get_header();
    if (header == nullptr) return commit_transaction();
    // Read first, since the commit may erase the image.
    const OwnedUserModel stored_model(header->get_alphabets(), choose_page_size(directory_));
    ContactVocabulary names({}, stored_model.model());
    const bool is_cached = model_cache_->read(stored_model.model(), names);
    commit_transaction();
    if (!is_cached) return;
    model_cache_->write(*database_, header->rows_hash, stored_model.model(), names, [&] {
        index_.reset();
        names.assign(read_name_words());
    });
}

void ContactStore::commit_transaction() {
    model_cache_->prepare_commit(*database_, has_stale_keys_);
    transaction_.value().commit();
    advance_revision(directory_);
    if (!has_stale_keys_) return;
    // After the commit, so that a rollback never needs erased keys. The lock excludes searches,
    // which read the file and may have just rebuilt it from the previous state.
    index_.reset();
    const Database::Transaction lock(*database_, "BEGIN EXCLUSIVE");
    if (!index_file_.erase_stale_keys(get_setting(kGenerationSetting), read_overlay()))
        build_index();
}

// The file may have later changes than its generation. Applying the overlay again is idempotent.
void ContactStore::build_index() {
    std::vector<IndexRecord> records;
    for (Database::Statement rows(*database_, kSelectContacts); rows.step();) {
        const auto id = static_cast<ContactId>(rows.get_integer(0));
        auto written = written_records_.extract(id);
        records.push_back(written ? std::move(written.mapped())
                                  : make_index_record(id, parse_row(rows)));
    }
    overlay_.clear();
    index_ = index_file_.build_index(get_setting(kGenerationSetting), records);
}

std::vector<ContactIndex::Found> ContactStore::find_keys(std::string_view keys, std::size_t limit,
                                                         std::size_t offset) {
    if (!database_) return {};
    if (!open_index()) build_index();
    return index_.value().find(keys, overlay_, limit, offset);
}

/// Returns false if the index must be rebuilt.
bool ContactStore::open_index() {
    if (index_) return true;
    index_ = index_file_.open_index(get_setting(kGenerationSetting));
    if (index_) overlay_ = read_overlay();
    return index_.has_value();
}

std::string ContactStore::read_name_words() {
    if (!database_) return {};
    std::string frequent_words;
    std::string other_words;
    std::size_t contact_count = 0;
    const auto add_row = [&](const Database::Statement& row) {
        ++contact_count;
        const std::string_view json = row.get_bytes(2);
        append_name_words(json, is_frequent_contact(json) ? frequent_words : other_words);
    };
    // Rebuilding a missing index would take too long, so the next search does that.
    std::set<std::int64_t> added_ids;
    if (std::cmp_greater(database_->query_integer("SELECT max(id) FROM contacts"),
                         kMaxNamedContactCount) &&
        open_index()) {
        for (const ContactIndex::Found& found : find_keys({}, kMaxNamedContactCount, 0)) {
            if (select_.value().reset().bind(found.id).step()) add_row(select_.value());
            added_ids.insert(found.id);
        }
        select_.value().reset();
    }
    for (Database::Statement rows(*database_,
                                  "SELECT id, checksum, json FROM contacts ORDER BY id DESC");
         contact_count < kMaxNamedContactCount && rows.step();) {
        if (!added_ids.contains(rows.get_integer(0))) add_row(rows);
    }
    return frequent_words + other_words;
}

}  // namespace ninekey
