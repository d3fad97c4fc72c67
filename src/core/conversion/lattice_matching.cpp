// Finds the words that end at a new column, by advancing the cursors of earlier columns.
#include "core/conversion/lattice.hpp"
#include "core/conversion/utf16.hpp"

namespace ninekey::conversion {
namespace {

constexpr std::size_t kMaxLiteralLength = 12;
/// What one character of a literal typically costs in the character model.
constexpr Cost kLiteralCharacterEstimate = 5 * kBit;

/// After one initial, the next ones are far more probable.
constexpr Cost kRepeatedInitialDivisor = 4;

/// Returns the penalty for the syllable that follows `parent`.
Cost get_penalty(const ConversionWeights& weights, const TrieNode& parent, Match match) {
    if (match == Match::kUnfinished) return weights.completion_penalty;
    if (match == Match::kAbbreviated) return weights.abbreviation_penalty;
    // The user's entries by initials are shortcuts, which have no other spelling.
    if (match == Match::kExact || parent.is_user) return 0;
    return weights.abbreviation_penalty / (parent.index == 0 ? 1 : kRepeatedInitialDivisor);
}

}  // namespace

void Lattice::match_finished_words(const pinyin::Spans& spans) {
    // Exact words come first, since their estimates prune the others.
    for (const pinyin::Span& span : spans)
        advance_cursors(span.start, span.first_label, span.first_longer_label, Match::kExact);
    for (const pinyin::Span& span : spans) {
        if (span.initial_label == 0) continue;
        advance_cursors(span.start, span.initial_label, span.initial_label + 1U, Match::kInitials);
        advance_cursors(span.start, span.first_longer_label, span.end_label, Match::kAbbreviated);
    }
}

void Lattice::match_unfinished_words(const pinyin::Spans& spans) {
    if (dictionary_.input()[end_ - 1] == pinyin::kSeparator) return;
    for (const pinyin::Span& span : spans) {
        if (span.initial_label == 0)
            advance_cursors(span.start, span.first_longer_label, span.end_label,
                            Match::kUnfinished);
    }
}

void Lattice::match_kana() {
    const char16_t unit = dictionary_.input()[end_ - 1];
    advance_cursors(end_ - 1, unit, unit + 1U, Match::kExact);
    for (std::size_t start = end_ - std::min(end_, kMaxLiteralLength); start < end_; ++start) {
        const auto length = static_cast<Cost>(end_ - start);
        const Cost penalty = weights_.literal_penalty + length * weights_.literal_unit_penalty;
        const Cost estimate =
            penalty + length * apply_weight(weights_.character_weight, kLiteralCharacterEstimate);
        record_span(start, estimate, Match::kExact);
        for (const WordHandle::Source source : {WordHandle::kLiteral, WordHandle::kKatakana}) {
            const WordHandle word = make_literal(source, start, end_);
            if (start == 0) prefix_words_.append(word, estimate, penalty, end_, Match::kExact);
            insert_edge({get_best_cost(start) + estimate, penalty, word,
                         static_cast<std::uint8_t>(start), Match::kExact});
        }
    }
}

void Lattice::advance_cursors(std::size_t start, unsigned first_label, unsigned end_label,
                              Match match) {
    if (first_label >= end_label) return;
    const auto advance = [&](Cursor cursor, bool is_root) {
        if (!is_root && (cursor.match == Match::kInitials) != (match == Match::kInitials)) return;
        cursor.penalty += get_penalty(weights_, cursor.node, match);
        cursor.match = std::max(cursor.match, match);
        const TrieNode parent = cursor.node;
        if (cursor.match != Match::kExact && cursor.start != 0 &&
            get_best_cost(cursor.start) + cursor.penalty + parent.descendant_estimate >
                get_estimate_limit(true))
            return;
        dictionary_.for_each_child(parent, first_label, end_label, [&](const TrieNode& child) {
            cursor.node = child;
            if (child.word_estimate != kUnreachable) add_edges(cursor);
            if (child.descendant_estimate != kUnreachable && match != Match::kUnfinished)
                add_cursor(cursor);
        });
    };
    for (const Cursor& cursor : columns_[start].cursors) advance(cursor, false);
    for (const TrieNode& root : {kPackRoot, kUserRoot})
        advance({root, 0, 0, static_cast<std::uint8_t>(start), Match::kExact}, true);
}

void Lattice::add_cursor(Cursor cursor) {
    cursor.priority =
        get_best_cost(cursor.start) + cursor.penalty + cursor.node.descendant_estimate;
    if (cursor.match == Match::kExact || (cursor.match == Match::kInitials && cursor.start == 0)) {
        // These are few, and a rare word must stay reachable.
        cursor.priority -= kUnreachable;
    } else if (cursor.priority > get_estimate_limit(true)) {
        return;
    }
    get_column().cursors.insert_top_k(
        cursor, [](const Cursor& a, const Cursor& b) { return a.priority < b.priority; });
}

void Lattice::record_span(std::size_t start, Cost estimate, Match match) {
    for (std::size_t index = match == Match::kUnfinished ? 1 : 0; index < 2; ++index) {
        std::uint16_t& least = get_column().span_estimates[index][start];
        least = static_cast<std::uint16_t>(std::min<Cost>(least, estimate));
    }
}

void Lattice::add_edges(const Cursor& cursor) {
    const Cost base = get_best_cost(cursor.start) + cursor.penalty;
    // Every word is listed if it is exact, or if its last syllable is fixed.
    const bool lists_all = cursor.start == 0 &&
                           (cursor.penalty == 0 || (letters_end_ != 0 && letters_end_ + 1 == end_));
    const auto fits_edges = [&](Cost estimate) {
        return estimate <= get_estimate_limit(cursor.match == Match::kAbbreviated) &&
               (!edges_.full() || estimate < edges_.back().estimate);
    };
    const auto fits_prefixes = [&](Cost estimate) {
        return cursor.start == 0 && (lists_all || !approximate_prefixes_.full() ||
                                     estimate < approximate_prefixes_.back().estimate);
    };
    const bool is_filtered = cursor.start < letters_end_;
    if (!is_filtered && !cursor.node.is_user) {
        record_span(cursor.start, cursor.penalty + cursor.node.word_estimate, cursor.match);
    }
    const Cost min_estimate = base + cursor.node.word_estimate;
    const bool is_exact_user_node = cursor.node.is_user && cursor.match == Match::kExact;
    if (!is_exact_user_node && !fits_edges(min_estimate) && !fits_prefixes(min_estimate)) return;

    dictionary_.for_each_word(cursor.node, [&](WordHandle word, Cost word_estimate) {
        const Edge edge = {base + word_estimate, cursor.penalty, word, cursor.start, cursor.match};
        const bool is_edge = fits_edges(edge.estimate);
        const bool is_prefix = fits_prefixes(edge.estimate);
        if (!is_edge && !is_prefix) return false;
        if ((is_filtered || edge.match != Match::kExact) && !is_acceptable(edge)) return true;
        if (is_edge) {
            insert_edge(edge);
            record_span(edge.start, edge.penalty + word_estimate, edge.match);
        }
        if (lists_all) {
            prefix_words_.append(word, edge.estimate, edge.penalty, end_, edge.match);
        } else if (is_prefix) {
            approximate_prefixes_.insert_top_k(edge);
        }
        return true;
    });
}

/// The best estimate in `edges_` sets the pruning threshold, so it must not be that of a path that
/// `completes_blocked_word` rejects.
void Lattice::insert_edge(Edge edge) {
    const BlockedWords& blocked_words = dictionary_.user().blocked_words();
    if (!blocked_words.empty() && blocked_words.may_end_in(dictionary_.get_text(edge.word))) {
        const Column& start = columns_[edge.start];
        const Word word = dictionary_.get_word(edge.word);
        Step step = {0, edge.word, 0, edge.start, 0, edge.match};
        for (;; ++step.previous) {
            if (step.previous == start.finished_count) return;
            // The text of a longer path would overflow the buffer of `completes_blocked_word`.
            if (start.hypotheses[step.previous].text_bytes + bound_utf8_size(word.text) <=
                    Converter::kMaxTextBytes &&
                !completes_blocked_word(step, word))
                break;
        }
        edge.first_previous = step.previous;
        edge.estimate += start.hypotheses[step.previous].cost - get_best_cost(edge.start);
    }
    edges_.insert_top_k(edge);
}

bool Lattice::is_acceptable(const Edge& edge) const {
    const Word word = dictionary_.get_word(edge.word);
    if (word.is_offensive && edge.match != Match::kExact) return false;
    return edge.start >= letters_end_ ||
           pinyin::matches_letters(dictionary_.model(), word.reading,
                                   slice(dictionary_.input(), edge.start, end_));
}

void Lattice::flush_approximate_prefixes() {
    for (const Edge& edge : approximate_prefixes_)
        prefix_words_.append(edge.word, edge.estimate, edge.penalty, end_, edge.match);
    approximate_prefixes_.clear();
}

}  // namespace ninekey::conversion
