#pragma once

#include <stdexcept>
#include <string>

namespace ninekey {

/// An error in the caller's input text. `what()` returns the cause.
class TextError : public std::runtime_error {
public:
    TextError(const char* where, const std::string& cause)
        : std::runtime_error(cause), where_(where) {}

    /// Points into the caller's text, or just past it, and is valid as long as that text.
    [[nodiscard]] const char* where() const noexcept { return where_; }

private:
    const char* where_;
};

}  // namespace ninekey
