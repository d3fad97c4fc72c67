#pragma once

#include <string_view>

#include "ninekey/keypad.hpp"

namespace ninekey {

/// Checks whether words are added in alphabetical order. Most lists are sorted, and detecting that
/// while each word is in cache saves a sort. Keeps views of the words, which must not be empty.
class OrderCheck {
public:
    [[nodiscard]] bool is_sorted() const { return is_sorted_; }

    void add(std::string_view word) {
        is_sorted_ = is_sorted_ && !alphabetical(word, last_);
        if (first_.empty()) first_ = word;
        last_ = word;
    }

    /// Equivalent to adding the words of `later`.
    void add(const OrderCheck& later) {
        if (later.first_.empty()) return;
        add(later.first_);
        is_sorted_ = is_sorted_ && later.is_sorted_;
        last_ = later.last_;
    }

private:
    std::string_view first_;
    std::string_view last_;
    bool is_sorted_ = true;
};

}  // namespace ninekey
