// Formats contacts as lines of text and as JSON objects. Thread-safe.
#pragma once

#include <string>

#include "storage/dialer_search.hpp"

namespace ninekey {

/// The value of `kind` in JSON.
[[nodiscard]] const char* get_kind_name(MatchKind kind);

[[nodiscard]] std::string format_list_line(ContactId id, const ContactRecord& contact);
[[nodiscard]] std::string format_list_json(ContactId id, const ContactRecord& contact);

/// The matched text is bold and underlined on a terminal, and otherwise in brackets.
[[nodiscard]] std::string format_result_line(const DialerResult& result);
[[nodiscard]] std::string format_result_json(const DialerResult& result);

}  // namespace ninekey
