// Reads a file or a pipe into contiguous memory.
#pragma once

#include <cstddef>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "ninekey/text_error.hpp"

namespace ninekey {

/// A file that is open for reading, or standard input.
class InputFile {
public:
    /// Opens `path`, or standard input for "-". Throws std::runtime_error with the name and the
    /// cause if it cannot be opened or is larger than kMaxTextBytes.
    explicit InputFile(const std::string& path);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] int descriptor() const;

private:
    std::string name_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;  // null for standard input
};

/// Owns the bytes. A file is mapped, so the process gets SIGBUS if it shrinks while in use.
class Input {
public:
    /// Receives the `text()` that has been read so far, which is valid only during the call.
    using ProgressCallback = std::function<void(std::string_view)>;

    /// Opens `path`, or standard input for "-". Throws std::runtime_error with the name and the
    /// cause if it cannot be read or is longer than kMaxTextBytes. Unless it can be mapped, calls
    /// `on_progress` after each read.
    explicit Input(const std::string& path, const ProgressCallback& on_progress = {});
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;
    ~Input() = default;

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::string_view bytes() const { return bytes_; }

    /// The bytes without a byte order mark.
    [[nodiscard]] std::string_view text() const;

    /// Calls `reader(text())`, and converts its TextError to a std::runtime_error with the message
    /// `name:line:column: cause`.
    template <class Reader>
    void read(Reader reader) const {
        try {
            reader(text());
        } catch (const TextError& error) {
            throw std::runtime_error(format_error(error));
        }
    }

private:
    struct Mapping {
        Mapping() = default;
        Mapping(const Mapping&) = delete;
        Mapping& operator=(const Mapping&) = delete;
        ~Mapping();

        char* data = nullptr;
        std::size_t size = 0;
    };

    bool map_file(int descriptor);
    void read_stream(int descriptor, const ProgressCallback& on_progress);
    void grow_memory();
    [[nodiscard]] std::string format_error(const TextError& error) const;
    [[noreturn]] void throw_errno() const;

    std::string name_;
    Mapping memory_;
    std::string_view bytes_;
};

}  // namespace ninekey
