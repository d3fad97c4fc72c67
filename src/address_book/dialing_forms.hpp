// Applies each country's numbering plan, with libphonenumber. Thread-safe. The first call takes
// about 10 ms, so the forms are computed when a contact is stored and never in a search.
#pragma once

#include <string>
#include <string_view>

#include "ninekey/contact.hpp"

namespace ninekey {

enum class Validity {
    kImpossible,
    kPossible,  ///< It has the length of a complete number of its country.
    kValid      ///< It is also in an assigned range.
};

/// Of `text` as it is dialed in `region`, which may be empty.
[[nodiscard]] Validity get_validity(std::string_view text, const std::string& region);

/// The argument of `--region` in upper case. Throws std::runtime_error if it is not a region.
[[nodiscard]] std::string parse_region(const std::string& argument);

/// The region of the environment's locale; empty if it names none.
[[nodiscard]] std::string get_locale_region();

/// Sets the forms of each number, as dialed from `region`, which may be empty. The first form is
/// E.164; an existing one is kept, because it records the number's country. A number that cannot be
/// parsed gets no forms.
void add_dialing_forms(Contact& contact, const std::string& region);

}  // namespace ninekey
