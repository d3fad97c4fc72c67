// File system operations. Thread-safe.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace ninekey {

/// Returns false, with errno set, if a write fails.
[[nodiscard]] bool write_all(int descriptor, std::string_view bytes);

/// Writes `size` zero bytes, and syncs the file. Returns false, with errno set, if that fails.
[[nodiscard]] bool write_zeros(int descriptor, std::size_t size);

/// Removes the permissions of the group and of others. Failures are ignored.
void remove_shared_permissions(const std::filesystem::path& path);

/// Makes the creation, renaming and removal of entries in `directory` survive a power failure. An
/// empty path is the working directory. Throws std::system_error with the path and the cause.
void sync_directory(const std::filesystem::path& directory);

/// Replaces a file, or the one that it links to, atomically and durably. A kill can leave
/// `PATH.ninekey-draft`, which the next call removes. Throws std::system_error with the path and
/// the cause.
void replace_file(const std::string& path, std::string_view bytes, bool is_private = false);

/// The parent of the executable's directory, which makes build and install trees relocatable.
[[nodiscard]] std::filesystem::path get_install_root();

/// `$XDG_DATA_HOME/ninekey`, or `~/.local/share/ninekey` if that variable is not an absolute path.
/// Throws std::runtime_error if HOME is needed and unset.
[[nodiscard]] std::filesystem::path get_user_directory();

/// Durably creates `directory` and its missing parents, with mode 0700. Throws std::system_error.
void create_private_directory(const std::filesystem::path& directory);

}  // namespace ninekey
