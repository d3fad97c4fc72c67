#include <algorithm>

#include "base/parallel.hpp"
#include "batch/formats.hpp"
#include "batch/scanner/section_reader.hpp"
#include "ninekey/contact_search.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

void answer_dialer(std::string_view input, EncodedPrefix& /*prefix*/, Output& output) {
    SectionReader reader(input);
    // Reading the query from the end saves a pass over the contacts; the search counts them.
    const SectionCount count = reader.read_count("contacts");
    const std::string_view query = reader.read_last_line("the query");
    check_text(query);
    const std::string_view digits = trim(query);
    if (!std::ranges::all_of(digits, is_digit)) {
        throw TextError(query.data(),
                        "the last line must be the query, digits only; is the input truncated?");
    }
    const ContactSearch matches(reader.get_remaining(), digits, get_thread_count());
    count.expect(matches.contacts_searched());
    output.omit_bidi_formatting();
    for (std::size_t i = 0; i < matches.size(); ++i) output.write_line(matches[i].contact);
    if (matches.size() == 0) output.write_line("NOT FOUND");
}

}  // namespace

constexpr LineFormat kDialerFormat = {nullptr, answer_dialer};

}  // namespace ninekey
