// The emoji of a pack, and their keywords. docs/pack-format.md specifies the encoding. A view of a
// pack: immutable and thread-safe. It is empty if the pack has no emoji, and with NINEKEY_SMALL.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/packed_arrays.hpp"
#include "base/static_vector.hpp"
#include "core/model/lexicon.hpp"
#include "ninekey/features.hpp"

namespace ninekey {

class EmojiTable {
public:
    /// The maximum size of one emoji in UTF-8.
    static constexpr std::size_t kMaxEmojiBytes = 32;
    static constexpr std::size_t kMaxMatchCount = 3;
    using Matches = StaticVector<std::uint16_t, kMaxMatchCount>;

    EmojiTable() = default;

#ifdef NINEKEY_SMALL
    explicit EmojiTable(ArrayReader& /*reader*/) {}
    [[nodiscard]] std::size_t size() const { return 0; }
    [[nodiscard]] std::string_view operator[](std::size_t /*index*/) const { return {}; }
    [[nodiscard]] Matches find(WordId /*keyword*/) const { return {}; }
#else
    /// Reports malformed arrays through `reader`.
    explicit EmojiTable(ArrayReader& reader);

    [[nodiscard]] std::size_t size() const { return ends_.size(); }

    /// Returns 1 to kMaxEmojiBytes bytes of printable UTF-8 without spaces: U+FFFD if the entry is
    /// corrupt or `index >= size()`. The most used emoji have the lowest indexes.
    [[nodiscard]] std::string_view operator[](std::size_t index) const;

    /// Returns the indexes of the emoji for a word of the pack's lexicon, best first. Each is below
    /// `size()`.
    [[nodiscard]] Matches find(WordId keyword) const;

private:
    std::span<const char> text_;
    std::span<const std::uint16_t> ends_;     // of each emoji in text_
    std::span<const WordId> keywords_;        // ascending, and repeated for each match
    std::span<const std::uint16_t> matches_;  // the emoji index for each item of keywords_
#endif
};

}  // namespace ninekey
