#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace ninekey {

/// Owns the core's working memory. It is uninitialized, so unused pages are never faulted in.
class HeapBuffer {
public:
    explicit HeapBuffer(std::size_t size)
        : bytes_(static_cast<std::byte*>(::operator new(size))), size_(size) {}

    [[nodiscard]] std::span<std::byte> bytes() const { return {bytes_.get(), size_}; }

private:
    struct Deleter {
        void operator()(std::byte* bytes) const { ::operator delete(bytes); }
    };
    std::unique_ptr<std::byte, Deleter> bytes_;
    std::size_t size_;
};

}  // namespace ninekey
