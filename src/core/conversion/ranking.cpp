#include "core/conversion/ranking.hpp"

#include "core/conversion/completions.hpp"
#include "core/conversion/utf16.hpp"

namespace ninekey::conversion {
namespace {

constexpr std::size_t kPageSize = Converter::kPageSize;
constexpr std::size_t kMaxAlternativeCount = 2;
constexpr std::size_t kMaxCompletionCount = 2;
constexpr std::size_t kLiteralCount = 2;

/// A whole conversion is an alternative if it is within this of the best.
constexpr Cost kAlternativeMargin = 3 * kBit;
/// For a phrase of the user that is the whole input, since the user built it from just these keys.
constexpr Cost kWholePhraseBonus = 4 * kBit;
/// For kana that end where the first word of the best conversion does.
constexpr Cost kSameSegmentBonus = 3 * kBit;

using ScoredPaths = StaticVector<ScoredPath, 20>;

class Ranker {
public:
    Ranker(const Dictionary& dictionary, const Scorer& scorer, const Lattice& lattice,
           CandidateList& candidates)
        : dictionary_(dictionary),
          scorer_(scorer),
          lattice_(lattice),
          candidates_(candidates),
          length_(dictionary.input().size()) {}

    void rank() {
        candidates_.estimate_suffixes();
        append_whole_conversions();
        if (dictionary_.model().method == InputMethod::kPinyin) {
            candidates_.exclude_inexact_duplicates();
            rank_pinyin();
        } else {
            rank_kana();
        }
        candidates_.append_prefix_words();
    }

private:
    void append_whole_conversions() {
        ScoredPaths paths;
        const auto& hypotheses = lattice_[length_].hypotheses;
        for (std::size_t index = 0; index < hypotheses.size(); ++index) {
            const Lattice::Hypothesis& last = hypotheses[index];
            const bool is_phrase = last.start == 0 && last.match <= Match::kInitials &&
                                   dictionary_.get_word(last.word).is_phrase;
            paths.insert_top_k({last.cost + scorer_.score_clause_end(last.state) -
                                    (is_phrase ? kWholePhraseBonus : 0),
                                Path::from_hypothesis(length_, index)});
        }
        for (const ScoredPath& path : paths) {
            if (path.cost > paths[0].cost + kAlternativeMargin ||
                candidates_.size() > kMaxAlternativeCount)
                break;
            // Other single words rank among the prefix words, as the input may go on.
            if (candidates_.size() == 0 || hypotheses[path.path.hypothesis].start != 0)
                candidates_.append(path.path);
        }
    }

    /// Calls `visit(ScoredPath)` for the best words of each column. The cost is that of the best
    /// whole conversion that starts with the word.
    template <class Visit>
    void for_each_best_prefix(Visit visit) const {
        for (std::size_t end = 1; end <= length_; ++end) {
            if (candidates_.get_prefix_words(end).empty()) continue;
            for (const Lattice::ScoredPrefix& prefix : lattice_[end].best_prefixes) {
                const PrefixWords::Item& item = lattice_.prefix_words()[prefix.index];
                if (item.match == Match::kUnfinished && end != length_) continue;
                if (candidates_.is_excluded(item)) continue;
                visit(ScoredPath{prefix.cost + candidates_.estimate_remainder(item),
                                 Path::from_prefix_word(item)});
            }
        }
    }

    void append_until(std::span<const ScoredPath> paths, std::size_t size) {
        for (const ScoredPath& path : paths) {
            if (candidates_.size() < size) candidates_.append(path.path);
        }
    }

    void append_completions(std::size_t count) {
        const bool is_kana = dictionary_.model().method == InputMethod::kKana;
        // Shorter input says too little about a longer word.
        if (length_ < (is_kana ? 2 : 4)) return;
        Completions completions(dictionary_, scorer_, lattice_[0].hypotheses[0].state);
        for (const Lattice::Cursor& cursor : lattice_[length_].cursors) {
            if (cursor.start == 0 && cursor.match == Match::kExact &&
                (is_kana || cursor.node.is_user))
                completions.add_descendants(cursor.node);
        }
        if (is_kana) completions.add_pack_successors();
        append_until(completions.get_paths(), candidates_.size() + count);
    }

    /// One word by its initials is a deliberate way to type, so the best is on the first page.
    void append_word_by_initials() {
        const PrefixWords::Item* best = nullptr;
        for (const PrefixWords::Item& item : candidates_.get_prefix_words(length_)) {
            if (item.match == Match::kInitials && !candidates_.is_excluded(item) &&
                (best == nullptr || item.estimate < best->estimate))
                best = &item;
        }
        if (best != nullptr) candidates_.append(Path::from_prefix_word(*best));
    }

