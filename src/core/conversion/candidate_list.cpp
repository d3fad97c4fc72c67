#include "core/conversion/candidate_list.hpp"

#include "core/conversion/utf16.hpp"

namespace ninekey::conversion {
namespace {

/// A character is also the way to start every word that is not on the page.
constexpr Cost kCharacterBonus = 2 * kBit;
/// An abbreviation that leaves keys over is seldom meant.
constexpr Cost kPartialAbbreviationPenalty = 5 * kBit;

constexpr std::size_t kBucketCount = 1024;

std::size_t get_bucket(std::uint32_t text_hash) {
    return (text_hash ^ text_hash >> 16) % kBucketCount;
}

bool is_exact(const Path& path) {
    return path.kind == Candidate::Kind::kMatch;
}

/// Whether two paths with the same text cannot both be candidates.
bool are_duplicates(const Path& a, const Path& b) {
    return a.end == b.end || !is_exact(a) || !is_exact(b);
}

}  // namespace

std::size_t CandidateList::memory_needed() {
    return Arena::get_size<std::uint64_t>(PrefixWords::kCapacity);
}

CandidateList::CandidateList(const Dictionary& dictionary, const Scorer& scorer,
                             const Lattice& lattice, Arena& arena)
    : dictionary_(dictionary),
      scorer_(scorer),
      lattice_(lattice),
      tail_(arena.allocate<std::uint64_t>(PrefixWords::kCapacity)) {}

void CandidateList::clear() {
    head_.clear();
    excluded_words_.reset();
    tail_size_ = 0;
    is_tail_ranked_ = false;
}

void CandidateList::for_each_word(const Path& path,
                                  FunctionRef<void(WordHandle, std::size_t)> visit) const {
    const std::size_t start = path.word_end == Path::kNoWord ? 0 : path.word_end;
    if (path.word_end != Path::kNoWord) visit(path.word, start);
    if (start == path.end) return;
    StaticVector<const Lattice::Step*, Converter::kMaxInputLength> steps;
    steps.push_back(&lattice_[path.end].hypotheses[path.hypothesis]);
    while (steps.back()->start > start) steps.push_back(&lattice_.get_previous(*steps.back()));
    for (std::size_t index = steps.size(); index-- > 0;) {
        const std::size_t end = index == 0 ? path.end : steps[index - 1]->start;
        visit(steps[index]->word, end - steps[index]->start);
    }
}

/// The backward pass of the Viterbi algorithm.
void CandidateList::estimate_suffixes() {
    const std::size_t length = dictionary_.input().size();
    std::fill_n(suffix_costs_.begin(), length, kUnreachable);
    suffix_costs_[length] = 0;
    for (std::size_t end = length; end > 0; --end) {
        const auto& estimates = lattice_[end].span_estimates[end == length ? 1 : 0];
        const Cost suffix_cost =
            suffix_costs_[end] + dictionary_.model().parameters.weights.word_penalty;
        for (std::size_t start = 0; start < end; ++start)
            suffix_costs_[start] = std::min(suffix_costs_[start], estimates[start] + suffix_cost);
    }
}

Cost CandidateList::estimate_remainder(const PrefixWords::Item& item) const {
    const std::u16string_view input = dictionary_.input();
    Cost cost = suffix_costs_[item.end];
    if (dictionary_.model().method != InputMethod::kPinyin) return cost;
    if (dictionary_.get_text(item.word).size() == 1) cost -= kCharacterBonus;
    if (item.match != Match::kExact && item.end < input.size() &&
        input[item.end - 1] != pinyin::kSeparator)
        cost += kPartialAbbreviationPenalty;
    return cost;
}

void CandidateList::append(Path path) {
    std::uint32_t text_hash = hash_text({});
    for_each_word(path, [&](WordHandle word, std::size_t /*unit_count*/) {
        text_hash = hash_text(dictionary_.get_text(word), text_hash);
    });
    if (path.word_end == Path::kNoWord) {
        for (const Lattice::Step* step = &lattice_[path.end].hypotheses[path.hypothesis];;
             step = &lattice_.get_previous(*step)) {
            const bool is_shortcut =
                step->match == Match::kInitials && step->word.source == WordHandle::kUser;
            if (step->match != Match::kExact && !is_shortcut)
                path.kind = Candidate::Kind::kCompletion;
            if (step->start == 0) break;
        }
    }
    for (HeadItem& item : head_) {
        if (item.text_hash != text_hash || !are_duplicates(item.path, path)) continue;
        if (item.path.end < path.end && !is_exact(item.path)) item.path = path;
        return;
    }
    if (!head_.full()) head_.push_back({path, text_hash});
}

std::span<const PrefixWords::Item> CandidateList::get_prefix_words(std::size_t end) const {
    const std::u16string_view input = dictionary_.input();
    // The next column has the same words, with the separator.
    if (end < input.size() && input[end] == pinyin::kSeparator) return {};
    const Lattice::Column& column = lattice_[end];
    const std::size_t items_end =
        end == input.size() ? column.prefix_end : column.unfinished_prefix_begin;
    return lattice_.prefix_words().subspan(column.prefix_begin, items_end - column.prefix_begin);
}

template <class Visit>
void CandidateList::for_each_prefix_word(Visit visit) const {
    for (std::size_t end = 1; end <= dictionary_.input().size(); ++end) {
        for (const PrefixWords::Item& item : get_prefix_words(end)) visit(item);
    }
}

void CandidateList::exclude_inexact_duplicates() {
    // A hash table of the inexact words. `tail_` is not ranked yet, and stores the chains.
    constexpr std::uint16_t kChainEnd = UINT16_MAX;
    std::array<std::uint16_t, kBucketCount> buckets;
    buckets.fill(kChainEnd);
    for_each_prefix_word([&](const PrefixWords::Item& item) {
        if (is_exact(Path::from_prefix_word(item))) return;
        const auto index = static_cast<std::uint16_t>(get_index(item));
        tail_[index] = std::exchange(buckets[get_bucket(item.text_hash)], index);
    });
    for_each_prefix_word([&](const PrefixWords::Item& item) {
        for (std::size_t index = buckets[get_bucket(item.text_hash)]; index != kChainEnd;
             index = static_cast<std::uint16_t>(tail_[index])) {
            const PrefixWords::Item& inexact = lattice_.prefix_words()[index];
            if (inexact.text_hash == item.text_hash &&
                (inexact.end < item.end || is_exact(Path::from_prefix_word(item))))
                excluded_words_[index] = true;
        }
    });
}

void CandidateList::append_prefix_words() {
    std::bitset<kBucketCount> head_filter;  // a Bloom filter
    for (const HeadItem& head_item : head_) head_filter[get_bucket(head_item.text_hash)] = true;
    for_each_prefix_word([&](const PrefixWords::Item& item) {
        const auto is_duplicate = [&](const HeadItem& head_item) {
            return head_item.text_hash == item.text_hash &&
                   are_duplicates(head_item.path, Path::from_prefix_word(item));
        };
        if (head_filter[get_bucket(item.text_hash)] &&
            std::any_of(head_.begin(), head_.end(), is_duplicate))
            excluded_words_[get_index(item)] = true;
        if (!is_excluded(item)) ++tail_size_;
    });
}

void CandidateList::rank_tail() {
    std::size_t size = 0;
    for_each_prefix_word([&](const PrefixWords::Item& item) {
        if (is_excluded(item)) return;
        Scorer::PendingState next;
        const Cost cost = item.penalty + estimate_remainder(item) +
                          scorer_.score_word(lattice_[0].hypotheses[0].state,
                                             dictionary_.get_word(item.word), next);
        tail_[size++] = static_cast<std::uint64_t>(cost + kUnreachable) << 16 | get_index(item);
        // Heapsort takes much less code than std::sort.
        std::push_heap(tail_.data(), tail_.data() + size);
    });
    std::sort_heap(tail_.data(), tail_.data() + size);
    is_tail_ranked_ = true;
}

Path CandidateList::get_path(std::size_t index) {
    if (index < head_.size()) return head_[index].path;
    if (!is_tail_ranked_) rank_tail();
    return Path::from_prefix_word(
        lattice_.prefix_words()[tail_[index - head_.size()] & UINT16_MAX]);
}

}  // namespace ninekey::conversion
