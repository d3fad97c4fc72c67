#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <span>

#include "capi/structs.hpp"
#include "ninekey/contact_index.hpp"
#include "ninekey/keypad.hpp"
#include "ninekey/substring_index.hpp"
#include "unicode/strings.hpp"

using namespace ninekey;

struct ninekey_contacts {
    /// For NINEKEY_MATCHING_POSITION.
    struct PositionIndex {
        std::vector<ContactId> ids;
        SubstringIndex index;
    };

    std::map<ContactId, Contact> by_id;
    ContactIndex index;
    ninekey_matching matching = NINEKEY_MATCHING_SMART;
    mutable std::optional<PositionIndex>
        position_index;  ///< Built by the first search after a change.
    std::vector<std::size_t> ranges;
};

namespace {

ninekey_status check_digits(const char* digits) {
    NINEKEY_REQUIRE_POINTER(digits);
    const std::string_view national(digits + (*digits == '+' ? 1 : 0));
    if (std::all_of(national.begin(), national.end(), is_digit)) return NINEKEY_OK;
    return reject_argument("digits must be 0 to 9, optionally after '+'", {{"digits", digits}});
}

ninekey_status check_strings(const ninekey_contact* contact) {
    if (contact->name_count != 0) NINEKEY_REQUIRE_POINTER(contact->names);
    if (contact->number_count != 0) NINEKEY_REQUIRE_POINTER(contact->numbers);
    for (std::size_t index = 0; index < contact->name_count; ++index)
        NINEKEY_REQUIRE_STRING(contact->names[index]);
    for (std::size_t index = 0; index < contact->number_count; ++index)
        NINEKEY_REQUIRE_STRING(contact->numbers[index]);
    return NINEKEY_OK;
}

ninekey_status report_unknown_id(std::uint32_t id) {
    return report_failure(NINEKEY_NO_SUCH_CONTACT, {{"id", id}});
}

Tolerance get_tolerance(const ninekey_contacts& contacts) {
    return contacts.matching == NINEKEY_MATCHING_TYPO ? Tolerance::kOneTypo : Tolerance::kExact;
}

/// Empty digits have no position, so they list the contacts by rank under every rule.
bool matches_by_position(const ninekey_contacts& contacts, const char* digits) {
    return contacts.matching == NINEKEY_MATCHING_POSITION && *digits != '\0';
}

ninekey_contacts::PositionIndex build_position_index(const ninekey_contacts& contacts) {
    std::vector<ContactId> ids;
    std::vector<const Contact*> records;
    for (const auto& [id, contact] : contacts.by_id) {
        ids.push_back(id);
        records.push_back(&contact);
    }
    return {std::move(ids), SubstringIndex(records)};
}

/// Returns how many of `ids` it wrote.
std::size_t find_by_position(const ninekey_contacts& contacts, const char* digits,
                             std::size_t offset, std::span<ContactId> ids) {
    if (!contacts.position_index) contacts.position_index = build_position_index(contacts);
    const auto& [all_ids, index] = *contacts.position_index;
    offset = std::min(offset, all_ids.size());
    std::vector<std::uint32_t> found(offset + std::min(ids.size(), all_ids.size()));
    const std::size_t end = index.find(keys_of(digits), found);
    for (std::size_t rank = offset; rank < end; ++rank) ids[rank - offset] = all_ids[found[rank]];
    return end - std::min(offset, end);
}

const char* get_matched_text(const Contact& contact, const Highlight& match) {
    if (match.is_number()) return contact.numbers[match.field].text.c_str();
    return contact.names.empty() ? "" : contact.names[match.field].text.c_str();
}

}  // namespace

ninekey_status ninekey_contacts_new(ninekey_contacts** contacts) {
    NINEKEY_REQUIRE_POINTER(contacts);
    return translate_exceptions([&] {
        *contacts = new ninekey_contacts;
        return NINEKEY_OK;
    });
}

void ninekey_contacts_free(ninekey_contacts* contacts) {
    delete contacts;
}

ninekey_status ninekey_contacts_set_matching(ninekey_contacts* contacts,
                                             ninekey_matching matching) {
    NINEKEY_REQUIRE_POINTER(contacts);
    NINEKEY_REQUIRE_ENUM(matching, ninekey_matching, NINEKEY_MATCHING_POSITION);
    contacts->matching = matching;
    return NINEKEY_OK;
}

