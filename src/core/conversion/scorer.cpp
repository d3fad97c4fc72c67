#include "core/conversion/scorer.hpp"

namespace ninekey::conversion {
namespace {

constexpr Cost kMaxAdaptation = 32 * kBit;

/// As `Ngrams::cost`, and stores the n-grams that `token` ends, which `advance` would search again.
template <std::size_t kLength>
Cost consume_token(const Ngrams& model, const std::array<Ngrams::Context, kLength>& contexts,
                   Token token, std::array<std::uint32_t, kLength>& ngrams) {
    ngrams[0] = token;
    Cost cost = model.get_ngram_cost(token);
    for (std::size_t index = 0; index < kLength; ++index) {
        const Ngrams::Context& context = contexts[index];
        const std::uint32_t ngram = context.begin == context.end
                                        ? RankedSet::kAbsent
                                        : model.find_successor(context, token);
        cost = ngram == RankedSet::kAbsent ? cost + context.back_off : model.get_ngram_cost(ngram);
        if (index + 1 < kLength) ngrams[index + 1] = ngram;
    }
    return cost;
}

template <std::size_t kLength>
std::array<Ngrams::Context, kLength> get_contexts(
    const Ngrams& model, const std::array<std::uint32_t, kLength>& ngrams) {
    std::array<Ngrams::Context, kLength> contexts;
    for (std::size_t index = 0; index < kLength; ++index)
        contexts[index] = model.get_context(ngrams[index]);
    return contexts;
}

}  // namespace

Scorer::State Scorer::make_start_state() const {
    State state{};
    state.words[0] = model_.word_ngrams.get_context(ConversionModel::kClauseStart);
    state.characters[0] = model_.character_ngrams.get_context(ConversionModel::kClauseStart);
    (void)cache_.consume(state.cache, CharacterCache::kBoundary, 0);
    return state;
}

Scorer::State Scorer::resolve_state(const PendingState& pending) const {
    return {get_contexts(model_.word_ngrams, pending.words),
            get_contexts(model_.character_ngrams, pending.characters), pending.cache,
            pending.right_class};
}

Cost Scorer::score_adaptation(std::u16string_view text) const {
    if (cache_.empty()) return 0;
    Cost cost = 0;
    for (const char16_t character : text) {
        const Token token = model_.get_character_token(character);
        cost += cache_.compute_adaptation(character, model_.character_ngrams.get_ngram_cost(token));
    }
    return apply_weight(model_.parameters.weights.adaptation_weight,
                        std::clamp(cost, -kMaxAdaptation, kMaxAdaptation));
}

/// The classes only refine the back-off to a unigram.
Cost Scorer::score_connection(const State& state, const PendingState& next,
                              std::uint16_t left_class) const {
    if (next.words[1] != RankedSet::kAbsent) return 0;
    return apply_weight(model_.parameters.weights.class_weight,
                        model_.get_connection_cost(state.right_class, left_class));
}

Cost Scorer::score_in_context(const State& state, const Word& word, PendingState& next,
                              Cost limit) const {
    const ConversionWeights& weights = model_.parameters.weights;
    Cost word_cost = consume_token(model_.word_ngrams, state.words, word.token, next.words);
    word_cost = word.is_phrase ? word.user_cost : log_add(word_cost + word.cost, word.user_cost);
    if (word.is_phrase) next.words[1] = RankedSet::kAbsent;
    next.right_class = word.right_class;
    next.cache = state.cache;
    const Cost cost = apply_weight(weights.word_weight, word_cost) +
                      score_connection(state, next, word.left_class) + weights.word_penalty;

    // The character model knows nothing of a phrase that was added and never typed.
    const Cost max_character_cost =
        word.is_phrase ? apply_weight(weights.character_weight, word.user_cost) : kUnreachable;
    Cost character_cost = 0;
    auto contexts = state.characters;
    for (std::size_t offset = 0; offset < word.text.size(); ++offset) {
        if (cost + character_cost > limit) return kUnreachable;
        if (offset > 0) contexts = get_contexts(model_.character_ngrams, next.characters);
        const char16_t character = word.text[offset];
        const Cost ngram_cost =
            consume_token(model_.character_ngrams, contexts, model_.get_character_token(character),
                          next.characters);
        character_cost += apply_weight(weights.character_weight,
                                       cache_.consume(next.cache, character, ngram_cost));
        character_cost = std::min(character_cost, max_character_cost);
    }
    return cost + character_cost;
}

Cost Scorer::score_clause_end(const State& state) const {
    const ConversionWeights& weights = model_.parameters.weights;
    PendingState next;
    next.cache = state.cache;
    const Cost word_cost =
        consume_token(model_.word_ngrams, state.words, ConversionModel::kClauseEnd, next.words);
    const Cost ngram_cost = consume_token(model_.character_ngrams, state.characters,
                                          ConversionModel::kClauseEnd, next.characters);
    return apply_weight(weights.word_end_weight, word_cost) + score_connection(state, next, 0) +
           apply_weight(weights.character_end_weight,
                        cache_.consume(next.cache, CharacterCache::kBoundary, ngram_cost));
}

}  // namespace ninekey::conversion
