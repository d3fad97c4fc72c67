#include "address_book/deduplication.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "address_book/contact_comparison.hpp"
#include "address_book/edit_history.hpp"
#include "contacts/phone_number.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

/// The entries tried in one bucket, which bounds the time for each contact.
constexpr std::size_t kMaxProbeCount = 16;

// A key starts with a letter for its kind. Texts have no newlines, so newlines delimit its parts.
std::string fold_name(const ContactRecord& contact) {
    return fold_display_name(contact) + '\n';
}

std::string join_identities(const ContactRecord& contact) {
    std::set<std::string> identities;
    for (const Contact::Number& number : contact.numbers)
        identities.insert(get_number_identity(number));
    std::string text;
    for (const std::string& identity : identities) (text += identity) += '\n';
    return text;
}

std::string make_identical_key(const ContactRecord& contact) {
    std::string key = 'i' + contact.uid;
    for (const Contact::Name& name : contact.names) (key += '\n') += name.text;
    for (const Contact::Number& number : contact.numbers)
        (key += "\n\n") += get_written_digits(number);
    return key;
}

std::string make_uid_key(const ContactRecord& contact) {
    return 'u' + contact.uid;
}

std::string make_equivalent_key(const ContactRecord& contact) {
    std::string key = 'e' + fold_name(contact) + join_identities(contact);
    // Without a number, only the other names distinguish two people.
    for (std::size_t index = 1; contact.numbers.empty() && index < contact.names.size(); ++index)
        (key += '\n') += contact.names[index].text;
    return key;
}

std::vector<std::string> make_overlap_keys(const ContactRecord& contact) {
    const std::string prefix = 'o' + fold_name(contact);
    std::vector<std::string> keys;
    for (const Contact::Number& number : contact.numbers) {
        if (!is_dialable(number)) continue;
        keys.push_back(prefix + get_number_identity(number));
        keys.push_back(prefix + get_written_digits(number));
    }
    return keys;
}

std::string make_edit_key(std::uint32_t hash) {
    return 'h' + std::to_string(hash);
}

std::string make_name_key(const ContactRecord& contact, bool lacks_numbers) {
    return (lacks_numbers ? 'n' : 'N') + fold_name(contact);
}

std::string make_numbers_key(const ContactRecord& contact, bool is_nameless) {
    return (is_nameless ? 'd' : 'D') + join_identities(contact);
}

}  // namespace

bool Merger::Entry::is_updated() const {
    if (!stored) return false;
    ContactRecord before = *stored;
    before.has_imported_star = contact.has_imported_star;
    before.revision_time = contact.revision_time;
    before.edit_hashes = contact.edit_hashes;
    for (auto&& [name, current_name] : std::views::zip(before.names, contact.names))
        name.reading = current_name.reading;
    return before != contact;
}

void Merger::add_stored(ContactId id, ContactRecord contact,
                        const std::function<void(ContactRecord&)>& upgrade) {
    Entry& entry = entries_.emplace_back(id, std::move(contact));
    if (upgrade) {
        entry.stored = std::make_unique<ContactRecord>(entry.contact);
        upgrade(entry.contact);
    }
    index_entry(entries_.size() - 1);
}

void Merger::index_entry(std::size_t index) {
    const ContactRecord& contact = entries_[index].contact;
    std::vector<std::string> keys = make_overlap_keys(contact);
    keys.push_back(make_identical_key(contact));
    keys.push_back(make_equivalent_key(contact));
    if (!contact.uid.empty()) keys.push_back(make_uid_key(contact));
    if (!contact.names.empty())
        keys.push_back(make_name_key(contact, !has_dialable_number(contact)));
    if (!contact.numbers.empty()) keys.push_back(make_numbers_key(contact, lacks_name(contact)));
    for (const std::uint32_t hash : contact.edit_hashes) keys.push_back(make_edit_key(hash));
    for (std::string& key : keys) {
        std::vector<std::size_t>& indexes = buckets_[std::move(key)].entry_indexes;
        if (indexes.empty() || indexes.back() != index) indexes.push_back(index);
    }
}

/// An entry that another contact of this file has matched is a different person.
Merger::Entry* Merger::find_unmatched(const std::string& key, const auto& predicate) {
    const auto found = buckets_.find(key);
    if (found == buckets_.end()) return nullptr;
    Bucket& bucket = found->second;
    if (std::exchange(bucket.cursor_file, file_) != file_) bucket.cursor = 0;
    const auto& indexes = bucket.entry_indexes;
    while (bucket.cursor < indexes.size() && entries_[indexes[bucket.cursor]].last_file == file_)
        ++bucket.cursor;
    const std::size_t end = std::min(indexes.size(), bucket.cursor + kMaxProbeCount);
    for (std::size_t position = bucket.cursor; position < end; ++position) {
        Entry& entry = entries_[indexes[position]];
        if (entry.last_file != file_ && predicate(entry)) return &entry;
    }
    return nullptr;
}

