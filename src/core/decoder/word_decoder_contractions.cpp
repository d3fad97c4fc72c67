// Ranks "don't" against "dont" when the keys omit the apostrophe.
#include <algorithm>

#include "core/decoder/word_decoder.hpp"

namespace ninekey {
namespace {

/// A word is a misspelled contraction if the pack finds that one this much more probable.
constexpr Cost kMinContractionMargin = 5 * kBit / 2;
/// One such word counts as the user's habit for this many tokens.
constexpr UserHistory::Position kHabitTokenCount = 512;

/// Returns the letters in lower case.
Spelling remove_joiner(const Layout& layout, const Spelling& spelling) {
    Spelling result = in_alphabet({}, spelling.alphabet);
    for (const Letter letter : fold_case(spelling)) {
        if (letter != layout.joiner) result.push_back(letter);
    }
    return result;
}

bool is_misspelling(const Vocabulary& vocabulary, const Word& word, const Word& contraction) {
    const Language language = vocabulary.get_active_language();
    return fold_case(word.spelling) == remove_joiner(vocabulary.layout(), contraction.spelling) &&
           vocabulary.get_pack_cost(word, language) >
               vocabulary.get_pack_cost(contraction, language) + kMinContractionMargin;
}

}  // namespace

/// Whether the user has recently written a contraction without its apostrophe.
bool WordDecoder::omits_apostrophes() {
    const UserHistory& user = vocabulary_.user();
    UserHistory::Position& position = omissions_.scanned_end;
    // Positions have been reused, or are too old to matter.
    if (position > user.now() || user.now() - position > kHabitTokenCount ||
        position < user.oldest())
        omissions_ = {user.now() - std::min(user.now() - user.oldest(), kHabitTokenCount), 0};
    for (; position != user.now(); ++position) {
        // Only a word's last use can decide the expiry.
        if (user.words()[user.at(position)].last_use != position) continue;
        const Spelling spelling = user.words().spelling(user.at(position));
        vocabulary_.for_each_joined(
            vocabulary_.layout().get_keys(spelling), {}, [&](const Word& contraction) {
                if (contraction.spelling.size == spelling.size + 1 &&
                    is_misspelling(vocabulary_, vocabulary_.find_word(spelling), contraction))
                    omissions_.expiry = position + kHabitTokenCount;
            });
    }
    return user.now() < omissions_.expiry;
}

/// The cost of not typing the punctuation in `contraction`, which is lowered just enough for it to
/// precede its misspelling. kImpossible if the punctuation is not an apostrophe.
Cost WordDecoder::compute_omission_cost(const Word& contraction) {
    if (std::count(contraction.spelling.begin(), contraction.spelling.end(),
                   vocabulary_.layout().joiner) == 0)
        return kImpossible;
    const Context& context = *hypotheses_[0].context;
    for (const ScoredCandidate& other : candidates_) {
        if (!is_misspelling(vocabulary_, other.word, contraction)) continue;
        const Cost cost = context.compute_cost(other.word) - context.compute_cost(contraction) - 1;
        if (cost >= 0 && cost < Vocabulary::kOmittedJoinerCost &&
            get_use_count(other.word) <= get_use_count(contraction) &&
            (kIsSmall || !omits_apostrophes()))
            return cost;
    }
    return Vocabulary::kOmittedJoinerCost;
}

}  // namespace ninekey
