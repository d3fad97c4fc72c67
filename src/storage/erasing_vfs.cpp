#include "storage/erasing_vfs.hpp"

#include <fcntl.h>
#include <sqlite3.h>
#include <sys/stat.h>

#include <algorithm>
#include <string_view>

#include "platform/descriptor.hpp"
#include "platform/files.hpp"

namespace ninekey {
namespace {

constexpr const char* kVfsName = "ninekey-erasing";
constexpr std::size_t kJournalHeaderSize = 512;

/// A failure is ignored: the unlink that follows is what the transaction depends on.
void erase_journal(const char* path) {
    const Descriptor file(open(path, O_WRONLY | O_CLOEXEC | O_NOFOLLOW));
    struct stat status{};
    if (!file.is_open() || fstat(file.get(), &status) != 0) return;
    const auto size = static_cast<std::size_t>(status.st_size);
    const std::size_t header_size = std::min(size, kJournalHeaderSize);
    // The header is synced first, or a power failure could leave a valid journal with zeroed pages.
    if (write_zeros(file.get(), header_size)) (void)write_zeros(file.get(), size - header_size);
}

}  // namespace

const char* get_erasing_vfs() {
    static sqlite3_vfs* const base = sqlite3_vfs_find(nullptr);
    static sqlite3_vfs erasing = *base;
    [[maybe_unused]] static const int status = [] {
        erasing.zName = kVfsName;
        erasing.xDelete = [](sqlite3_vfs* /*vfs*/, const char* path, int syncs_directory) {
            if (std::string_view(path).ends_with("-journal")) erase_journal(path);
            return base->xDelete(base, path, syncs_directory);
        };
        return sqlite3_vfs_register(&erasing, 0);
    }();
    return kVfsName;
}

}  // namespace ninekey
