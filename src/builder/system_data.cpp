#include "builder/system_data.hpp"

#include <glob.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <system_error>

#include "formatting/format_text.hpp"
#include "platform/files.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

/// These return an empty path if there is no match.
std::string find_file(std::string_view pattern) {
    glob_t matches{};
    // NOLINTNEXTLINE(concurrency-mt-unsafe): only tilde expansion, which is off, is unsafe.
    const bool is_found = glob(std::string(pattern).c_str(), 0, nullptr, &matches) == 0;
    std::string path = is_found ? matches.gl_pathv[0] : "";
    globfree(&matches);
    return path;
}

std::string find_program(std::string_view name) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing modifies the environment.
    const char* variable = std::getenv("PATH");
    const std::string_view directories = variable != nullptr ? variable : "/usr/bin";
    for (const auto directory : std::views::split(directories, ':')) {
        std::string path = format_text("{}/{}", std::string_view(directory), name);
        if (access(path.c_str(), X_OK) == 0) return path;
    }
    return {};
}

/// A standard stream of a child process. Unlike a pipe, it never blocks either process.
class MemoryFile {
public:
    explicit MemoryFile(std::string_view bytes = {})
        : descriptor_(memfd_create("ninekey", MFD_CLOEXEC)) {
        if (descriptor_ >= 0 && write_all(descriptor_, bytes) &&
            lseek(descriptor_, 0, SEEK_SET) == 0)
            return;
        const int error = errno;
        close(descriptor_);
        throw std::system_error(error, std::generic_category(), "cannot create a memory file");
    }
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile() { close(descriptor_); }

    [[nodiscard]] int descriptor() const { return descriptor_; }

    [[nodiscard]] std::string read_bytes() const {
        std::string bytes(static_cast<std::size_t>(lseek(descriptor_, 0, SEEK_END)), '\0');
        if (pread(descriptor_, bytes.data(), bytes.size(), 0) != std::ssize(bytes))
            throw std::system_error(errno, std::generic_category(), "cannot read a memory file");
        return bytes;
    }

private:
    int descriptor_;
};

}  // namespace

std::vector<std::string> find_system_files(std::string_view language_name,
                                           std::initializer_list<SystemFile> files) {
    std::vector<std::string> paths;
    std::vector<std::string_view> missing_packages;
    for (const auto& [package, pattern] : files) {
        paths.push_back(pattern.starts_with('/') ? find_file(pattern) : find_program(pattern));
        if (paths.back().empty() && !std::ranges::contains(missing_packages, package))
            missing_packages.push_back(package);
    }
    if (missing_packages.empty()) return paths;
    std::string message = format_text(
        "{} requires Debian packages that are not installed; run: sudo apt install", language_name);
    for (const std::string_view package : missing_packages) message += format_text(" {}", package);
    throw std::runtime_error(message);
}

std::string capture_output(std::vector<std::string> arguments, std::string_view standard_input) {
    std::vector<char*> argv(arguments.size() + 1);
    std::ranges::transform(arguments, argv.begin(), [](std::string& text) { return text.data(); });
    const MemoryFile input(standard_input);
    const MemoryFile output;
    const MemoryFile diagnostics;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input.descriptor(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output.descriptor(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, diagnostics.descriptor(), STDERR_FILENO);
    pid_t child = 0;
    const int error = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), arguments[0]);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    if (status == 0) return output.read_bytes();
    const std::string message = diagnostics.read_bytes();
    throw std::runtime_error(
        format_text("{} {} {}{}{}", arguments[0],
                    WIFEXITED(status) ? "exited with status" : "was terminated by signal",
                    WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status),
                    message.empty() ? "" : ": ", get_first_line(message)));
}

}  // namespace ninekey
