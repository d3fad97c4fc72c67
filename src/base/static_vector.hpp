#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <functional>

namespace ninekey {

/// A vector with inline storage and a fixed capacity. It never allocates.
template <class T, std::size_t kCapacity>
class StaticVector {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool full() const { return size_ == kCapacity; }

    [[nodiscard]] T* begin() { return items_.data(); }
    [[nodiscard]] T* end() { return begin() + size_; }
    [[nodiscard]] const T* begin() const { return items_.data(); }
    [[nodiscard]] const T* end() const { return begin() + size_; }
    [[nodiscard]] T& operator[](std::size_t index) { return items_[index]; }
    [[nodiscard]] const T& operator[](std::size_t index) const { return items_[index]; }
    [[nodiscard]] const T& back() const { return items_[size_ - 1]; }

    /// Aborts if the vector is full.
    void push_back(const T& item) {
        if (full()) std::abort();
        items_[size_++] = item;
    }

    /// Inserts into a sorted vector, after equal items. If it is full, discards the greatest item.
    template <class Less = std::less<>>
    void insert_top_k(const T& item, Less less = {}) {
        if (full() && !less(item, back())) return;
        std::size_t index = full() ? size_ - 1 : size_++;
        for (; index > 0 && less(item, items_[index - 1]); --index)
            items_[index] = items_[index - 1];
        items_[index] = item;
    }

    void truncate(std::size_t size) { size_ = std::min(size_, size); }
    void clear() { size_ = 0; }

private:
    std::array<T, kCapacity> items_;
    std::size_t size_ = 0;
};

}  // namespace ninekey
