// Buffered writing that reports failure.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <string_view>
#include <utility>

namespace ninekey {

/// Buffers small writes for a sink. The destructor discards unflushed data, so a command that fails
/// early prints nothing. Use from one thread at a time.
class Output {
public:
    using Sink = std::function<void(std::string_view)>;

    explicit Output(Sink sink) : sink_(std::move(sink)) {}

    /// Omits the characters of `is_bidi_formatting`, which would let a file's contents reorder the
    /// line on a terminal. No `text` may then end inside a UTF-8 sequence.
    void omit_bidi_formatting() { omits_bidi_formatting_ = true; }

    void write(std::string_view text) {
        if (text.size() > kMaxBufferedSize || text.size() > buffer_.size() - size_) {
            flush();
            if (text.size() > kMaxBufferedSize) return send(text);
        }
        size_ += text.copy(buffer_.data() + size_, text.size());
    }

    void write_line(std::string_view text) {
        write(text);
        write("\n");
    }

    void flush() {
        if (size_ != 0) send({buffer_.data(), std::exchange(size_, 0)});
    }

private:
    static constexpr std::size_t kMaxBufferedSize = std::size_t{16} << 10;

    void send(std::string_view text) const;

    Sink sink_;
    bool omits_bidi_formatting_ = false;
    std::array<char, std::size_t{64} << 10> buffer_;  // not zeroed: most runs use little of it
    std::size_t size_ = 0;
};

/// A sink for standard output. Throws std::system_error if a write fails.
void write_standard_output(std::string_view text);

/// The same, with `Output::omit_bidi_formatting`.
void write_without_bidi_formatting(std::string_view text);

}  // namespace ninekey
