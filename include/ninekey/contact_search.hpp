// Finds contacts by the position of the dialed digits in their fields.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "ninekey/text_error.hpp"

namespace ninekey {

struct ContactMatch {
    std::string_view contact;  ///< Its line in the contact list, without the terminator.
    std::size_t position;      ///< Characters before the match; the minimum over all fields.
};

/// The contacts that contain `digits` within one field, sorted by position and then input order.
/// Immutable, so any thread may read it.
class ContactSearch {
public:
    /// `contact_list` is UTF-8, with one `first:last:number` per line; the last name may be empty
    /// and blank lines are skipped. It is not copied and must outlive this object. Throws TextError
    /// if either argument is malformed. A long list is read on up to `thread_count` threads.
    ContactSearch(std::string_view contact_list, std::string_view digits,
                  std::size_t thread_count = 1);

    [[nodiscard]] std::size_t contacts_searched() const { return contacts_searched_; }

    [[nodiscard]] std::size_t size() const { return matches_.size(); }

    /// Requires `index < size()`. Sequential access is fastest.
    [[nodiscard]] ContactMatch operator[](std::size_t index) const;

private:
    struct Match {
        std::uint32_t line_offset;
        std::uint32_t position;
    };
    struct Part;

    std::string_view contact_list_;
    std::vector<Match> matches_;
    std::size_t contacts_searched_ = 0;
};

}  // namespace ninekey
