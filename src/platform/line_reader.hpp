// Reads standard input line by line, for a request-response protocol.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ninekey {

/// Its calls throw std::system_error if reading fails. Use from one thread at a time.
class LineReader {
public:
    /// A longer line is truncated, to a size that still exceeds this limit.
    static constexpr std::size_t kMaxLineBytes = std::size_t{4} << 20;

    /// Whether `read_line` can return without a system call.
    [[nodiscard]] bool has_buffered_line() const {
        return buffer_.find('\n', begin_) != std::string::npos;
    }

    /// Returns a line without its line feed, valid until the next call, or `nullopt` at end of
    /// input.
    std::optional<std::string_view> read_line();

private:
    std::string buffer_;
    std::size_t begin_ = 0;
};

}  // namespace ninekey
