// The only writer to standard error. File names, arguments and input may contain any bytes.
#pragma once

#include <string>
#include <string_view>

namespace ninekey {

/// Writes "ninekey: ", `message` and a newline to standard error. Control characters (newlines
/// included), bidirectional controls and invalid UTF-8 are escaped as `\x1B` or `\u202E`, and the
/// middle of a long message is replaced by "[...]". Thread-safe and async-signal-safe: it does not
/// allocate, and it ignores write errors.
void print_diagnostic(std::string_view message) noexcept;

/// Returns `text` with the escapes of `print_diagnostic`, for a terminal. Tabs are kept.
[[nodiscard]] std::string escape_controls(std::string_view text);

}  // namespace ninekey
