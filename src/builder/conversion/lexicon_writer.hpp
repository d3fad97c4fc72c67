// Builds the arrays of a conversion section that describe its words.
#pragma once

#include <string>
#include <vector>

#include "builder/conversion/conversion_source.hpp"
#include "core/model/conversion_model.hpp"

namespace ninekey {

/// The members are those of ConversionModel.
struct ConversionLexicon {
    std::vector<ConversionModel::Syllable> syllables;
    std::vector<ConversionModel::Node> nodes;
    std::vector<ConversionModel::Entry> entries;
    std::u16string strings;
    std::vector<std::uint32_t> entries_by_text;
    std::vector<std::uint32_t> entries_by_token;
    /// The pack's token for each word token of the source. They are in the order of their
    /// readings, so that the successors with a given prefix are a range.
    std::vector<Token> tokens;
};

/// `character_ngrams` is the compiled character model of `source`, whose indexes are in range.
/// Throws std::runtime_error if no entry can be typed, or if there are too many syllables.
[[nodiscard]] ConversionLexicon build_conversion_lexicon(const ConversionSource& source,
                                                         const Ngrams& character_ngrams);

}  // namespace ninekey
