// Reads the files of `ninekey user import`.
#pragma once

#include <string_view>
#include <vector>

#include "ninekey/user_model.hpp"

namespace ninekey {

/// Merges an export or a word list into `model`, skipping messages that it already has. Returns the
/// list entries that no keys would select, as views of `text`. Throws TextError if `text` is
/// malformed or exceeds the model's capacity; `model` may then be partly updated, and must not be
/// stored.
std::vector<std::string_view> import_user(std::string_view text, UserModel model);

}  // namespace ninekey
