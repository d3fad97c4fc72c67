#include "core/decoder/context.hpp"

namespace ninekey {
namespace {

/// Log-linear interpolation weights of the two models, in 64ths.
constexpr int kNgramWeight = 22;
constexpr int kNetworkWeight = 44;
/// Pseudo-counts of the packs' estimate, against the user's count of a context.
constexpr std::uint32_t kBigramPseudoCount = 30;
constexpr std::uint32_t kTrigramPseudoCount = 8;
/// The prior's weight grows by `kPriorHalves / 2` per observed count.
constexpr std::uint32_t kPriorHalves = 5;
/// Bounds the scan of the history, and keeps a successor's weight within 16 bits.
constexpr unsigned kMaxScannedUseCount = 250;

/// Cap on the cost of switching language at the next word.
constexpr Cost kMaxSwitchCost = 8 * kBit;
/// Cap on one word's log-likelihood ratio between languages, since a name or a loanword may be in
/// only one pack.
constexpr Cost kMaxEvidence = 5 * kBit;
/// A new text starts in the language of this many of the user's last tokens, or else in the first.
constexpr UserHistory::Position kLanguageWindow = 8;
constexpr Cost kMaxInitialSwitchCost = 3 * kBit;
constexpr Cost kSecondaryLanguageCost = 2 * kBit;

/// Interpolates `cost` with the relative frequency `weight / total_weight`.
Cost interpolate(Cost cost, std::uint32_t weight, std::uint32_t total_weight,
                 std::uint32_t pseudo_count) {
    if (total_weight == 0) return cost;
    const std::uint32_t prior =
        pseudo_count * Vocabulary::kUseWeight + total_weight * kPriorHalves / 2;
    const Cost normalizer = compute_log2(total_weight + prior);
    cost += normalizer - compute_log2(prior);
    return weight == 0 ? cost : log_add(cost, normalizer - compute_log2(weight));
}

/// The pack's context models say little about a word that this user types far more often than their
/// corpus does, so their penalty for it is capped.
constexpr Cost kMaxTopicWordAdjustment = kBit;

/// Only a long word qualifies, since a short one needs the context to tell it from other matches.
bool is_topic_word(const Vocabulary& vocabulary, const Word& word, Language language) {
    constexpr std::size_t kMinLength = 7;
    constexpr unsigned kMinUseCount = 4;
    constexpr Cost kMinCostReduction = 2 * kBit;
    return word.user_id != kNoUserWord && word.spelling.size >= kMinLength &&
           vocabulary.user().words()[word.user_id].use_count >= kMinUseCount &&
           word.entries[language].cost + kMinCostReduction <=
               vocabulary.get_pack_cost(word, language);
}

std::size_t count_network_values(Packs packs) {
    std::size_t count = 0;
    if (!kHasNetwork) return count;
    for (const Pack& pack : packs) count += PackView(pack).network.get_state_size();
    return count;
}

/// Of the languages before `end`.
std::size_t count_network_values(const Vocabulary& vocabulary, Language end) {
    std::size_t count = 0;
    for (Language language = 0; kHasNetwork && language < end; ++language)
        count += vocabulary.pack(language).network.get_state_size();
    return count;
}

}  // namespace

std::size_t Context::memory_needed(Packs packs) {
    return Arena::get_size<Network::Value>(count_network_values(packs));
}

Context::Context(const Vocabulary& vocabulary, Arena& arena)
    : vocabulary_(vocabulary),
      network_state_(arena.allocate<Network::Value>(
          count_network_values(vocabulary, vocabulary.get_language_count()))) {}

std::span<Network::Value> Context::get_network_state(Language language) const {
    return network_state_.subspan(count_network_values(vocabulary_, language),
                                  vocabulary_.pack(language).network.get_state_size());
}

void Context::clear() {
    state_.languages.fill({{}, kSecondaryLanguageCost});
    state_.languages[0].cost = 0;
    state_.last_words.fill(kNoUserWord);
    if (kHasNetwork) std::fill(network_state_.begin(), network_state_.end(), 0);
    if (vocabulary_.get_language_count() == 1) return;
    const UserHistory& user = vocabulary_.user();
    for (auto position = user.now() - std::min(user.now() - user.oldest(), kLanguageWindow);
         position != user.now(); ++position)
        update_language_costs(vocabulary_.find_word(user.words().spelling(user.at(position))));
    for (LanguageState& language : state_.languages)
        language.cost = std::min(language.cost, kMaxInitialSwitchCost);
}

void Context::assign(const Context& other) {
    state_ = other.state_;
    if (kHasNetwork)
        std::copy(other.network_state_.begin(), other.network_state_.end(), network_state_.begin());
}

void Context::update_language_costs(const Word& word) {
    if (!word.is_listed || vocabulary_.layout().is_punctuation(word.spelling[0])) return;
    const std::span states(state_.languages.data(), vocabulary_.get_language_count());
    Cost min_cost = kImpossible;
    for (Language language = 0; language < states.size(); ++language)
        min_cost = std::min(min_cost, vocabulary_.get_pack_cost(word, language));
    for (Language language = 0; language < states.size(); ++language) {
        states[language].cost +=
            std::min(vocabulary_.get_pack_cost(word, language) - min_cost, kMaxEvidence);
    }
    min_cost = states[find_best_language()].cost;
    for (LanguageState& state : states)
        state.cost = std::min(state.cost - min_cost, kMaxSwitchCost);
}

Language Context::find_best_language() const {
    Language best = 0;
    for (Language language = 1; language < vocabulary_.get_language_count(); ++language) {
        if (state_.languages[language].cost < state_.languages[best].cost) best = language;
    }
    return best;
}

void Context::advance(const Word& word) {
    if (vocabulary_.get_language_count() > 1) update_language_costs(word);
    for (Language language = 0; language < vocabulary_.get_language_count(); ++language) {
        const PackView& pack = vocabulary_.pack(language);
        Ngrams::State& ngrams = state_.languages[language].ngrams;
        ngrams = pack.contexts.advance(ngrams, word.entries[language].token);
        if (!pack.network.empty())
            pack.network.advance(get_network_state(language), word.entries[language].row);
    }
    state_.last_words = {word.user_id, state_.last_words[0]};
}

std::size_t Context::find_slot(UserWordId word) const {
    constexpr std::size_t kFibonacciMultiplier = 40503;  // 2^16 / the golden ratio
    std::size_t slot = word * kFibonacciMultiplier / (0x10000 / kSlotCount) % kSlotCount;
    while (slots_[slot] != 0 && successors_[slots_[slot] - 1U].word != word)
        slot = (slot + 1) % kSlotCount;
    return slot;
}

void Context::collect_successors() {
    successors_.clear();
    slots_.fill(0);
    total_bigram_weight_ = total_trigram_weight_ = 0;
    const UserWordId last_word = state_.last_words[0];
    if (last_word == kNoUserWord) return;
    const UserHistory& user = vocabulary_.user();
    unsigned use_count = 0;

    user.for_each_use(last_word, [&](UserHistory::Position position) {
        if (position + 1 == user.now()) return true;
        const auto weight = static_cast<std::uint16_t>(vocabulary_.compute_use_weight(position));
        std::uint8_t& slot = slots_[find_slot(user.at(position + 1))];
        if (slot == 0) {
            successors_.push_back({user.at(position + 1)});
            slot = static_cast<std::uint8_t>(successors_.size());
        }
        Successor& successor = successors_[slot - 1U];
        successor.bigram_weight += weight;
        total_bigram_weight_ += weight;
        if (last_word != kMessageStart && position != user.oldest() &&
            user.at(position - 1) == state_.last_words[1]) {
            successor.trigram_weight += weight;
            total_trigram_weight_ += weight;
        }
        return ++use_count < kMaxScannedUseCount && !successors_.full();
    });
}

/// How much the pack's context models add to the word's unigram cost.
Cost Context::compute_pack_adjustment(const Word& word, Language language) const {
    const PackView& pack = vocabulary_.pack(language);
    if (pack.contexts.token_count() == 0) return 0;
    const Token token = word.entries[language].token;
    const Cost unigram_cost =
        token < pack.words.size() ? pack.words.cost(token) : pack.contexts.get_ngram_cost(token);
    const Cost ngram_adjustment =
        pack.contexts.cost(get_ngram_state(language), token) - unigram_cost;
    if (pack.network.empty()) return ngram_adjustment;
    const Cost network_adjustment =
        pack.network.compute_cost_delta(get_network_state(language), word.entries[language].row);
    return (kNgramWeight * ngram_adjustment + kNetworkWeight * network_adjustment) / 64;
}

Cost Context::compute_cost(const Word& word) const {
    for (Language language = 0; kHasNetwork && language < vocabulary_.get_language_count();
         ++language)
        vocabulary_.pack(language).network.prefetch_row(word.entries[language].row);
    const std::uint8_t slot = slots_[find_slot(word.user_id)];
    const Successor successor = slot == 0 ? Successor() : successors_[slot - 1U];
    Cost cost = kImpossible;
    for (Language language = 0; language < vocabulary_.get_language_count(); ++language) {
        Cost adjustment = compute_pack_adjustment(word, language);
        if (!kIsSmall && adjustment > kMaxTopicWordAdjustment &&
            is_topic_word(vocabulary_, word, language))
            adjustment = kMaxTopicWordAdjustment;
        cost = log_add(cost,
                       state_.languages[language].cost + word.entries[language].cost + adjustment);
    }
    cost = interpolate(cost, successor.bigram_weight, total_bigram_weight_, kBigramPseudoCount);
    return interpolate(cost, successor.trigram_weight, total_trigram_weight_, kTrigramPseudoCount);
}

std::size_t ContextCache::memory_needed(Packs packs, std::size_t capacity) {
    return Arena::get_size<Context::State>(capacity) +
           Arena::get_size<Network::Value>(capacity * count_network_values(packs));
}

ContextCache::ContextCache(const Vocabulary& vocabulary, std::size_t capacity, Arena& arena)
    : states_(arena.allocate<Context::State>(capacity)),
      network_states_(arena.allocate<Network::Value>(
          capacity * count_network_values(vocabulary, vocabulary.get_language_count()))) {}

void ContextCache::save(std::size_t index, const Context& context) {
    const std::span values = context.network_state_;
    states_[index] = context.state_;
    std::copy(values.begin(), values.end(), network_states_.data() + index * values.size());
}

void ContextCache::restore(std::size_t index, Context& context) const {
    const std::span values = context.network_state_;
    context.state_ = states_[index];
    std::copy_n(network_states_.data() + index * values.size(), values.size(), values.begin());
}

}  // namespace ninekey
