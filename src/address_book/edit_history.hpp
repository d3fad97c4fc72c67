// Records what `contacts edit` replaced, so that importing the original file again neither
// duplicates the contact nor undoes the edit. Thread-safe, apart from the use of a ContactStore.
#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "storage/contact_store.hpp"

namespace ninekey {

/// If `edited` lacks a name or number of `original`, adds a hash of each field of `original` to
/// `edited.edit_hashes`. The text is not kept, since it must be erased from the disk.
void record_edit(const ContactRecord& original, ContactRecord& edited);

/// The element of `edit_hashes` that every earlier version with this display name has.
[[nodiscard]] std::uint32_t hash_display_name(const ContactRecord& contact);

/// Whether `imported` is the same person as a version of `stored` before an edit.
[[nodiscard]] bool matches_edited_version(const ContactRecord& stored,
                                          const ContactRecord& imported);

/// Removes the names and numbers that an edit of `stored` removed from `imported`, and returns
/// their texts. A removed display name is replaced with that of `stored`.
std::vector<std::string> remove_edited_fields(const ContactRecord& stored, ContactRecord& imported);

/// A superset of the contacts that have `edit_hashes`, which are not indexed. Some may have been
/// removed. These two functions throw as ContactStore does.
[[nodiscard]] std::set<ContactId> load_edited_ids(ContactStore& store);
void add_edited_id(ContactStore& store, ContactId id);

}  // namespace ninekey
