// Typed views of a pack's sections. docs/pack-format.md specifies them.
#pragma once

#include <span>
#include <string_view>

#include "core/model/conversion_section.hpp"
#include "core/model/cost_bounds.hpp"
#include "core/model/emoji_table.hpp"
#include "core/model/lexicon.hpp"
#include "core/model/network.hpp"
#include "core/model/ngrams.hpp"
#include "core/pack/pack_header.hpp"
#include "core/text/special_token.hpp"
#include "ninekey/pack.hpp"

namespace ninekey {

/// The tokens of the letter model are the case-folded letters and these two.
inline constexpr Token kWordEnd = 0;
inline constexpr Token kWordStart = kUpper;

/// Does not own the pack's bytes. Immutable and thread-safe.
struct PackView {
    /// `bytes` must have a valid header. If they contain only Pack::Parts::kWords, the members
    /// from `counts` to `conversion` are empty. If a section is malformed, `is_valid` is false and
    /// no other member may be used.
    explicit PackView(std::span<const std::byte> bytes);
    explicit PackView(const Pack& pack) : PackView(pack.bytes()) {}

    [[nodiscard]] Token get_token(SpecialToken special) const {
        return words.size() + static_cast<Token>(special);
    }

    std::string_view language;
    std::string_view credits;
    const Layout* layout;
    Lexicon words;
    BitArray counts;  ///< By word id; empty unless the pack was built from a list with counts.
    Ngrams contexts;  ///< The word n-grams; has no tokens if the pack was built without text.
    Network network;
    Ngrams letters;
    Lexicon prefixes;
    Lexicon suffixes;
    CostBounds bounds;
    /// Lower-case words that attach to a number, such as "st nd rd th", most probable first. It is
    /// printable UTF-8, and may be empty.
    std::string_view number_suffixes;
    [[no_unique_address]] EmojiTable emoji;
    [[no_unique_address]] ConversionSection conversion;
    bool is_valid;

private:
    class SectionReader;
    explicit PackView(SectionReader sections);
};

}  // namespace ninekey
