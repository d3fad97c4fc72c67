#include "platform/input.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <optional>
#include <stdexcept>
#include <system_error>

#include "base/huge_page_vector.hpp"
#include "unicode/strings.hpp"

namespace ninekey {

namespace {

void check_input_size(const std::string& name, std::size_t size) {
    if (size > kMaxTextBytes)
        throw std::runtime_error(name + ": the size, at least " + std::to_string(size) +
                                 " bytes, exceeds the limit of 1 GiB");
}

constexpr int kPipeCapacity = 1 << 20;

/// A reader holds a pipe's lock while it copies, which stalls the writer. Splicing moves the pages
/// to a private pipe without copying, so the two copies run concurrently.
class PipeRelay {
public:
    explicit PipeRelay(int source) : source_(source) {
        // A larger pipe needs fewer context switches. This fails if `source` is not a pipe.
        is_usable_ = fcntl(source, F_SETPIPE_SZ, kPipeCapacity) > 0 &&
                     pipe2(ends_.data(), O_CLOEXEC) == 0 &&
                     fcntl(ends_[0], F_SETPIPE_SZ, kPipeCapacity) > 0;
    }
    PipeRelay(const PipeRelay&) = delete;
    PipeRelay& operator=(const PipeRelay&) = delete;
    ~PipeRelay() {
        for (const int end : ends_) {
            if (end >= 0) close(end);
        }
    }

    /// As `::read` of the source.
    ssize_t read(char* buffer, std::size_t capacity) {
        if (is_usable_ && relayed_size_ == 0) {
            const ssize_t count = splice(source_, nullptr, ends_[1], nullptr, capacity, 0);
            is_usable_ = count > 0;  // A direct read reports the end or the error.
            relayed_size_ = std::max<ssize_t>(count, 0);
        }
        if (relayed_size_ == 0) return ::read(source_, buffer, capacity);
        const ssize_t count = ::read(ends_[0], buffer, capacity);
        relayed_size_ -= std::max<ssize_t>(count, 0);
        return count;
    }

private:
    int source_;
    std::array<int, 2> ends_ = {-1, -1};
    bool is_usable_ = false;
    ssize_t relayed_size_ = 0;
};

}  // namespace

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "<stdin>" : path),
      file_(path == "-" ? nullptr : std::fopen(path.c_str(), "rbe"), std::fclose) {
    struct stat status{};
    if ((path != "-" && !file_) || fstat(descriptor(), &status) != 0)
        throw std::system_error(errno, std::generic_category(), name_);
    check_input_size(name_, static_cast<std::size_t>(status.st_size));
}

int InputFile::descriptor() const {
    return file_ ? fileno(file_.get()) : STDIN_FILENO;
}

Input::Input(const std::string& path, const ProgressCallback& on_progress) {
    const InputFile file(path);
    name_ = file.name();
    if (!map_file(file.descriptor())) read_stream(file.descriptor(), on_progress);
}

Input::Mapping::~Mapping() {
    if (data != nullptr) munmap(data, size);
}

bool Input::map_file(int descriptor) {
    struct stat status{};
    if (fstat(descriptor, &status) != 0) throw_errno();
    // A script may have read the start of standard input already.
    const off_t start = lseek(descriptor, 0, SEEK_CUR);
    if (!S_ISREG(status.st_mode) || start < 0 || start >= status.st_size) return false;
    const auto size = static_cast<std::size_t>(status.st_size);
    check_input_size(name_, size);
    void* data = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (data == MAP_FAILED) return false;
    memory_.data = static_cast<char*>(data);
    memory_.size = size;
    bytes_ = {memory_.data + start, memory_.data + size};
    return true;
}

void Input::read_stream(int descriptor, const ProgressCallback& on_progress) {
    std::optional<PipeRelay> relay;  // only for a long input
    for (std::size_t size = 0;;) {
        if (size == memory_.size) grow_memory();
        bytes_ = {memory_.data, size};
        // With fewer bytes, `text()` could still lose a byte order mark.
        if (on_progress && size >= kByteOrderMark.size()) on_progress(text());
        if (!relay && size >= kPipeCapacity / 16) relay.emplace(descriptor);
        char* const end = memory_.data + size;
        const ssize_t count = relay ? relay->read(end, memory_.size - size)
                                    : ::read(descriptor, end, memory_.size - size);
        if (count == 0) return;
        if (count < 0 && errno != EINTR) throw_errno();
        if (count > 0) check_input_size(name_, size += static_cast<std::size_t>(count));
    }
}

void Input::grow_memory() {
    // Remapping moves pages without copying them. The initial capacity is small, as most inputs
    // are.
    const std::size_t size = memory_.size;
    const std::size_t capacity =
        size == 0 ? kHugePageSize / 8 : std::max(4 * size, 16 * kHugePageSize);
    void* data = size == 0 ? mmap(nullptr, capacity, PROT_READ | PROT_WRITE,
                                  MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                           : mremap(memory_.data, size, capacity, MREMAP_MAYMOVE);
    if (data == MAP_FAILED) throw_errno();
    memory_.data = static_cast<char*>(data);
    memory_.size = capacity;
    prefer_huge_pages(data, capacity);
}

void Input::throw_errno() const {
    throw std::system_error(errno, std::generic_category(), name_);
}

std::string_view Input::text() const {
    return bytes_.substr(bytes_.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

std::string Input::format_error(const TextError& error) const {
    const std::string_view preceding_text(text().data(), error.where());
    const std::string_view line = preceding_text.substr(preceding_text.rfind('\n') + 1);
    return name_ + ':' +
           std::to_string(1 + std::count(preceding_text.begin(), preceding_text.end(), '\n')) +
           ':' + std::to_string(1 + count_characters(line)) + ": " + error.what();
}

}  // namespace ninekey
