#include "platform/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <exception>
#include <new>
#include <system_error>

#include "platform/diagnostics.hpp"
#include "platform/files.hpp"

namespace ninekey {
namespace {

volatile std::sig_atomic_t sigbus_status = 1;

extern "C" void handle_sigbus(int /*signal*/) {
    // NOLINTNEXTLINE(bugprone-signal-handler): print_diagnostic is async-signal-safe.
    print_diagnostic("a file was truncated while it was being read");
    _exit(sigbus_status);
}

/// Null-terminated; it points into `path` and `arguments`.
std::vector<char*> make_argv(std::string& path, std::vector<std::string>& arguments) {
    std::vector<char*> pointers = {path.data()};
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);
    return pointers;
}

}  // namespace

int run_program(const std::function<int()>& run, int failure_status) noexcept {
    sigbus_status = failure_status;
    (void)std::signal(SIGBUS, handle_sigbus);
    (void)std::signal(SIGXFSZ, SIG_IGN);  // so that the write fails, and is reported
    try {
        return run();
    } catch (const std::bad_alloc&) {
        print_diagnostic("out of memory");
    } catch (const std::exception& error) {
        print_diagnostic(error.what());
    }
    return failure_status;
}

void exec_helper(const char* name, std::vector<std::string> arguments) {
    std::string path = get_install_root() / NINEKEY_LIBEXECDIR / name;
    execv(path.c_str(), make_argv(path, arguments).data());
    throw std::system_error(errno, std::generic_category(), path);
}

void run_helper_silently(const char* name, std::vector<std::string> arguments) {
    std::string path = get_install_root() / NINEKEY_LIBEXECDIR / name;
    const std::vector<char*> argv = make_argv(path, arguments);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (pid_t child = 0;
        posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ) == 0) {
        while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) continue;
    }
    posix_spawn_file_actions_destroy(&actions);
}

}  // namespace ninekey
