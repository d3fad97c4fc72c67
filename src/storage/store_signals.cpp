#include "storage/store_signals.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <chrono>
#include <thread>

namespace ninekey {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// An empty file, whose modification time is the revision.
constexpr const char* kRevisionFileName = "user.revision";

int open_directory(const fs::path& directory) {
    return open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

}  // namespace

void advance_revision(const fs::path& directory) {
    const fs::path path = directory / kRevisionFileName;
    mknod(path.c_str(), S_IFREG | S_IRUSR | S_IWUSR, 0);
    // The kernel's own timestamps advance only once a tick.
    std::error_code ignored;
    fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
}

std::int64_t read_revision(const fs::path& directory) {
    std::error_code ignored;
    return fs::last_write_time(directory / kRevisionFileName, ignored).time_since_epoch().count();
}

PendingWriteLock::PendingWriteLock(const fs::path& directory)
    : directory_(open_directory(directory)) {
    flock(directory_.get(), LOCK_SH | LOCK_NB);
}

void wait_for_pending_writes(const fs::path& directory) {
    const Descriptor descriptor(open_directory(directory));
    const auto deadline = std::chrono::steady_clock::now() + 1s;
    while (flock(descriptor.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK &&
           std::chrono::steady_clock::now() < deadline)
        std::this_thread::sleep_for(2ms);
}

}  // namespace ninekey
