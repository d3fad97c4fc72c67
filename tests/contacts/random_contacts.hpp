// Random contacts over a small alphabet, and a linear scan that is the oracle for the indexes.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "ninekey/contact_index.hpp"
#include "support/random.hpp"

namespace ninekey {

using ContactMap = std::map<ContactId, Contact>;

inline Contact generate_contact(Random& random) {
    Contact contact;
    for (std::size_t remaining = random.draw_integer(0, 2); remaining > 0; --remaining) {
        contact.names.push_back(
            {random.draw_text({"a", "d", "D", "p", "ß", " ", "-", "0", "민", "ま"}, 0,
                              random.draw_one_in(9) ? 90 : 9)});
    }
    const std::string national = random.draw_text({"2", "3", "0", "7"}, 1, 8);
    contact.numbers.push_back({random.draw_text({"+", "0", " "}, 0, 2) + national,
                               "",
                               {"+33" + national, random.draw_text({"2", "3"}, 1, 3)}});
    contact.is_favourite = random.draw_one_in(9);
    contact.call_score =
        random.draw_one_in(3) ? static_cast<std::uint32_t>(random.draw_integer(0, 3)) : 0;
    contact.weight = random.pick(std::array<std::uint32_t, 4>{0, 0, 1, UINT32_MAX});
    if (random.draw_one_in(9)) contact.numbers.clear();
    return contact;
}

struct ContactQuery {
    std::string digits;
    std::size_t limit;
    std::size_t offset;
    Tolerance tolerance = Tolerance::kExact;
};

inline ContactQuery generate_query(Random& random) {
    const std::string prefix = random.draw_one_in(9) ? "+" : "";
    return {prefix + random.draw_text({"2", "3", "3", "7", "0", "1"}, 1, 7),
            random.draw_one_in(3) ? SIZE_MAX : 20,
            random.draw_one_in(2) ? 0 : random.draw_integer(0, 40)};
}

inline std::vector<ContactIndex::Found> scan_contacts(const ContactMap& contacts,
                                                      const ContactQuery& query) {
    std::vector<std::tuple<MatchKind, bool, std::uint32_t, std::uint32_t, ContactId>> ranked;
    for (const auto& [id, contact] : contacts) {
        if (const auto match = highlight(contact, query.digits, query.tolerance))
            ranked.emplace_back(match->kind, !contact.is_favourite, ~contact.call_score,
                                contact.call_score == 0 ? ~contact.weight : 0, id);
    }
    std::ranges::sort(ranked);
    std::vector<ContactIndex::Found> results;
    for (std::size_t index = query.offset; index < ranked.size() && results.size() < query.limit;
         ++index)
        results.push_back({std::get<4>(ranked[index]), std::get<0>(ranked[index])});
    return results;
}

}  // namespace ninekey
