#include "storage/contact_record.hpp"

#include <nlohmann/json.hpp>

namespace ninekey {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Contact::Name, text, label, reading)
// NOLINTNEXTLINE(misc-const-correctness): in the library's macro.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Contact::Number, text, label, forms, call_score)
// NOLINTNEXTLINE(misc-const-correctness): in the library's macro.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ContactRecord, names, numbers, is_favourite,
                                                call_score, name_parts, phonetic_parts, uid,
                                                is_incomplete, has_imported_star, revision_time,
                                                edit_hashes)

std::string serialize_contact(const ContactRecord& contact) {
    nlohmann::json json(contact);
    // Few contacts have these fields.
    if (contact.revision_time == 0) json.erase("revision_time");
    if (contact.edit_hashes.empty()) json.erase("edit_hashes");
    return json.dump();
}

std::optional<ContactRecord> parse_contact(std::string_view json) {
    try {
        auto contact = nlohmann::json::parse(json).get<ContactRecord>();
        if (!contact.names.empty() || !contact.numbers.empty()) return contact;
    } catch (const nlohmann::json::exception&) {
        // The caller reports the row.
    }
    return std::nullopt;
}

}  // namespace ninekey
