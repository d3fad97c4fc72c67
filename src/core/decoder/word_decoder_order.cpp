// The order of the candidates.
#include <tuple>

#include "core/decoder/word_decoder.hpp"

namespace ninekey {
namespace {

using Kind = Candidate::Kind;

/// A word with a lower unigram cost is common.
constexpr Cost kCommonWordCost = 16 * kBit;
/// A word with a lower one keeps its first position against a word that was used once.
constexpr Cost kProtectedWordCost = 12 * kBit;
/// The ranks below this are fixed ranks.
constexpr Cost kFirstRank = 32;
constexpr int kReservedCount = 4;

/// For the first position: matches precede guesses, which precede the rest.
bool precedes(const ScoredCandidate& left, const ScoredCandidate& right) {
    const auto make_key = [](const ScoredCandidate& candidate) {
        return std::tuple(candidate.kind != Kind::kMatch, !candidate.is_exact(), candidate.cost);
    };
    return make_key(left) < make_key(right);
}

/// The reserved position that a candidate competes for; 0 for none.
std::size_t find_reserved_index(const ScoredCandidate& candidate, std::size_t key_count) {
    if (candidate.kind == Kind::kCompletion) return 3;
    if (candidate.kind != Kind::kMatch) return 0;
    if (!kIsSmall && candidate.text_number != 0 && candidate.word.user_id != kNoUserWord) return 2;
    return key_count > 1 && candidate.word.cost() < kCommonWordCost ? 1 : 0;
}

/// For a few distinct numbers, a rank sort is faster than a comparison sort, as it has no branches.
template <class Numbers>
void sort_by_counting(Numbers& numbers) {
    const Numbers unsorted = numbers;
    for (const std::uint32_t number : unsorted) {
        std::uint32_t index = 0;
        for (const std::uint32_t other : unsorted) index += other < number ? 1 : 0;
        numbers[index] = number;
    }
}

}  // namespace

unsigned WordDecoder::get_use_count(const Word& word) const {
    return word.user_id == kNoUserWord ? 0 : vocabulary_.user().words()[word.user_id].use_count;
}

/// One use is weak evidence against a very common word, so if it alone has made a match the best,
/// that match is moved behind the common one.
void WordDecoder::limit_single_use() {
    if (candidates_.empty()) return;
    ScoredCandidate& best = *std::min_element(candidates_.begin(), candidates_.end(), precedes);
    if (best.kind != Kind::kMatch || best.fixed_rank != 0 || get_use_count(best.word) != 1 ||
        (vocabulary_.user().words()[best.word.user_id].flags & UserWord::kAdded) != 0)
        return;
    ScoredCandidate unused = best;
    unused.word.user_id = kNoUserWord;
    for (Language language = 0; language < vocabulary_.get_language_count(); ++language)
        unused.word.entries[language].cost = vocabulary_.get_pack_cost(best.word, language);
    Cost limit = unused.compute_cost(hypotheses_[best.hypothesis]);
    const ScoredCandidate* common = nullptr;
    for (const ScoredCandidate& candidate : candidates_) {
        if (&candidate == &best || candidate.kind != Kind::kMatch || candidate.cost >= limit ||
            vocabulary_.get_pack_cost(candidate.word, vocabulary_.get_active_language()) >=
                kProtectedWordCost)
            continue;
        common = &candidate;
        limit = candidate.cost;
    }
    if (common == nullptr) return;
    best.extra_cost += limit + 1 - best.cost;
    best.cost = limit + 1;
}

void WordDecoder::move_to_front(const Spelling& spelling) {
    ScoredCandidate* found = candidates_.begin();
    const auto is_same = [&](const ScoredCandidate& candidate) {
        return candidate.text_number == 0 && candidate.get_reading() == fold_case(spelling);
    };
    // Of two words that differ only in case, the one that would be displayed twice.
    for (ScoredCandidate& candidate : candidates_) {
        if (is_same(candidate) &&
            (!is_same(*found) || apply_casing(candidate.get_surface(), casing_) == spelling))
            found = &candidate;
    }
    if (candidates_.empty() || !is_same(*found)) {
        candidates_.truncate(kMaxCandidateCount - 1);
        candidates_.push_back(
            {.word = vocabulary_.find_word(spelling), .keys_consumed = keys_.size});
        found = candidates_.end() - 1;
    }
    found->kind =
        found->word.is_known || found->word.spelling.empty() ? Kind::kMatch : Kind::kGuess;
    std::swap(*found, candidates_[0]);
}

/// After those with a fixed rank, the best exact candidate is first. The next common match is
/// second, since '*' is mostly pressed for it, and then a matching entry and the best completion.
/// The rest are ordered by cost, but corrections stay behind all matches.
void WordDecoder::sort_candidates(bool is_first_forced) {
    const ScoredCandidate* first =
        is_first_forced ? candidates_.begin()
                        : std::min_element(candidates_.begin(), candidates_.end(), precedes);
    std::array<const ScoredCandidate*, kReservedCount> reserved = {first};
    Cost max_match_cost = -kImpossible;
    for (const ScoredCandidate& candidate : candidates_) {
        if (candidate.kind == Kind::kMatch)
            max_match_cost = std::max(max_match_cost, candidate.cost);
        const std::size_t index = find_reserved_index(candidate, keys_.size);
        if (&candidate != first && index != 0 &&
            (reserved[index] == nullptr || candidate.cost < reserved[index]->cost))
            reserved[index] = &candidate;
    }
    order_.clear();
    for (const ScoredCandidate& candidate : candidates_) {
        const Cost cost = candidate.kind == Kind::kCorrection
                              ? std::max(candidate.cost, max_match_cost + 1 + candidate.cost / kBit)
                              : candidate.cost;
        // Costs can be negative.
        Cost rank =
            std::clamp<Cost>(cost + 64 * kBit, kFirstRank + kReservedCount, kImpossible - 1);
        for (std::size_t index = 0; index < reserved.size(); ++index) {
            if (&candidate == reserved[index]) rank = kFirstRank + static_cast<Cost>(index);
        }
        if (candidate.fixed_rank != 0) rank = candidate.fixed_rank;
        if (&candidate == first && is_first_forced) rank = 0;
        order_.push_back(static_cast<std::uint32_t>(rank) * kRankUnit +
                         static_cast<std::uint32_t>(&candidate - candidates_.begin()));
    }
    sort_by_counting(order_);
}

}  // namespace ninekey
