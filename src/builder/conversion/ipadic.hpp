// Reads the CSV files of MeCab's IPA dictionary. Thread-safe.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ninekey {

/// The views point into the parsed text.
struct IpadicEntry {
    static constexpr std::uint16_t kClassCount = 1316;
    static constexpr std::uint16_t kCommonNounClass = 1285;

    std::string_view text;
    std::string_view reading;  ///< In katakana, or else the same as `text`.
    /// The dictionary form of a word that inflects; otherwise empty.
    std::string_view lemma;
    /// MeCab's context id: the part of speech and the inflection, in 1..kClassCount - 1.
    std::uint16_t word_class = kCommonNounClass;
    std::int16_t cost = 0;  ///< Within one class, frequent words have low costs.
    /// A particle, an auxiliary or a suffix.
    bool is_dependent = false;
};

/// Returns `bytes` as UTF-8. Throws TextError unless they are EUC-JP.
[[nodiscard]] std::string decode_euc_jp(std::string_view bytes);

/// Appends the rows of `csv`, which is UTF-8, to `entries`. Throws TextError if one is malformed.
void parse_ipadic(std::string_view csv, std::vector<IpadicEntry>& entries);

}  // namespace ninekey
