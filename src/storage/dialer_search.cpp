#include "storage/dialer_search.hpp"

#include <unistd.h>

#include "contacts/keystrokes.hpp"
#include "contacts/phone_number.hpp"
#include "platform/program.hpp"

namespace ninekey {

std::optional<std::size_t> DialerResult::get_number_index() const {
    if (match && match->is_number()) return match->field;
    return contact.numbers.empty() ? std::nullopt : std::optional(contact.rank_numbers()[0]);
}

std::vector<DialerResult> search_contacts(std::string_view query, std::size_t limit,
                                          std::size_t offset) {
    if (is_service_code(query)) return {};
    const std::filesystem::path directory = get_user_directory();
    std::optional<ContactStore> store(std::in_place, directory, ContactStore::Access::kRead);
    if (store->needs_migration() && access(directory.c_str(), W_OK) == 0) {
        store.reset();  // releases the lock
        // After a failure, the contacts are searched as they are.
        run_helper_silently("ninekey-edit", {"migrate"});
        store.emplace(directory, ContactStore::Access::kRead);
    }
    std::vector<DialerResult> results;
    const std::string keys = encode_query(query);
    for (const auto& found : store->find_keys(keys, limit, offset)) {
        auto record = store->load_contact(found.id);
        if (!record) continue;
        auto match = query.empty() ? std::nullopt : highlight(*record, query);
        if (match || query.empty())
            results.push_back({{found.id, std::move(*record)}, std::move(match)});
    }
    return results;
}

}  // namespace ninekey