Merger::Entry* Merger::find_latest(const std::string& key, const auto& predicate) {
    const auto found = buckets_.find(key);
    if (found == buckets_.end()) return nullptr;
    for (const std::size_t index :
         found->second.entry_indexes | std::views::reverse | std::views::take(kMaxProbeCount)) {
        if (predicate(entries_[index])) return &entries_[index];
    }
    return nullptr;
}

Merger::Entry* Merger::find_identical(const ContactRecord& contact) {
    const auto accept = [](const Entry&) { return true; };
    const std::string key = make_identical_key(contact);
    Entry* unmatched = find_unmatched(key, accept);
    return unmatched != nullptr ? unmatched : find_latest(key, accept);
}

Merger::Entry* Merger::find_by_uid(const ContactRecord& contact) {
    return find_unmatched(make_uid_key(contact), [&](const Entry& entry) {
        // Some exporters write one UID for all contacts.
        const bool is_unshared = buckets_.at(make_uid_key(contact)).entry_indexes.size() == 1 &&
                                 uid_counts_.at(contact.uid) == 1;
        const bool has_same_name =
            !contact.names.empty() && fold_name(contact) == fold_name(entry.contact);
        if (is_unshared)
            return is_unique_uid(contact.uid) || has_same_name ||
                   shares_number(entry.contact, contact);
        return has_same_name &&
               (uid_counts_.at(contact.uid) == 1 || shares_personal_number(entry.contact, contact));
    });
}

Merger::Entry* Merger::find_by_edit_history(const ContactRecord& contact) {
    return find_unmatched(make_edit_key(hash_display_name(contact)), [&](const Entry& entry) {
        return !has_uid_conflict(entry.contact, contact) &&
               matches_edited_version(entry.contact, contact);
    });
}

// Each exporter generates its own UIDs, so those of two files may differ.
Merger::Entry* Merger::find_equivalent(const ContactRecord& contact) {
    return find_unmatched(make_equivalent_key(contact), [&](const Entry& entry) {
        return !has_company_conflict(entry.contact, contact);
    });
}

Merger::Entry* Merger::find_overlapping(const ContactRecord& contact) {
    const auto is_same_person = [&](const Entry& entry) {
        return !has_company_conflict(entry.contact, contact) &&
               (has_all_numbers(entry.contact, contact) ||
                has_all_numbers(contact, entry.contact) ||
                (!has_uid_conflict(entry.contact, contact) &&
                 shares_personal_number(entry.contact, contact)));
    };
    for (const std::string& key : make_overlap_keys(contact)) {
        if (Entry* entry = find_unmatched(key, is_same_person)) return entry;
    }
    return nullptr;
}

/// One of the two lacks its numbers or its name, as after importing a corrupt file.
Merger::Entry* Merger::find_complement(const ContactRecord& contact) {
    const auto is_complement = [&](const Entry& entry) {
        return !has_company_conflict(entry.contact, contact) &&
               !has_uid_conflict(entry.contact, contact) &&
               (has_dialable_number(entry.contact) != has_dialable_number(contact) ||
                lacks_name(entry.contact) != lacks_name(contact));
    };
    Entry* named =
        find_unmatched(make_name_key(contact, has_dialable_number(contact)), is_complement);
    return named != nullptr
               ? named
               : find_unmatched(make_numbers_key(contact, !lacks_name(contact)), is_complement);
}

// The next three rules apply only when replacing, to entries that would otherwise be removed.
Merger::Entry* Merger::find_edited(const ContactRecord& contact) {
    for (const std::string& key : make_overlap_keys(contact)) {
        if (Entry* entry = find_unmatched(key, [](const Entry& old) { return old.last_file == 0; }))
            return entry;
    }
    return nullptr;
}

Merger::Entry* Merger::find_renumbered(const ContactRecord& contact) {
    return find_unmatched(make_name_key(contact, /*lacks_numbers=*/false), [&](const Entry& entry) {
        return entry.last_file == 0 && !has_company_conflict(entry.contact, contact);
    });
}

