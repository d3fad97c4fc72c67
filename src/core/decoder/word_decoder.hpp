// Decodes the keys of one word into a ranked list of candidates.
#pragma once

#include <span>
#include <string_view>

#include "core/decoder/field_traits.hpp"
#include "core/decoder/oov_generator.hpp"
#include "core/decoder/scored_candidate.hpp"
#include "core/decoder/suggestions.hpp"
#include "core/text/casing.hpp"

namespace ninekey {

/// Keeps a reference to the vocabulary. Not thread-safe; no call fails.
class WordDecoder {
public:
    static std::size_t memory_needed(Packs packs);
    WordDecoder(const Vocabulary& vocabulary, Arena& arena);

    void set_field(const FieldTraits& field) { field_ = &field; }
    [[nodiscard]] const FieldTraits& field() const { return *field_; }

    /// With keys, there is at least one candidate, and the first has as many letters. No two are
    /// displayed alike in `casing`. `hypotheses` has the best first, and stays valid until the next
    /// call.
    void rank(const PendingWord& pending, Casing casing, std::span<const Hypothesis> hypotheses);
    void clear() { order_.clear(); }

    [[nodiscard]] std::size_t size() const { return order_.size(); }
    [[nodiscard]] const ScoredCandidate& operator[](std::size_t index) const {
        return candidates_[order_[index] % kRankUnit];
    }

    /// The emoji or the user's entry that replaces the spelling of the candidate's word; otherwise
    /// empty. Valid until the next call of `rank`.
    [[nodiscard]] std::string_view get_text(const ScoredCandidate& candidate) const {
        if (kIsSmall || candidate.text_number == 0) return {};
        const Text& text = texts_[candidate.text_number - 1U];
        return {text.bytes.data(), text.size};
    }

private:
    static constexpr std::size_t kMaxCandidateCount = kIsSmall ? 28 : 64;
    static constexpr std::size_t kMaxElisionCount = 2;
    /// An element of `order_` is a rank in these units, plus an index into `candidates_`.
    static constexpr std::uint32_t kRankUnit = 256;

    struct Elision {
        Elision(const Vocabulary& vocabulary, Arena& arena) : context(vocabulary, arena) {}

        Word word;
        Context context;  ///< after the word
    };

    /// A copy, since the user model may change while a candidate is displayed.
    struct Text {
        std::array<char, kIsSmall ? 1 : kMaxEntryBytes> bytes;
        std::uint8_t size;
    };

    /// The keys of one word: all that are pending, or those after an elision.
    struct Segment {
        const Elision* elision;
        Keys keys;
        Spelling locked;
        Letter punctuation = 0;  ///< what the last pending key is decoded as
    };

    void find_elisions();
    void for_each_segment(Letter punctuation, FunctionRef<void(const Segment&)> visit) const;
    void add_word(const Segment& segment, const Word& word, Candidate::Kind kind, Cost extra_cost);
    void score_candidate(ScoredCandidate& candidate) const;
    /// Scores `candidate`, and stores a copy.
    void add_candidate(ScoredCandidate& candidate, std::string_view text);
    [[nodiscard]] ScoredCandidate* find_duplicate(const ScoredCandidate& candidate,
                                                  std::string_view text);
    [[nodiscard]] std::uint8_t store_text(std::string_view text);
    void add_matches(Letter punctuation, Cost extra_cost);
    void add_guesses(Letter punctuation, Cost extra_cost);
    void add_segment_guesses(const Segment& segment, Cost extra_cost);
    void add_guess(const Segment& segment, const Guess& guess, Cost extra_cost);
    void add_letter_variants(const Segment& segment, const Guess& guess, Cost extra_cost);
    void add_suggestions(Candidate::Kind kind);
    void add_suggested_words(const Segment& segment, Language language,
                             const Suggestions& suggestions, Candidate::Kind kind);
    void add_transposition();
    [[nodiscard]] Spelling find_unblocked_spelling();
    [[nodiscard]] std::size_t count_matches() const;

    // Candidates that are not in the vocabulary: word_decoder_symbols.cpp.
    void add_punctuation();
    ScoredCandidate add_punctuated_words(Letter punctuation);
    void add_final_letters(const ScoredCandidate& punctuated);
    void add_preferred_words(std::string_view words);
    void add_emoji();

    // word_decoder_contractions.cpp
    [[nodiscard]] Cost compute_omission_cost(const Word& contraction);
    [[nodiscard]] bool omits_apostrophes();

    // word_decoder_order.cpp
    [[nodiscard]] unsigned get_use_count(const Word& word) const;
    void limit_single_use();
    void move_to_front(const Spelling& spelling);
    void sort_candidates(bool is_first_forced);

    const Vocabulary& vocabulary_;
    const FieldTraits* field_ = &get_traits(Session::Field::kText);
    OovGenerator oov_generator_;
    std::span<Elision> elisions_;  // empty if no layout has any
    std::size_t elision_count_ = 0;
    /// The history is scanned incrementally, up to `scanned_end`.
    struct Omissions {
        UserHistory::Position scanned_end = 0;
        UserHistory::Position expiry = 0;
    };
    Omissions omissions_;
    Keys keys_;
    Spelling locked_;  // in lower case
    Casing casing_ = Casing::kDefault;
    std::span<const Hypothesis> hypotheses_;
    StaticVector<Text, kIsSmall ? 1 : 16> texts_;
    StaticVector<ScoredCandidate, kMaxCandidateCount> candidates_;
    StaticVector<std::uint32_t, kMaxCandidateCount> order_;
};

}  // namespace ninekey
