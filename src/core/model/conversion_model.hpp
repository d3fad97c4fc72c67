// The lexicon and the language models of conversion. docs/pack-format.md specifies the encoding. A
// view of a pack: immutable and thread-safe.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/function_ref.hpp"
#include "core/model/conversion_section.hpp"
#include "core/model/conversion_weights.hpp"
#include "core/model/ngrams.hpp"
#include "core/text/input_method.hpp"

namespace ninekey {

/// A reading is a string of symbols: indexes of `syllables` for pinyin, and otherwise input units.
/// A trie finds entries by the labels of those symbols. Indexes inside the arrays are not
/// validated, so read them through the member functions, which clamp them.
struct ConversionModel {
    static constexpr Token kClauseStart = 0;
    static constexpr Token kClauseEnd = 1;
    static constexpr Token kUnknown = 2;
    static constexpr std::size_t kMaxReadingLength = 48;
    static constexpr std::size_t kMaxSyllableCount = 512;
    static constexpr std::size_t kLetterCount = 26;
    /// An estimate is a weighted cost without context, in steps of this size.
    static constexpr Cost kEstimateStep = kBit / 4;
    static constexpr std::uint8_t kNoEstimate = UINT8_MAX;

    struct Parameters {
        std::uint32_t method;
        std::uint16_t class_count;
        std::uint16_t unknown_class;
        ConversionWeights weights;
    };

    /// Sorted by keys. The last kLetterCount are the single letters that stand for an initial.
    struct Syllable {
        static constexpr std::size_t kMaxLength = 6;

        [[nodiscard]] std::string_view get_letters() const {
            const char* const end =
                std::find_if(letters.data(), letters.data() + kMaxLength,
                             [](char byte) { return byte < 'a' || byte > 'z'; });
            return make_string_view(letters.data(), end);
        }

        std::uint32_t keys;  ///< A digit in each 4 bits, from bit 20 down; UINT32_MAX for a letter.
        char16_t label;      ///< The index of the first syllable that has the same keys.
        std::array<char, kMaxLength> letters;
    };

    /// Breadth-first from the root, and followed by a sentinel. Siblings are sorted by label.
    struct Node {
        std::uint32_t first_child;
        std::uint32_t first_entry;
        char16_t label;
        std::uint8_t entry_estimate;       ///< The minimum over its own entries.
        std::uint8_t descendant_estimate;  ///< The minimum over those of its descendants.
    };

    /// Those of a node are sorted by estimate.
    struct Entry {
        enum Flag : std::uint8_t { kOffensive = 1, kDependent = 2 };

        std::uint32_t offset;  ///< In `strings`, of its text and then its reading.
        std::uint32_t token : 24;
        std::uint32_t flags : 8;
        std::uint16_t left_class;
        std::uint16_t right_class;
        std::uint8_t text_length;
        std::uint8_t reading_length;
        std::uint8_t cost;
        std::uint8_t estimate;
    };

    struct Range {
        std::uint32_t begin;
        std::uint32_t end;
    };

    /// Requires an input method.
    explicit ConversionModel(const ConversionSection& section);
    /// Reports a malformed section through `reader`.
    explicit ConversionModel(ArrayReader& reader) { read_arrays(reader); }

    /// These two require `node + 1 < nodes.size()`, which also holds for each child.
    [[nodiscard]] Range get_children(std::uint32_t node) const {
        return {nodes[node].first_child, std::min(nodes[node + 1].first_child,
                                                  static_cast<std::uint32_t>(nodes.size() - 1))};
    }
    [[nodiscard]] Range get_entries(std::uint32_t node) const {
        return {nodes[node].first_entry,
                std::min(nodes[node + 1].first_entry, static_cast<std::uint32_t>(entries.size()))};
    }

    [[nodiscard]] std::uint32_t clamp_entry(std::uint64_t index) const {
        return static_cast<std::uint32_t>(std::min<std::uint64_t>(index, entries.size() - 1));
    }
    /// In UTF-16, and never empty.
    [[nodiscard]] std::u16string_view get_text(const Entry& entry) const {
        return get_string(entry.offset, entry.text_length);
    }
    [[nodiscard]] std::u16string_view get_reading(const Entry& entry) const {
        return get_string(std::uint64_t{entry.offset} + entry.text_length,
                          std::min<std::size_t>(entry.reading_length, kMaxReadingLength));
    }

    /// Requires kPinyin.
    [[nodiscard]] const Syllable& get_syllable(char16_t symbol) const {
        return syllables[std::min<std::size_t>(symbol, syllables.size() - 1)];
    }
    [[nodiscard]] char16_t get_label(char16_t symbol) const {
        return method == InputMethod::kPinyin ? get_syllable(symbol).label : symbol;
    }

    [[nodiscard]] Token get_character_token(char16_t unit) const {
        const std::uint64_t token =
            unit < character_tokens.size() ? character_tokens[unit] : kUnknown;
        return token < character_ngrams.token_count() ? static_cast<Token>(token) : kUnknown;
    }

    [[nodiscard]] Cost get_connection_cost(std::size_t right_class, std::size_t left_class) const {
        const std::size_t index = right_class * parameters.class_count + left_class;
        return index < connection_costs.size() ? connection_costs[index] * kCostStep : 0;
    }

    /// Visits the entries whose text is a prefix of `text`, the longest first and then by estimate,
    /// while `visit` returns true.
    void for_each_prefix_entry(std::u16string_view text,
                               FunctionRef<bool(std::uint32_t)> visit) const;

    InputMethod method = InputMethod::kNone;
    Parameters parameters{};
    std::span<const Node> nodes;
    std::span<const Entry> entries;
    std::span<const char16_t> strings;
    BitArray entries_by_text;
    /// The best entry for each word token after kUnknown. They are in the order of their labels.
    BitArray entries_by_token;
    Ngrams word_ngrams;
    Ngrams character_ngrams;
    std::span<const std::int8_t> connection_costs;
    std::span<const Syllable> syllables;
    BitArray character_tokens;  ///< By UTF-16 code unit.

private:
    void read_arrays(ArrayReader& reader);

    [[nodiscard]] std::u16string_view get_string(std::uint64_t offset, std::size_t length) const {
        if (length == 0 || offset + length > strings.size()) return u"\uFFFD";
        return {strings.data() + offset, length};
    }
};

}  // namespace ninekey
