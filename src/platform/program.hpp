#pragma once

#include <functional>
#include <string>
#include <vector>

namespace ninekey {

/// For `main`. Returns the result of `run`. If that throws, prints the error and returns
/// `failure_status`.
int run_program(const std::function<int()>& run, int failure_status = 1) noexcept;

/// Replaces this process with a program of `libexec`. Throws std::system_error if it cannot.
[[noreturn]] void exec_helper(const char* name, std::vector<std::string> arguments);

/// Runs a program of `libexec` with its standard error discarded, and waits for it. Failures are
/// ignored.
void run_helper_silently(const char* name, std::vector<std::string> arguments);

}  // namespace ninekey
