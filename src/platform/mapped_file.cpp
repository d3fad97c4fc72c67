#include "platform/mapped_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/time.h>

#include <array>
#include <csignal>
#include <ctime>
#include <utility>

#include "platform/diagnostics.hpp"

namespace ninekey {
namespace {

/// A write within one timestamp tick of the previous one may keep the modification time. FAT has
/// the longest tick.
constexpr std::time_t kMaxTickSeconds = 2;

/// Modified bytes can cause a crash, or an endless loop, which a timer of CPU time interrupts.
/// `run_program` reports SIGBUS, which a truncation raises.
constexpr std::array kSignals = {SIGSEGV, SIGFPE, SIGABRT, SIGVTALRM};
constexpr timeval kCheckInterval = {0, 200'000};

std::array<struct sigaction, kSignals.size()> previous_actions;
MappedFile* first_file = nullptr;

void set_timer(timeval interval) {
    const itimerval timer = {interval, interval};
    setitimer(ITIMER_VIRTUAL, &timer, nullptr);
}

void restore_signal_actions() {
    for (std::size_t index = 0; index < kSignals.size(); ++index)
        sigaction(kSignals[index], &previous_actions[index], nullptr);
}

}  // namespace

std::unique_ptr<MappedFile> MappedFile::map(int descriptor) {
    struct stat status{};
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_mtime >= std::time(nullptr) - kMaxTickSeconds ||
        lseek(descriptor, 0, SEEK_CUR) != 0)
        return nullptr;
    std::unique_ptr<MappedFile> file(new MappedFile(descriptor, status));
    return file->address_ != MAP_FAILED ? std::move(file) : nullptr;
}

MappedFile::MappedFile(int descriptor, const struct stat& status)
    : descriptor_(fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)),
      status_(status),
      address_(mmap(nullptr, static_cast<std::size_t>(status.st_size), PROT_READ, MAP_PRIVATE,
                    descriptor_.get(), 0)),
      next_(std::exchange(first_file, this)) {
    if (next_ != nullptr) return;
    struct sigaction action{};
    action.sa_handler = handle_signal;
    action.sa_flags = SA_RESTART;
    for (std::size_t index = 0; index < kSignals.size(); ++index)
        sigaction(kSignals[index], &action, &previous_actions[index]);
    set_timer(kCheckInterval);
}

MappedFile::~MappedFile() {
    MappedFile** link = &first_file;
    while (*link != this) link = &(*link)->next_;
    *link = next_;
    if (first_file == nullptr) {
        set_timer({});
        restore_signal_actions();
    }
    if (address_ != MAP_FAILED) munmap(address_, bytes().size());
}

std::span<const std::byte> MappedFile::bytes() const {
    return {static_cast<const std::byte*>(address_), static_cast<std::size_t>(status_.st_size)};
}

bool MappedFile::is_modified() const {
    struct stat status{};
    return fstat(descriptor_.get(), &status) != 0 || status.st_size != status_.st_size ||
           status.st_mtim.tv_sec != status_.st_mtim.tv_sec ||
           status.st_mtim.tv_nsec != status_.st_mtim.tv_nsec;
}

void MappedFile::handle_signal(int signal_number) {
    for (const MappedFile* file = first_file; file != nullptr; file = file->next_) {
        if (!file->is_modified()) continue;
        print_diagnostic("a file was modified while it was being read; run the command again");
        _exit(1);
    }
    if (signal_number == SIGVTALRM) return;
    restore_signal_actions();
    (void)std::raise(signal_number);
}

}  // namespace ninekey
