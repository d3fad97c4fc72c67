// Matches imported contacts to the stored ones.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "address_book/contact_update.hpp"
#include "ninekey/contact_index.hpp"
#include "storage/contact_record.hpp"

namespace ninekey {

struct MergeOptions {
    bool replaces = false;  ///< A match takes the names and numbers of the imported contact.
    bool corrects_country = false;  ///< as in update_contact
};

/// docs/contacts.md lists the rules in the order that they are tried. Time and memory are linear in
/// the number of contacts. Use from one thread at a time.
class Merger {
public:
    struct Entry {
        /// Whether the store's row must be written again.
        [[nodiscard]] bool is_modified() const { return stored && *stored != contact; }
        /// Whether the modification is visible to the user.
        [[nodiscard]] bool is_updated() const;

        std::optional<ContactId> id;  ///< nullopt for a new contact
        ContactRecord contact;
        std::size_t last_file = 0;  ///< the last file, from 1, that matched it; else 0
        std::unique_ptr<ContactRecord> stored =
            {};  ///< the store's version, once `contact` has changed
        std::size_t dropped_name_count = 0;
        /// Imported names and numbers that were ignored because `contacts edit` had removed them.
        std::vector<std::string> ignored_fields = {};
    };

    explicit Merger(MergeOptions options = {}) : options_(options) {}

    /// Applies `upgrade`, if it is set, to the entry, and counts a change as a modification.
    void add_stored(ContactId id, ContactRecord contact,
                    const std::function<void(ContactRecord&)>& upgrade = {});

    /// Merges the contacts of one file, which have their forms.
    void merge(std::vector<ContactRecord> contacts);

    [[nodiscard]] std::vector<Entry>& get_entries() { return entries_; }

private:
    struct Bucket {
        std::vector<std::size_t> entry_indexes;
        /// File `cursor_file` has matched all entries before `cursor`.
        std::size_t cursor = 0;
        std::size_t cursor_file = 0;
    };

    void index_entry(std::size_t index);
    Entry* find_unmatched(const std::string& key, const auto& predicate);
    Entry* find_latest(const std::string& key, const auto& predicate);

    Entry* find_identical(const ContactRecord& contact);
    Entry* find_by_uid(const ContactRecord& contact);
    Entry* find_by_edit_history(const ContactRecord& contact);
    Entry* find_equivalent(const ContactRecord& contact);
    Entry* find_overlapping(const ContactRecord& contact);
    Entry* find_complement(const ContactRecord& contact);
    Entry* find_edited(const ContactRecord& contact);
    Entry* find_renumbered(const ContactRecord& contact);
    Entry* find_renamed(const ContactRecord& contact);
    Entry* find_duplicate(const ContactRecord& contact);
    void apply_rule(Entry* (Merger::*rule)(const ContactRecord&),
                    std::vector<ContactRecord>& contacts);
    [[nodiscard]] UpdateMode select_mode(const Entry& entry, const ContactRecord& contact) const;
    bool update_entry(Entry* entry, const ContactRecord& contact);
    bool apply_update(Entry& entry, const ContactRecord& contact, UpdateMode mode);

    MergeOptions options_;
    std::vector<Entry> entries_;
    std::unordered_map<std::string, Bucket> buckets_;
    std::unordered_map<std::string, std::size_t> uid_counts_;  // in the current file
    std::size_t file_ = 0;
};

}  // namespace ninekey
