#include "core/decoder/sentence_beam.hpp"

namespace ninekey {
namespace {

/// Hypotheses that cost this much more than the best are pruned.
constexpr Cost kBeamWidth = 8 * kBit;
constexpr std::size_t kMaxExpansionCount = 6;

constexpr std::size_t count_contexts(std::size_t capacity) {
    return capacity == 0 ? 0 : 2 * SentenceBeam::kBeamSize;
}

}  // namespace

std::size_t SentenceBeam::memory_needed(Packs packs, std::size_t capacity) {
    return Arena::get_size<Column>(capacity) + Arena::get_size<Context>(count_contexts(capacity)) +
           count_contexts(capacity) * Context::memory_needed(packs) +
           ContextCache::memory_needed(packs, capacity * kBeamSize);
}

SentenceBeam::SentenceBeam(const Vocabulary& vocabulary, const Context& committed,
                           std::size_t capacity, Arena& arena)
    : vocabulary_(vocabulary),
      committed_(committed),
      columns_(arena.allocate<Column>(capacity)),
      contexts_(arena.allocate<Context>(count_contexts(capacity))),
      cache_(vocabulary, capacity * kBeamSize, arena) {
    for (Context& context : contexts_) std::construct_at(&context, vocabulary, arena);
    clear();
}

void SentenceBeam::clear() {
    size_ = 0;
    hypotheses_.clear();
    hypotheses_.push_back({&committed_, 0});
}

void SentenceBeam::push_word(const TypedWord& typed, const WordDecoder& candidates) {
    struct Expansion {
        Cost cost;
        std::uint8_t parent;
        const ScoredCandidate* candidate;

        bool operator<(const Expansion& other) const { return cost < other.cost; }
    };
    StaticVector<Expansion, kBeamSize> expansions;
    const Spelling& forced = typed.pending.forced;
    std::size_t remaining = forced.empty() ? kMaxExpansionCount : 1;
    for (std::size_t index = 0; index < candidates.size() && remaining > 0; ++index) {
        const ScoredCandidate& candidate = candidates[index];
        // Later words correct words, never punctuation. A node cannot hold an entry's text.
        if (index != 0 && (candidate.kind != candidates[0].kind || candidate.text_number != 0 ||
                           candidate.punctuation != candidates[0].punctuation))
            continue;
        --remaining;
        for (std::size_t parent = 0; parent < hypotheses_.size(); ++parent) {
            expansions.insert_top_k({candidate.compute_cost(hypotheses_[parent]),
                                     static_cast<std::uint8_t>(parent), &candidate});
        }
    }

    const auto parents = hypotheses_;
    hypotheses_.clear();
    Column& column = *std::construct_at(&columns_[size_++], Column{typed, {}});
    for (const auto& [cost, parent, candidate] : expansions) {
        const Cost relative_cost = cost - expansions[0].cost;
        if (relative_cost > kBeamWidth) break;
        const std::size_t node = column.nodes.size();
        column.nodes.push_back(
            {forced.empty() ? apply_casing(candidate->get_surface(), typed.casing) : forced,
             relative_cost, parent});
        Context& context = get_context(node);
        context.assign(*parents[parent].context);
        if (candidate->elision != nullptr) context.advance(*candidate->elision);
        if (!candidate->word.spelling.empty()) context.advance(candidate->word);
        if (candidate->punctuation != 0)
            context.advance(vocabulary_.find_word(Spelling{{candidate->punctuation}, 1}));
        cache_.save(get_cache_index(node), context);
        context.collect_successors();
        hypotheses_.push_back({&context, relative_cost});
    }
}

SentenceBeam::TypedWord SentenceBeam::pop_word() {
    TypedWord last = back();
    last.pending.forced = columns_[--size_].nodes[0].spelling;
    if (size_ == 0) {
        clear();
        return last;
    }
    hypotheses_.clear();
    for (const Node& node : columns_[size_ - 1].nodes) {
        Context& context = get_context(hypotheses_.size());
        cache_.restore(get_cache_index(hypotheses_.size()), context);
        context.collect_successors();
        hypotheses_.push_back({&context, node.cost});
    }
    return last;
}

void SentenceBeam::replay_words(WordDecoder& decoder) {
    if (empty()) return;
    const std::size_t word_count = size_;
    for (clear(); size_ < word_count;) {
        const TypedWord typed = columns_[size_].typed;
        decoder.rank(typed.pending, typed.casing, hypotheses());
        push_word(typed, decoder);
    }
}

void SentenceBeam::for_each_word(std::size_t hypothesis, WordVisitor visit) const {
    if (empty()) return;
    std::array<std::uint8_t, kMaxWordCount> path;
    for (std::size_t index = size_; index-- > 0;) {
        path[index] = static_cast<std::uint8_t>(hypothesis);
        hypothesis = columns_[index].nodes[hypothesis].parent;
    }
    for (std::size_t index = 0; index < size_; ++index)
        visit(columns_[index].nodes[path[index]].spelling, columns_[index].typed);
}

}  // namespace ninekey
