#pragma once

#include <unistd.h>

namespace ninekey {

/// Owns a file descriptor, or the -1 of a failed `open`, for which every system call fails.
class Descriptor {
public:
    explicit Descriptor(int value) : value_(value) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (is_open()) close(value_);
    }

    [[nodiscard]] bool is_open() const { return value_ >= 0; }
    [[nodiscard]] int get() const { return value_; }

private:
    int value_;
};

}  // namespace ninekey