ninekey_status ninekey_contacts_put(ninekey_contacts* contacts, uint32_t id,
                                    const ninekey_contact* contact) {
    NINEKEY_REQUIRE_POINTER(contacts);
    NINEKEY_REQUIRE_STRUCT(contact);
    const ninekey_contact source = read_struct(contact);
    if (const ninekey_status status = check_strings(&source); status != NINEKEY_OK) return status;
    if (source.call_score != static_cast<std::uint32_t>(source.call_score))
        return reject_argument("contact->call_score must fit in 32 bits",
                               {{"call_score", source.call_score}});
    if (source.weight != static_cast<std::uint32_t>(source.weight))
        return reject_argument("contact->weight must fit in 32 bits", {{"weight", source.weight}});
    return translate_exceptions([&] {
        Contact copy;
        for (const char* name : std::span(source.names, source.name_count))
            copy.names.push_back({name});
        for (const char* number : std::span(source.numbers, source.number_count))
            copy.numbers.push_back({number});
        copy.is_favourite = source.is_favourite;
        copy.call_score = static_cast<std::uint32_t>(source.call_score);
        copy.weight = static_cast<std::uint32_t>(source.weight);
        if (const auto previous = contacts->by_id.find(id);
            previous != contacts->by_id.end() && copy.call_score == 0)
            copy.call_score = previous->second.call_score;
        contacts->position_index.reset();
        contacts->index.put(id, copy);
        contacts->by_id[id] = std::move(copy);
        return NINEKEY_OK;
    });
}

ninekey_status ninekey_contacts_remove(ninekey_contacts* contacts, uint32_t id) {
    NINEKEY_REQUIRE_POINTER(contacts);
    return translate_exceptions([&] {
        contacts->position_index.reset();
        contacts->index.remove(id);
        return contacts->by_id.erase(id) != 0 ? NINEKEY_OK : report_unknown_id(id);
    });
}

ninekey_status ninekey_contacts_called(ninekey_contacts* contacts, uint32_t id,
                                       double unix_seconds) {
    constexpr double kMaxUnixSeconds = 2e10;  // Rejects a timestamp in milliseconds.
    NINEKEY_REQUIRE_POINTER(contacts);
    if (!(unix_seconds >= 0 && unix_seconds < kMaxUnixSeconds)) {
        return reject_argument(
            "unix_seconds must be at least 0 and less than 2e10",
            {std::abs(unix_seconds) < 9e18
                 ? NamedValue("unix_seconds", static_cast<std::int64_t>(std::floor(unix_seconds)))
                 : NamedValue("unix_seconds", std::isnan(unix_seconds) ? "NaN" : "beyond 9e18")});
    }
    const auto found = contacts->by_id.find(id);
    if (found == contacts->by_id.end()) return report_unknown_id(id);
    return translate_exceptions([&] {
        found->second.record_call(static_cast<std::int64_t>(unix_seconds));
        contacts->index.put(id, found->second);
        return NINEKEY_OK;
    });
}

ninekey_status ninekey_contacts_get_call_score(const ninekey_contacts* contacts, uint32_t id,
                                               size_t* call_score) {
    NINEKEY_REQUIRE_POINTER(contacts);
    NINEKEY_REQUIRE_POINTER(call_score);
    const auto found = contacts->by_id.find(id);
    if (found == contacts->by_id.end()) return report_unknown_id(id);
    *call_score = found->second.call_score;
    return NINEKEY_OK;
}

ninekey_status ninekey_contacts_find(const ninekey_contacts* contacts, const char* digits,
                                     size_t offset, uint32_t* ids, size_t capacity, size_t* count) {
    NINEKEY_REQUIRE_POINTER(contacts);
    NINEKEY_REQUIRE_POINTER(ids);
    NINEKEY_REQUIRE_POINTER(count);
    if (const ninekey_status status = check_digits(digits); status != NINEKEY_OK) return status;
    return translate_exceptions([&] {
        if (matches_by_position(*contacts, digits)) {
            *count = find_by_position(*contacts, digits, offset, {ids, capacity});
            return NINEKEY_OK;
        }
        const auto found = contacts->index.find(digits, capacity, offset, get_tolerance(*contacts));
        std::transform(found.begin(), found.end(), ids,
                       [](const ContactIndex::Found& result) { return result.id; });
        *count = found.size();
        return NINEKEY_OK;
    });
}

ninekey_status ninekey_contacts_highlight(ninekey_contacts* contacts, uint32_t id,
                                          const char* digits, ninekey_match* match) {
    NINEKEY_REQUIRE_POINTER(contacts);
    if (const ninekey_status status = check_digits(digits); status != NINEKEY_OK) return status;
    NINEKEY_REQUIRE_STRUCT(match);
    const auto found = contacts->by_id.find(id);
    if (found == contacts->by_id.end()) return report_unknown_id(id);
    return translate_exceptions([&] {
        const Contact& contact = found->second;
        const auto best_match = matches_by_position(*contacts, digits)
                                    ? highlight_substring(contact, keys_of(digits))
                                    : highlight(contact, digits, get_tolerance(*contacts));
        if (!best_match)
            return report_failure(NINEKEY_NO_SUCH_CONTACT, {{"id", id}, {"digits", digits}});
        contacts->ranges.clear();
        for (const auto& [begin, end] : best_match->ranges)
            contacts->ranges.insert(contacts->ranges.end(), {begin, end});
        write_struct({0, id, static_cast<ninekey_match_kind>(best_match->kind), best_match->field,
                      get_matched_text(contact, *best_match), contacts->ranges.data(),
                      best_match->ranges.size()},
                     match);
        return NINEKEY_OK;
    });
}
