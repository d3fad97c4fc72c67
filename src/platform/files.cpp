#include "platform/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace ninekey {

namespace fs = std::filesystem;

namespace {

bool is_linked_at(int descriptor, const std::string& path) {
    struct stat descriptor_status{};
    struct stat path_status{};
    return fstat(descriptor, &descriptor_status) == 0 && lstat(path.c_str(), &path_status) == 0 &&
           descriptor_status.st_dev == path_status.st_dev &&
           descriptor_status.st_ino == path_status.st_ino;
}

/// Returns the descriptor of a new file, locked until it is closed, or -1 with errno set. Writers
/// of one target share `path` and serialize on its lock, so each can remove a killed writer's file.
int create_temporary_file(const std::string& path, mode_t mode) {
    for (;;) {
        int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, mode);
        const bool already_exists = descriptor < 0 && errno == EEXIST;
        if (already_exists)
            descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
        if (descriptor < 0 && already_exists && errno == ENOENT) continue;
        if (descriptor < 0) return -1;
        while (flock(descriptor, LOCK_EX) != 0 && errno == EINTR) continue;
        const bool is_current = is_linked_at(descriptor, path);
        if (is_current && !already_exists) return descriptor;
        const bool is_unlink_failed = is_current && unlink(path.c_str()) != 0;
        close(descriptor);
        if (is_unlink_failed) return -1;
    }
}

}  // namespace

bool write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
    return true;
}

bool write_zeros(int descriptor, std::size_t size) {
    const std::array<char, 32768> zeros{};
    for (std::size_t count = 0; size > 0; size -= count) {
        count = std::min(size, zeros.size());
        if (!write_all(descriptor, {zeros.data(), count})) return false;
    }
    return fdatasync(descriptor) == 0;
}

void remove_shared_permissions(const fs::path& path) {
    constexpr mode_t kSharedBits = S_IRWXG | S_IRWXO;
    if (struct stat status{};
        stat(path.c_str(), &status) == 0 && (status.st_mode & kSharedBits) != 0)
        chmod(path.c_str(), status.st_mode & ~kSharedBits);
}

void sync_directory(const fs::path& directory) {
    const fs::path path = directory.empty() ? "." : directory;
    const int descriptor = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    // A directory without read permission cannot be opened, so only a global sync covers it.
    if (descriptor < 0 && errno == EACCES) return sync();
    // EINVAL: the file system does not support syncing a directory.
    const bool is_synced = descriptor >= 0 && (fsync(descriptor) == 0 || errno == EINVAL);
    const int error = errno;
    if (descriptor >= 0) close(descriptor);
    if (!is_synced) throw std::system_error(error, std::generic_category(), path);
}

void replace_file(const std::string& path, std::string_view bytes, bool is_private) {
    // Renaming would destroy a device or a pipe, such as /dev/stdout, so those are written to.
    struct stat status{};
    const bool is_special = stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode);
    std::error_code ignored;
    const bool is_symlink = !is_special && fs::is_symlink(path, ignored);
    const std::string target = is_symlink ? fs::weakly_canonical(path).string() : path;
    const std::string temporary_path = target + ".ninekey-draft";
    const int descriptor = is_special
                               ? open(path.c_str(), O_WRONLY | O_CLOEXEC)
                               : create_temporary_file(temporary_path, is_private ? 0600 : 0666);
    if (descriptor < 0) throw std::system_error(errno, std::generic_category(), path);

    const bool is_written =
        write_all(descriptor, bytes) &&
        (is_special ||
         (fsync(descriptor) == 0 && std::rename(temporary_path.c_str(), target.c_str()) == 0));
    const int error = errno;
    if (!is_written && !is_special) unlink(temporary_path.c_str());
    close(descriptor);
    if (!is_written) throw std::system_error(error, std::generic_category(), path);
    if (!is_special) sync_directory(fs::path(target).parent_path());
}

std::filesystem::path get_install_root() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

fs::path get_user_directory() {
    const auto get_variable = [](const char* name) {
        const char* value = std::getenv(name);
        return fs::path(value != nullptr ? value : "");
    };
    // The XDG Base Directory Specification says to ignore a relative path.
    if (const fs::path data_home = get_variable("XDG_DATA_HOME"); data_home.is_absolute())
        return data_home / "ninekey";
    if (const fs::path home = get_variable("HOME"); !home.empty())
        return home / ".local/share/ninekey";
    throw std::runtime_error("no data directory: set HOME, or XDG_DATA_HOME to an absolute path");
}

// NOLINTNEXTLINE(misc-no-recursion): once for each missing directory.
void create_private_directory(const fs::path& directory) {
    if (std::error_code ignored; fs::exists(directory, ignored) || !directory.has_relative_path())
        return;
    create_private_directory(directory.parent_path());
    if (mkdir(directory.c_str(), S_IRWXU) != 0 && errno != EEXIST)
        throw std::system_error(errno, std::generic_category(), directory);
    sync_directory(directory.parent_path());
}

}  // namespace ninekey