    void rank_pinyin() {
        bool is_first = true;
        candidates_.for_each_word(
            candidates_.get_path(0), [&](WordHandle word, std::size_t unit_count) {
                if (!std::exchange(is_first, false)) return;
                for (const PrefixWords::Item& item : candidates_.get_prefix_words(unit_count)) {
                    if (item.text_hash == hash_text(dictionary_.get_text(word))) {
                        if (!candidates_.is_excluded(item))
                            candidates_.append(Path::from_prefix_word(item));
                        break;
                    }
                }
            });
        ScoredPaths paths;
        for_each_best_prefix([&](const ScoredPath& path) { paths.insert_top_k(path); });
        append_until({paths.begin(), paths.size()}, kPageSize - 2);
        append_word_by_initials();
        // The completions are found by keys alone.
        if (!dictionary_.input().contains(pinyin::kSeparator)) append_completions(1);
        append_until({paths.begin(), paths.size()}, kPageSize);
    }

    /// Returns the first word of `path` with the dependent words that follow it.
    [[nodiscard]] Path find_first_segment(const Path& path) const {
        Path segment = path;
        const Lattice::Step* step = &lattice_[path.end].hypotheses[path.hypothesis];
        segment.word_end = path.end;
        for (; step->start > 0; step = &lattice_.get_previous(*step)) {
            segment.word_end = step->start;
            if (dictionary_.get_word(step->word).is_dependent) continue;
            segment.end = step->start;
            segment.hypothesis = step->previous;
        }
        segment.word = step->word;
        return segment;
    }

    /// Whether a path that the lattice did not build fits, and assembles no blocked word.
    [[nodiscard]] bool is_acceptable(const Path& path) const {
        std::array<char16_t, Converter::kMaxTextBytes> text;
        std::size_t length = 0;
        std::size_t text_bytes = 0;
        bool is_accepted = true;
        candidates_.for_each_word(path, [&](WordHandle handle, std::size_t /*unit_count*/) {
            const Word word = dictionary_.get_word(handle);
            text_bytes += bound_utf8_size(word.text);
            is_accepted = is_accepted && text_bytes <= Converter::kMaxTextBytes;
            if (!is_accepted) return;
            for (const char16_t unit : word.text) text[length++] = unit;
            const BlockedWords& blocked_words = dictionary_.user().blocked_words();
            is_accepted = !blocked_words.may_end_in(word.text) ||
                          !blocked_words.is_blocked({text.data(), length}, word);
        });
        return is_accepted;
    }

    void rank_kana() {
        const Path segment = find_first_segment(candidates_.get_path(0));
        candidates_.append(segment);
        ScoredPaths paths;
        for_each_best_prefix([&](ScoredPath scored) {
            Path& path = scored.path;
            if (path.end == segment.word_end) {
                scored.cost -= kSameSegmentBonus;
                path.end = segment.end;
                path.hypothesis = segment.hypothesis;
                if (!is_acceptable(path)) return;
            }
            paths.insert_top_k(scored);
        });
        // The segments of other lengths.
        for (std::size_t end = 1; end < length_; ++end) {
            const Path path = find_first_segment(Path::from_hypothesis(end, 0));
            if (path.end == end && path.word_end < end)
                paths.insert_top_k(
                    {lattice_[end].hypotheses[0].cost + candidates_.get_suffix_cost(end), path});
        }
        append_until({paths.begin(), paths.size()},
                     kPageSize - kLiteralCount - kMaxCompletionCount);
        append_completions(kMaxCompletionCount);
        append_until({paths.begin(), paths.size()}, kPageSize - kLiteralCount);
        for (const WordHandle::Source source : {WordHandle::kLiteral, WordHandle::kKatakana}) {
            const Path path =
                Path::from_word(make_literal(source, 0, length_), length_, Candidate::Kind::kMatch);
            // The hiragana are what was typed, so a block does not apply to them.
            if (source == WordHandle::kLiteral || is_acceptable(path)) candidates_.append(path);
        }
        append_until({paths.begin(), paths.size()}, CandidateList::kMaxHeadSize);
    }

    const Dictionary& dictionary_;
    const Scorer& scorer_;
    const Lattice& lattice_;
    CandidateList& candidates_;
    std::size_t length_;
};

}  // namespace

void rank_conversions(const Dictionary& dictionary, const Scorer& scorer, const Lattice& lattice,
                      CandidateList& candidates) {
    Ranker(dictionary, scorer, lattice, candidates).rank();
}

}  // namespace ninekey::conversion
