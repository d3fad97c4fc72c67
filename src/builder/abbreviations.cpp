#include "builder/abbreviations.hpp"

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "builder/language_lines.hpp"
#include "builder/spelling_map.hpp"
#include "formatting/format_text.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

/// The costs of the two frequencies: probabilities of 2^-14 and 2^-19.
constexpr std::uint8_t kCommonCost = 112;
constexpr std::uint8_t kRareCost = 152;
/// A stem that costs less than this is frequent as another word, as "m" is in French.
constexpr std::uint8_t kMinCost = 96;

struct Abbreviation {
    std::string text;
    Spelling folded;
    std::uint8_t cost;

    /// The stem is the text without its final period, if it has one.
    [[nodiscard]] Spelling get_stem() const {
        return is_abbreviation(text) ? folded.slice(0, folded.size - 1U) : folded;
    }
};

std::vector<Abbreviation> read_abbreviations(std::string_view language_code, const Layout& layout) {
    std::vector<Abbreviation> abbreviations;
    for (std::string_view line : read_language_lines("abbreviations.txt", language_code)) {
        const std::string_view frequency = consume_field(line);
        if (frequency != "common" && frequency != "rare")
            throw std::runtime_error(format_text(
                "abbreviations.txt: frequency '{}' is not `common` or `rare`", frequency));
        while (!line.empty()) {
            const std::string_view text = consume_field(line);
            if (const auto spelling = layout.spell(text))
                abbreviations.push_back({std::string(text), fold_case(*spelling),
                                         frequency == "common" ? kCommonCost : kRareCost});
        }
    }
    return abbreviations;
}

}  // namespace

void add_abbreviations(std::string_view language_code, const Layout& layout, Model& model) {
    const std::vector<Abbreviation> abbreviations = read_abbreviations(language_code, layout);
    constexpr int kAbsent = 256;
    SpellingMap<int> costs;  // in the model, of each abbreviation and stem
    for (const Abbreviation& abbreviation : abbreviations)
        costs[abbreviation.folded] = costs[abbreviation.get_stem()] = kAbsent;
    for (const Model::Word& word : model.words) {
        const auto found = costs.find(fold_case(layout.spell(word.text).value_or(Spelling())));
        if (found != costs.end()) found->second = std::min<int>(found->second, word.cost);
    }
    for (const Abbreviation& abbreviation : abbreviations) {
        if (costs[abbreviation.folded] != kAbsent) continue;
        // Corpora of edited sentences have few abbreviations, so a stem can only lower the cost.
        const auto cost = static_cast<std::uint8_t>(
            std::clamp<int>(costs[abbreviation.get_stem()], kMinCost, abbreviation.cost));
        costs[abbreviation.folded] = cost;
        if (!model.ngrams.empty())
            model.ngrams.push_back(
                {{static_cast<Token>(Model::kFirstWord + model.words.size())}, 1, cost});
        model.words.push_back({abbreviation.text, cost});
    }
}

}  // namespace ninekey
