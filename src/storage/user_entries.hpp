// Validates and stores the entries that a command or a file names. The calls that can fail throw
// TextError, which points into their argument, and have then changed nothing.
#pragma once

#include <string>
#include <string_view>

#include "ninekey/user_model.hpp"

namespace ninekey {

/// These return the form that the model stores, without outer spaces.
[[nodiscard]] std::string normalize_entry_text(std::string_view text);
[[nodiscard]] std::string normalize_shortcut(std::string_view shortcut);

/// Whether some keys would select `record`, which is normalized, if it were added.
[[nodiscard]] bool has_reading(UserModel model, std::string_view record);

/// `kind` is kAdd, kForget, kBlock or kUnblock.
void store_entry(UserModel model, Change::Kind kind, std::string_view text);
void store_shortcut(UserModel model, std::string_view text, std::string_view shortcut);

}  // namespace ninekey
