#pragma once

#include "core/decoder/vocabulary.hpp"

namespace ninekey {

/// Ranks whole words for a Session in place of the predictive decoder. Such a session has no modes,
/// predictions, locked letters or automatic capitals, and the punctuation key always starts a word
/// of its own. The session calls it from its own thread, and does not own it.
class RankingPolicy {
public:
    /// Returns the number of candidates for `keys`, which are not empty.
    virtual std::size_t rank(const Vocabulary& vocabulary, const Keys& keys) = 0;

    /// `index` is below the last result of `rank`.
    [[nodiscard]] virtual Spelling get_word(std::size_t index) const = 0;

    virtual void count_use(const Vocabulary& vocabulary, const Spelling& word) = 0;

protected:
    ~RankingPolicy() = default;
};

}  // namespace ninekey
