// A mapping of a file that other programs may overwrite, for a command that ends within
// milliseconds. It saves the copy, which takes longer than such a command's work.
#pragma once

#include <sys/stat.h>

#include <cstddef>
#include <memory>
#include <span>

#include "platform/descriptor.hpp"

namespace ninekey {

/// A write to the file changes `bytes()`, so the caller must test `is_modified` before it uses a
/// result. If the process crashes or hangs after such a write, it reports that cause and exits with
/// status 1; for that, these objects own the process's ITIMER_VIRTUAL. Create and destroy all of
/// them on one thread.
class MappedFile {
public:
    /// Returns null unless `descriptor` is at the start of a regular file that can be mapped, and
    /// whose modification time would reveal a write. Does not take ownership of `descriptor`.
    [[nodiscard]] static std::unique_ptr<MappedFile> map(int descriptor);

    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;
    ~MappedFile();

    [[nodiscard]] std::span<const std::byte> bytes() const;

    /// Whether the file was written to after `map`. Renaming or unlinking it is not a write.
    /// Async-signal-safe.
    [[nodiscard]] bool is_modified() const;

private:
    MappedFile(int descriptor, const struct stat& status);

    static void handle_signal(int signal_number);

    Descriptor descriptor_;
    struct stat status_;
    void* address_;
    MappedFile* next_;  // in the list of all objects, which `handle_signal` reads
};

}  // namespace ninekey
