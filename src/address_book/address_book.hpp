// Reads the address books that phones and mail accounts export. The functions are thread-safe.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "address_book/number_labels.hpp"
#include "base/ascii.hpp"
#include "storage/contact_record.hpp"

namespace ninekey {

/// A file that cannot be imported at all.
struct ImportError : std::runtime_error {
    ImportError(std::size_t line_number, const std::string& cause)
        : std::runtime_error(cause), line(line_number) {}

    std::size_t line;
};

/// Google's prefix for the label of the preferred number.
inline constexpr std::string_view kPreferredPrefix = "* ";

/// One record as it was parsed. Its texts are UTF-8, and may be empty or not normalized.
struct RawRecord {
    std::size_t line = 0;
    std::string name;
    std::vector<std::string> name_parts = std::vector<std::string>(5);  ///< as in ContactRecord
    std::vector<Contact::Name> other_names;
    std::string phonetic;  ///< if the file does not have its parts
    std::vector<std::string> phonetic_parts = std::vector<std::string>(3);  ///< as in ContactRecord
    /// A label may start with kPreferredPrefix. If the file records a number's country, `forms[0]`
    /// is its E.164 form.
    std::vector<Contact::Number> numbers;
    std::uint32_t call_score = 0;    ///< as in Contact
    std::int64_t revision_time = 0;  ///< as in ContactRecord
    std::string uid;
    std::string email;  ///< identifies a skipped record in its diagnostic
    bool is_starred = false;
    bool is_backup = false;      ///< From `contacts export`: numbers are not split or reordered.
    bool is_incomplete = false;  ///< as in ContactRecord
};

struct AddressBook {
    struct Diagnostic {
        std::size_t line;
        std::string text;
    };

    /// Normalizes `record` and appends it to `contacts`, or skips it if it has no name or number.
    void add(RawRecord record);

    /// Counts `record` as skipped, and adds a diagnostic with its name and `cause`.
    void skip(const RawRecord& record, std::string_view cause);

    std::string region;  ///< for recognizing national numbers; may be empty
    std::vector<ContactRecord> contacts;
    std::vector<Diagnostic> diagnostics;  ///< without control characters
    std::size_t skipped_count = 0;
    bool is_csv = false;
};

struct CsvOptions {
    std::string region;                ///< for recognizing national numbers; may be empty
    std::vector<std::string> columns;  ///< the arguments of `--column`
};

/// Detects vCard, CSV or `first:last:number` from the content. `encoding`, if not empty, applies to
/// text that declares none. Throws ImportError.
[[nodiscard]] AddressBook read_address_book(std::string_view bytes, const std::string& encoding,
                                            const CsvOptions& csv_options = {});

/// The readers of formats other than vCard. They take UTF-8, and return false for another format.
bool read_csv(std::string_view text, const CsvOptions& options, AddressBook& address_book);
bool read_colon_lines(std::string_view text, AddressBook& address_book);

/// Whether a list of groups includes the group of favorites.
[[nodiscard]] bool has_starred_group(std::string_view groups);

}  // namespace ninekey
