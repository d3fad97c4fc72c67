// Finds the user's blocked words in converted text. Not thread-safe; no call fails.
#pragma once

#include <bitset>

#include "core/conversion/word.hpp"
#include "core/user/user_words.hpp"

namespace ninekey::conversion {

class BlockedWords {
public:
    /// Keeps a reference to `words`.
    explicit BlockedWords(const UserWords& words) : words_(words) {}

    /// Call it whenever a word has been blocked.
    void rebuild();

    [[nodiscard]] bool empty() const { return is_empty_; }

    /// A quick test, without which `is_blocked` is false.
    [[nodiscard]] bool may_end_in(std::u16string_view text) const {
        return !is_empty_ && std::any_of(text.begin(), text.end(), [&](char16_t unit) {
            return last_units_[unit % last_units_.size()];
        });
    }

    /// Whether `word`, which ends `text`, is blocked or completes a blocked word. A blocked word
    /// inside a longer word of the pack does not count, as "cat" does not block "category".
    [[nodiscard]] bool is_blocked(std::u16string_view text, const Word& word) const;

    [[nodiscard]] bool is_blocked(const Word& word) const {
        return may_end_in(word.text) && is_blocked(word.text, word);
    }

private:
    const UserWords& words_;
    std::bitset<2048> last_units_;  // a Bloom filter
    bool is_empty_ = true;
};

}  // namespace ninekey::conversion
