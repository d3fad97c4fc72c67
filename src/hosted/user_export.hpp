// The text format of a user model, specified in docs/user-data-format.md. Use a model from one
// thread at a time. Only allocation throws, so this also builds for WebAssembly.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ninekey/user_model.hpp"

namespace ninekey {

[[nodiscard]] std::string export_user(UserModel model);

[[nodiscard]] bool has_export_header(std::string_view text);

/// In the order of a message. Only `value` is private; the others are string literals.
struct ImportError {
    const char* subject;
    std::string_view value;  ///< A view of the imported text.
    const char* constraint;
};

/// Merges the export `text`, which is UTF-8, into `model`, skipping messages that it already has.
/// After an error, `model` may be partly updated.
[[nodiscard]] std::optional<ImportError> merge_export(std::string_view text, UserModel model);

}  // namespace ninekey
