#include "core/decoder/word_decoder.hpp"

#include <utility>

namespace ninekey {
namespace {

using Kind = Candidate::Kind;

constexpr std::size_t kMaxMatchCount = 24;
/// For the word before punctuation or after an elision.
constexpr std::size_t kMaxPartialMatchCount = 8;
/// With this many matches, no guesses are generated.
constexpr std::size_t kSufficientMatchCount = 3;
constexpr std::size_t kMaxGuessCount = 4;
constexpr std::size_t kMaxSecondaryLanguageCount = 4;
constexpr std::size_t kMinCorrectionLength = 3;
constexpr Cost kCompletionCost = 3 * kBit;
constexpr Cost kCorrectionCost = 8 * kBit;
/// Shorter keys have too many coincidental transpositions.
constexpr std::size_t kMinTranspositionLength = 5;
/// A transposition must be this much more probable than every word that has the typed keys.
constexpr Cost kTranspositionCost = 16 * kBit;
/// For a word that the user truncates, as in an abbreviation.
constexpr Cost kTruncationCost = 4 * kBit;
/// Letters with a higher unigram cost are reachable only by multi-tap.
constexpr Cost kRareLetterCost = 11 * kBit;
/// Ranks a candidate behind all others.
constexpr Cost kFallbackCost = 64 * kBit;

/// Whether `candidate` has a fixed rank, or else may cost less than its duplicate of the same kind.
bool may_replace(const ScoredCandidate& candidate, const ScoredCandidate& duplicate) {
    if (candidate.fixed_rank != 0) return true;
    if (duplicate.fixed_rank != 0 || duplicate.kind != candidate.kind) return false;
    // Each language that lists a word proposes it, with the same entries.
    return kMostLanguages == 1 || candidate.word.entries != duplicate.word.entries ||
           candidate.word.user_id != duplicate.word.user_id ||
           candidate.punctuation != duplicate.punctuation ||
           candidate.elision != duplicate.elision || candidate.extra_cost != duplicate.extra_cost;
}

}  // namespace

std::size_t WordDecoder::memory_needed(Packs packs) {
    for (const Pack& pack : packs) {
        if (kHasElisions && PackView(pack).layout->has_elisions()) {
            return Arena::get_size<Elision>(kMaxElisionCount) +
                   kMaxElisionCount * Context::memory_needed(packs);
        }
    }
    return 0;
}

WordDecoder::WordDecoder(const Vocabulary& vocabulary, Arena& arena)
    : vocabulary_(vocabulary), oov_generator_(vocabulary) {
    if (!kHasElisions) return;
    vocabulary.for_each_language([&](Language language) {
        if (elisions_.empty() && vocabulary.pack(language).layout->has_elisions())
            elisions_ = arena.allocate<Elision>(kMaxElisionCount);
    });
    for (Elision& elision : elisions_) std::construct_at(&elision, vocabulary, arena);
}

void WordDecoder::find_elisions() {
    elision_count_ = 0;
    vocabulary_.for_each_elision(keys_, [&](const Spelling& spelling) {
        if (elision_count_ == elisions_.size() ||
            !spelling.starts_with(locked_.slice(0, spelling.size)))
            return;
        auto& [word, context] = elisions_[elision_count_++];
        word = vocabulary_.find_word(spelling);
        context.assign(*hypotheses_[0].context);
        context.advance(word);
        context.collect_successors();
    });
}

void WordDecoder::for_each_segment(Letter punctuation,
                                   FunctionRef<void(const Segment&)> visit) const {
    const std::size_t end = keys_.size - (punctuation != 0 ? 1U : 0U);
    visit({nullptr, keys_.slice(0, end), locked_.slice(0, end), punctuation});
    for (const Elision& elision : elisions_.first(kHasElisions ? elision_count_ : 0)) {
        const std::size_t begin = elision.word.spelling.size;
        visit({&elision, keys_.slice(begin, end), locked_.slice(begin, end), punctuation});
    }
}

void WordDecoder::add_word(const Segment& segment, const Word& word, Kind kind, Cost extra_cost) {
    ScoredCandidate candidate = {
        .word = word, .punctuation = segment.punctuation, .kind = kind, .extra_cost = extra_cost};
    if (kHasElisions && segment.elision != nullptr) {
        const auto& [elision, context] = *segment.elision;
        if (!vocabulary_.layout().has_role(word.spelling[0], Layout::kFollowsElision) ||
            elision.is_blocked || vocabulary_.is_blocked(elision.spelling + word.spelling))
            return;
        candidate.elision = &elision;
        candidate.extra_cost += context.compute_cost(word);
    }
    add_candidate(candidate, vocabulary_.get_entry_text(word));
}

ScoredCandidate* WordDecoder::find_duplicate(const ScoredCandidate& candidate,
                                             std::string_view text) {
    const auto is_displayed_alike = [&](const ScoredCandidate& other) {
        return apply_casing(other.get_surface(), casing_) ==
               apply_casing(candidate.get_surface(), casing_);
    };
    for (ScoredCandidate& other : candidates_) {
        if (other.punctuation == candidate.punctuation && other.elision == candidate.elision) {
            if (equals_ignoring_case(other.word.spelling, candidate.word.spelling) &&
                get_text(other) == text &&
                (other.word.entries[0].token == candidate.word.entries[0].token ||
                 is_displayed_alike(other)))
                return &other;
        } else if ((other.punctuation == 0 || candidate.punctuation == 0) && text.empty() &&
                   other.text_number == 0 && is_displayed_alike(other)) {
            return &other;
        }
    }
    return nullptr;
}

/// Returns the text's number, or 0 if there is no capacity.
std::uint8_t WordDecoder::store_text(std::string_view text) {
    if (kIsSmall || texts_.full()) return 0;
    Text copy;
    copy.size = static_cast<std::uint8_t>(text.copy(copy.bytes.data(), copy.bytes.size()));
    texts_.push_back(copy);
    return static_cast<std::uint8_t>(texts_.size());
}

void WordDecoder::score_candidate(ScoredCandidate& candidate) const {
    candidate.keys_consumed = keys_.size;
    candidate.cost = kImpossible;
    const std::size_t hypothesis_count =
        kHasSentenceMode && candidate.is_exact() ? hypotheses_.size() : 1;
    for (std::size_t index = 0; index < hypothesis_count; ++index) {
        if (const Cost cost = candidate.compute_cost(hypotheses_[index]); cost < candidate.cost) {
            candidate.cost = cost;
            candidate.hypothesis = static_cast<std::uint8_t>(index);
        }
    }
}

void WordDecoder::add_candidate(ScoredCandidate& candidate, std::string_view text) {
    const Word& word = candidate.word;
    const Spelling& spelling = word.spelling;
    // Only a corrupt pack yields a candidate that displays nothing.
    if (spelling.empty() && candidate.punctuation == 0 && text.empty()) return;
    if (word.is_blocked || (word.status != WordStatus::kGood && candidate.kind != Kind::kMatch) ||
        (!locked_.empty() &&
         !vocabulary_.alphabets().starts_with(candidate.get_surface(), locked_)) ||
        (vocabulary_.alphabets().get_layout(spelling).is_combining(spelling[0]) && text.empty() &&
         locked_.empty()) ||
        (field_->is_address && text.empty() &&
         std::count(spelling.begin(), spelling.end(), vocabulary_.layout().joiner) != 0))
        return;
    ScoredCandidate* const duplicate = find_duplicate(candidate, text);
    if (duplicate != nullptr && !may_replace(candidate, *duplicate)) return;
    score_candidate(candidate);
    if (duplicate != nullptr) {
        candidate.text_number = duplicate->text_number;
        if (candidate.fixed_rank != 0 || candidate.cost < duplicate->cost) *duplicate = candidate;
        return;
    }
    if (!text.empty()) {
        candidate.text_number = store_text(text);
        if (candidate.text_number == 0) return;
    }
    if (!candidates_.full()) return candidates_.push_back(candidate);
    const auto get_eviction_cost = [](const ScoredCandidate& other) {
        return other.fixed_rank != 0 ? -kImpossible : other.cost;
    };
    ScoredCandidate* worst = &candidate;
    for (ScoredCandidate& other : candidates_) {
        if (get_eviction_cost(other) > get_eviction_cost(*worst)) worst = &other;
    }
    *worst = candidate;
}

std::size_t WordDecoder::count_matches() const {
    return static_cast<std::size_t>(std::count_if(
        candidates_.begin(), candidates_.end(),
        [](const ScoredCandidate& candidate) { return candidate.kind == Kind::kMatch; }));
}

void WordDecoder::add_matches(Letter punctuation, Cost extra_cost) {
    for_each_segment(punctuation, [&](const Segment& segment) {
        const std::size_t max_count =
            punctuation == 0 && segment.elision == nullptr ? kMaxMatchCount : kMaxPartialMatchCount;
        vocabulary_.for_each_match(segment.keys, segment.locked, max_count, [&](const Word& word) {
            add_word(segment, word, Kind::kMatch, extra_cost);
        });
        vocabulary_.for_each_joined(segment.keys, segment.locked, [&](const Word& word) {
            if (const Cost cost = compute_omission_cost(word); cost != kImpossible)
                add_word(segment, word, Kind::kMatch, extra_cost + cost);
        });
    });
    limit_single_use();
}

void WordDecoder::add_guesses(Letter punctuation, Cost extra_cost) {
    for_each_segment(punctuation, [&](const Segment& segment) {
        if (segment.elision != nullptr || elision_count_ == 0)
            add_segment_guesses(segment, extra_cost);
    });
}

void WordDecoder::add_segment_guesses(const Segment& segment, Cost extra_cost) {
    Guesses guesses = oov_generator_.generate_guesses(segment.keys, segment.locked);
    // Guesses that rank behind a match are seldom selected, so they are not refined.
    if (count_matches() == 0) {
        oov_generator_.add_compounds(segment.keys, segment.locked, guesses);
        const Word* const elision = segment.elision != nullptr ? &segment.elision->word : nullptr;
        const ScoredCandidate* completion = nullptr;
        for (const ScoredCandidate& candidate : candidates_) {
            if (candidate.kind == Kind::kCompletion && candidate.elision == elision &&
                (completion == nullptr || candidate.cost < completion->cost))
                completion = &candidate;
        }
        if (completion != nullptr) {
            merge_guess(guesses, {completion->word.spelling.slice(0, segment.keys.size),
                                  completion->cost - hypotheses_[0].cost + kTruncationCost});
        }
    }
    guesses.truncate(kMaxGuessCount);
    for (const Guess& guess : guesses) add_guess(segment, guess, extra_cost);
    add_letter_variants(segment, guesses[0], extra_cost);
}

void WordDecoder::add_guess(const Segment& segment, const Guess& guess, Cost extra_cost) {
    const Spelling spelling = vocabulary_.alphabets().canonicalize(guess.spelling);
    const Word* const elision = segment.elision != nullptr ? &segment.elision->word : nullptr;
    for (const ScoredCandidate& other : candidates_) {
        if (other.punctuation == segment.punctuation && other.elision == elision &&
            other.text_number == 0 && equals_ignoring_case(other.word.spelling, spelling))
            return;
    }
    if (!oov_generator_.is_offensive(spelling, segment.locked))
        add_word(segment, vocabulary_.make_unknown_word(spelling, guess.cost), Kind::kGuess,
                 extra_cost);
}

/// Offers each letter at the first unlocked index, so that locking can reach any spelling.
void WordDecoder::add_letter_variants(const Segment& segment, const Guess& guess, Cost extra_cost) {
    const std::size_t index = segment.locked.size;
    if (index == segment.keys.size || (kIsSmall && segment.keys[index] == kPunctuationKey)) return;
    const PackView& pack = vocabulary_.pack(vocabulary_.get_active_language());
    Guess variant = {fold_case(guess.spelling), guess.cost};
    const Layout& alphabet = vocabulary_.alphabets().get_layout(variant.spelling);
    const Letter begin = pack.layout->get_key_start(segment.keys[index]);
    const Letter end = pack.layout->get_key_start(segment.keys[index] + 1U);
    for (Letter letter = begin; letter < end; ++letter) {
        if (!kIsSmall && pack.layout->is_punctuation(letter)) continue;
        const Cost cost = pack.letters.get_ngram_cost(letter);
        variant.spelling[index] = alphabet.find_letter(*pack.layout, letter);
        if (variant.spelling[index] != 0 && (letter < begin + 3 || cost <= kRareLetterCost))
            add_guess(segment, variant, extra_cost + kFallbackCost + cost);
    }
}

void WordDecoder::add_suggestions(Kind kind) {
    for_each_segment(0, [&](const Segment& segment) {
        if (kind == Kind::kCorrection && segment.keys.size < kMinCorrectionLength) return;
        const Context& context =
            segment.elision != nullptr ? segment.elision->context : *hypotheses_[0].context;
        vocabulary_.for_each_language([&](Language language) {
            Suggestions suggestions =
                kind == Kind::kCorrection
                    ? find_corrections(vocabulary_, language, segment.keys)
                    : find_completions(vocabulary_, language, context, segment.keys);
            if (language != vocabulary_.get_active_language())
                suggestions.pack_words.truncate(kMaxSecondaryLanguageCount);
            add_suggested_words(segment, language, suggestions, kind);
        });
    });
}

void WordDecoder::add_suggested_words(const Segment& segment, Language language,
                                      const Suggestions& suggestions, Kind kind) {
    const Layout& layout = vocabulary_.layout();
    const auto add_if_valid = [&](const Word& word) {
        const Spelling& spelling = word.spelling;
        if (spelling.empty() || (spelling.size == 1 && layout.is_punctuation(spelling[0])) ||
            (kind == Kind::kCompletion && !layout.get_keys(spelling).starts_with(segment.keys)))
            return;
        add_word(segment, word, kind,
                 kind == Kind::kCorrection ? kCorrectionCost : kCompletionCost);
    };
    for (const WordId id : suggestions.pack_words) add_if_valid(vocabulary_.get_word(language, id));
    for (const UserWordId id : suggestions.user_words) {
        const auto is_same = [&](const ScoredCandidate& candidate) {
            return candidate.word.user_id == id && candidate.punctuation == 0;
        };
        if (std::count_if(candidates_.begin(), candidates_.end(), is_same) == 0)
            add_if_valid(vocabulary_.get_user_word(id));
    }
}

/// Puts a common word first if the keys are its own with two swapped, and are no plausible word.
void WordDecoder::add_transposition() {
    Cost limit = kImpossible;
    for (const ScoredCandidate& candidate : candidates_) {
        if (candidate.kind != Kind::kCorrection) limit = std::min(limit, candidate.cost);
    }
    limit -= kTranspositionCost;
    if (keys_.size < kMinTranspositionLength || limit <= 0) return;
    ScoredCandidate best = {
        .word = {}, .kind = Kind::kCorrection, .fixed_rank = 1, .extra_cost = kCorrectionCost};
    for (std::size_t index = 1; index < keys_.size; ++index) {
        Keys swapped = keys_;
        std::swap(swapped[index - 1], swapped[index]);
        vocabulary_.for_each_match(swapped, {}, 1, [&](const Word& word) {
            const Cost cost = hypotheses_[0].context->compute_cost(word);
            if (cost >= limit || !word.is_listed) return;
            limit = cost;
            best.word = word;
        });
    }
    if (best.word.is_listed) add_candidate(best, {});
}

/// Tries each letter of the last key after the best guess. If all are blocked, returns that guess.
Spelling WordDecoder::find_unblocked_spelling() {
    const Spelling guess = oov_generator_.generate_guesses(keys_, locked_)[0].spelling;
    Spelling spelling = guess;
    for (Letter attempt = 0; attempt < kUpper && locked_.size < keys_.size; ++attempt) {
        if (!vocabulary_.is_blocked(spelling)) return spelling;
        spelling = vocabulary_.alphabets().advance_last_letter(spelling);
    }
    return guess;
}

void WordDecoder::rank(const PendingWord& pending, Casing casing,
                       std::span<const Hypothesis> hypotheses) {
    keys_ = pending.keys;
    locked_ = fold_case(pending.locked);
    casing_ = casing;
    hypotheses_ = hypotheses;
    candidates_.clear();
    texts_.clear();
    find_elisions();
    if (keys_.empty()) {
        add_suggestions(Kind::kPrediction);
    } else if (keys_.back() == kPunctuationKey) {
        add_suggestions(Kind::kCompletion);
        add_punctuation();
    } else {
        if (pending.follows_digit)
            add_preferred_words(
                vocabulary_.pack(vocabulary_.get_active_language()).number_suffixes);
        if (!kIsSmall && field_->is_address) add_preferred_words("com org net www http https");
        add_matches(0, 0);
        const std::size_t match_count = count_matches();
        add_suggestions(Kind::kCompletion);
        if (match_count < kSufficientMatchCount || !locked_.empty()) add_guesses(0, 0);
        add_suggestions(Kind::kCorrection);
        if (!kIsSmall && locked_.empty() && pending.forced.empty()) add_transposition();
    }
    const auto is_exact = [](const ScoredCandidate& candidate) { return candidate.is_exact(); };
    Spelling forced = pending.forced;
    // Only blocks can remove every exact candidate, and the keys must still display as letters.
    if (forced.empty() && !keys_.empty() &&
        std::count_if(candidates_.begin(), candidates_.end(), is_exact) == 0)
        forced = find_unblocked_spelling();
    if (!forced.empty()) move_to_front(forced);
    sort_candidates(!forced.empty());
    if (!kIsSmall && field_->is_prose) add_emoji();
}

}  // namespace ninekey
