#include "platform/line_reader.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

namespace ninekey {

std::optional<std::string_view> LineReader::read_line() {
    std::size_t end = buffer_.find('\n', begin_);
    while (end == std::string::npos) {
        buffer_.erase(0, std::exchange(begin_, 0));
        buffer_.resize(std::min(buffer_.size(), kMaxLineBytes + 1));
        std::array<char, 65536> chunk;
        const ssize_t count = read(STDIN_FILENO, chunk.data(), chunk.size());
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) throw std::system_error(errno, std::generic_category(), "<stdin>");
        if (count == 0 && buffer_.empty()) return std::nullopt;
        const std::size_t search_offset = buffer_.size();
        buffer_ +=
            count == 0 ? "\n" : std::string_view(chunk.data(), static_cast<std::size_t>(count));
        end = buffer_.find('\n', search_offset);
    }
    const std::size_t begin = std::exchange(begin_, end + 1);
    return std::string_view(buffer_).substr(begin, end - begin);
}

}  // namespace ninekey