Merger::Entry* Merger::find_renamed(const ContactRecord& contact) {
    return find_unmatched(
        make_numbers_key(contact, /*is_nameless=*/false), [&](const Entry& entry) {
            return entry.last_file == 0 && shares_personal_number(entry.contact, contact);
        });
}

/// One file can list a person twice.
Merger::Entry* Merger::find_duplicate(const ContactRecord& contact) {
    if (Entry* entry = find_identical(contact)) return entry;
    const auto is_other_revision = [&](const Entry& entry) {
        return entry.contact.revision_time != 0 &&
               entry.contact.revision_time != contact.revision_time &&
               shares_personal_number(entry.contact, contact);
    };
    if (contact.revision_time != 0 && is_unique_uid(contact.uid)) {
        if (Entry* entry = find_latest(make_uid_key(contact), is_other_revision)) return entry;
    }
    const auto is_edited_version = [&](const Entry& entry) {
        return !has_uid_conflict(entry.contact, contact) &&
               matches_edited_version(entry.contact, contact);
    };
    if (Entry* entry = find_latest(make_edit_key(hash_display_name(contact)), is_edited_version))
        return entry;
    return find_latest(make_equivalent_key(contact), [&](const Entry& entry) {
        return !has_uid_conflict(entry.contact, contact) &&
               !has_company_conflict(entry.contact, contact);
    });
}

UpdateMode Merger::select_mode(const Entry& entry, const ContactRecord& contact) const {
    if (contact.is_incomplete) return UpdateMode::kAppend;
    if (options_.replaces && entry.last_file == 0) return UpdateMode::kReplace;
    if (contact.uid.empty() || contact.uid != entry.contact.uid) return UpdateMode::kAppend;
    const bool has_other_revision =
        contact.revision_time != 0 && contact.revision_time != entry.contact.revision_time;
    const bool is_newer = has_other_revision ? contact.revision_time > entry.contact.revision_time
                                             : entry.last_file != file_;
    return is_newer ? UpdateMode::kPrepend : UpdateMode::kAppend;
}

/// Returns false if `entry` is null or has no capacity for the numbers of `contact`.
bool Merger::update_entry(Entry* entry, const ContactRecord& contact) {
    if (entry == nullptr) return false;
    const UpdateMode mode = select_mode(*entry, contact);
    if (mode == UpdateMode::kReplace || entry->contact.edit_hashes.empty())
        return apply_update(*entry, contact, mode);
    ContactRecord filtered = contact;
    entry->ignored_fields.append_range(remove_edited_fields(entry->contact, filtered));
    return apply_update(*entry, filtered, mode);
}

bool Merger::apply_update(Entry& entry, const ContactRecord& contact, UpdateMode mode) {
    if (contact != entry.contact) {
        auto updated = update_contact(entry.contact, contact, mode, options_.corrects_country);
        if (!updated) return false;
        entry.dropped_name_count += updated->dropped_name_count;
        if (updated->contact != entry.contact) {
            if (entry.id && !entry.stored)
                entry.stored = std::make_unique<ContactRecord>(entry.contact);
            entry.contact = std::move(updated->contact);
            index_entry(static_cast<std::size_t>(&entry - entries_.data()));
        }
    }
    entry.last_file = file_;
    return true;
}

/// Removes the contacts that `rule` matches from `contacts`.
void Merger::apply_rule(Entry* (Merger::*rule)(const ContactRecord&),
                        std::vector<ContactRecord>& contacts) {
    if (entries_.empty()) return;
    std::erase_if(contacts, [&](const ContactRecord& contact) {
        return update_entry((this->*rule)(contact), contact);
    });
}

void Merger::merge(std::vector<ContactRecord> contacts) {
    ++file_;
    uid_counts_.clear();
    for (ContactRecord& contact : contacts) {
        contact.has_imported_star = contact.is_favourite;
        if (!contact.uid.empty()) ++uid_counts_[contact.uid];
    }
    // More certain rules claim their entries first.
    for (const auto rule :
         {&Merger::find_identical, &Merger::find_by_uid, &Merger::find_equivalent,
          &Merger::find_by_edit_history, &Merger::find_overlapping, &Merger::find_complement})
        apply_rule(rule, contacts);
    if (options_.replaces) {
        for (const auto rule :
             {&Merger::find_edited, &Merger::find_renumbered, &Merger::find_renamed})
            apply_rule(rule, contacts);
    }
    for (ContactRecord& contact : contacts) {
        if (update_entry(find_duplicate(contact), contact)) continue;
        entries_.push_back({std::nullopt, std::move(contact), file_});
        index_entry(entries_.size() - 1);
    }
}

}  // namespace ninekey
