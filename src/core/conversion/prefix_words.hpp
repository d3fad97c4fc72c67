// The distinct words that start the input, by the offset at which they end. They are collected
// with each column of the lattice, so that counting the candidates takes no search. Not
// thread-safe; no call fails.
#pragma once

#include "core/conversion/dictionary.hpp"

namespace ninekey::conversion {

class PrefixWords {
public:
    static constexpr std::size_t kCapacity = 6144;

    struct Item {
        WordHandle word;
        std::uint32_t text_hash;
        std::uint16_t estimate;  ///< Includes `penalty`.
        std::uint16_t penalty;
        std::uint8_t end;
        Match match;
    };

    static std::size_t memory_needed();
    /// Keeps a reference to `dictionary`.
    PrefixWords(const Dictionary& dictionary, Arena& arena);

    [[nodiscard]] std::span<const Item> items() const { return items_.first(size_); }
    void truncate(std::size_t size) { size_ = size; }

    /// Has no effect if the word is blocked, or if there is no capacity.
    void append(WordHandle word, Cost estimate, Cost penalty, std::size_t end, Match match);

    /// Keeps one item for each text among those from `begin` on, in their order. The best replaces
    /// the first, unless it is unfinished and the first is not.
    void remove_duplicates(std::size_t begin);

private:
    const Dictionary& dictionary_;
    std::span<Item> items_;
    std::span<std::uint16_t> slots_;  // scratch for `remove_duplicates`
    std::size_t size_ = 0;
};

}  // namespace ninekey::conversion
