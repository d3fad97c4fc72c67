// A serialized sequence of changes: one row of the store's journal. docs/user-data-format.md
// specifies the format. Reentrant.
#pragma once

#include <string>
#include <string_view>

#include "ninekey/user_model.hpp"

namespace ninekey {

void append_change(std::string& log, const Change& change);

/// Applies each change. Returns false if the log is malformed.
bool replay_changes(std::string_view log, UserModel model);

/// Whether a change removes text, which must then be erased from the journal.
[[nodiscard]] bool has_removal(std::string_view log);

/// Whether a change stores a shortcut or a text that is not a word, which version 2 cannot hold.
[[nodiscard]] bool has_entry(std::string_view log);

/// Whether a change is an explicit command, such as to forget or block, and not typing.
[[nodiscard]] bool has_command(std::string_view log);

}  // namespace ninekey
