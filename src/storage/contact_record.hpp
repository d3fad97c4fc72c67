// A contact as it is stored. A value type, with no shared state.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "ninekey/contact.hpp"

namespace ninekey {

/// The labels of a contact's names. The first name is the display name.
namespace label {
inline constexpr std::string_view kName = "name";
inline constexpr std::string_view kNickname = "nickname";
inline constexpr std::string_view kCompany = "company";
inline constexpr std::string_view kPhonetic = "phonetic";
}  // namespace label

/// Import, merging and editing limit each name, number and label to this size.
inline constexpr std::size_t kMaxFieldBytes = 1000;
/// They limit the names of a contact to this count, and likewise its numbers.
inline constexpr std::size_t kMaxFieldCount = 1000;

/// All texts are UTF-8 without control characters. `names` and `numbers` are not both empty.
struct ContactRecord : Contact {
    std::vector<std::string> name_parts;  ///< as in vCard: family, given, middle, prefix, suffix
    std::vector<std::string> phonetic_parts;  ///< family, given, middle; empty if unknown
    std::string uid;
    bool is_incomplete = false;  ///< Import omitted an unreadable field.
    /// An import has set `is_favourite`, so a repeated import must not undo `unstar`.
    bool has_imported_star = false;
    std::int64_t revision_time = 0;  ///< the latest imported vCard REV, in Unix seconds; else 0
    std::set<std::uint32_t> edit_hashes;  ///< See address_book/edit_history.hpp.

    [[nodiscard]] const std::string& get_display_name() const {
        return names.empty() ? numbers[0].text : names[0].text;
    }

    bool operator==(const ContactRecord&) const = default;
};

[[nodiscard]] std::string serialize_contact(const ContactRecord& contact);

/// Returns nullopt if `json` is malformed, or has neither a name nor a number.
[[nodiscard]] std::optional<ContactRecord> parse_contact(std::string_view json);

}  // namespace ninekey
