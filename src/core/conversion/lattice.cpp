#include "core/conversion/lattice.hpp"

#include "core/conversion/utf16.hpp"

namespace ninekey::conversion {
namespace {

/// For a unit that no word covers.
constexpr Cost kFallbackPenalty = 64 * kBit;

}  // namespace

std::size_t Lattice::memory_needed() {
    return Arena::get_size<Column>(Converter::kMaxInputLength + 1) + PrefixWords::memory_needed();
}

Lattice::Lattice(const Dictionary& dictionary, const Scorer& scorer, Arena& arena)
    : dictionary_(dictionary),
      scorer_(scorer),
      weights_(dictionary.model().parameters.weights),
      columns_(arena.allocate<Column>(Converter::kMaxInputLength + 1)),
      prefix_words_(dictionary, arena) {}

void Lattice::reset(const Scorer::State& state) {
    end_ = 0;
    Column& column = *::new (columns_.data()) Column{};
    column.hypotheses.push_back({{}, state});
    column.finished_count = 1;
}

void Lattice::update(std::size_t common_length) {
    end_ = std::min(end_, common_length);
    prefix_words_.truncate(get_column().prefix_end);
    while (end_ < dictionary_.input().size()) {
        ++end_;
        build_column();
    }
}

void Lattice::build_column() {
    Column& column = get_column();
    column.hypotheses.clear();
    column.cursors.clear();
    for (auto& estimates : column.span_estimates) std::fill_n(estimates.begin(), end_, UINT16_MAX);
    column.prefix_begin = prefix_words().size();
    const std::u16string_view input = slice(dictionary_.input(), 0, end_);
    letters_end_ = end_;
    while (letters_end_ > 0 && !pinyin::is_letter(input[letters_end_ - 1])) --letters_end_;
    finished_estimate_ = kUnreachable;
    margin_ = weights_.beam_margin;

    pinyin::Spans spans;
    if (dictionary_.model().method == InputMethod::kPinyin) {
        spans = pinyin::find_spans(dictionary_.model(), input);
        match_finished_words(spans);
    } else {
        letters_end_ = 0;
        match_kana();
    }
    flush_approximate_prefixes();
    const Cost finished_estimate = edges_.empty() ? kUnreachable : edges_[0].estimate;
    extend_paths(std::min(static_cast<std::size_t>(weights_.beam_size), kMaxBeamSize));
    if (column.hypotheses.empty()) add_fallback();
    column.finished_count = column.hypotheses.size();

    // Nothing follows an unfinished word, so only those that may rank first matter.
    finished_estimate_ = finished_estimate;
    margin_ /= 2;
    match_unfinished_words(spans);
    flush_approximate_prefixes();
    extend_paths(kUnfinishedBeamSize);
    score_prefix_words();
}

/// Appends the best paths through `edges_` to the column, and clears `edges_`.
void Lattice::extend_paths(std::size_t beam_size) {
    Beam beam;
    for (const Edge& edge : edges_) extend_paths_by_edge(edge, beam_size, beam);
    edges_.clear();
    for (const PendingHypothesis& pending : beam) {
        if (pending.cost > get_cost_limit(beam)) break;
        get_column().hypotheses.push_back({Step(pending), scorer_.resolve_state(pending.state)});
    }
}

void Lattice::extend_paths_by_edge(const Edge& edge, std::size_t beam_size, Beam& beam) const {
    const Column& start = columns_[edge.start];
    const Word word = dictionary_.get_word(edge.word);
    const Cost adaptation = scorer_.score_adaptation(word.text);
    // The paths through a longer word recombine, so each must be better than the earlier ones.
    Cost limit = kUnreachable;
    for (std::size_t previous = edge.first_previous; previous < start.finished_count; ++previous) {
        const Hypothesis& path = start.hypotheses[previous];
        const std::size_t text_bytes = path.text_bytes + bound_utf8_size(word.text);
        limit = std::min(limit, get_cost_limit(beam));
        if (beam.size() == beam_size) limit = std::min(limit, beam.back().cost);
        const Cost estimate =
            edge.estimate + path.cost - start.hypotheses[edge.first_previous].cost;
        // The context seldom lowers a cost by more than this share of the margin.
        if (!beam.empty() && (estimate > get_estimate_limit(false) ||
                              estimate + adaptation - margin_ * 3 / 8 > limit))
            break;
        if (text_bytes > Converter::kMaxTextBytes) continue;
        PendingHypothesis next = {{path.cost + edge.penalty + adaptation, edge.word,
                                   static_cast<std::uint16_t>(text_bytes), edge.start,
                                   static_cast<std::uint8_t>(previous), edge.match},
                                  {}};
        next.cost += scorer_.score_in_context(path.state, word, next.state, limit - next.cost);
        if (next.cost >= limit || completes_blocked_word(next, word)) continue;
        if (word.text.size() > 1) limit = next.cost;
        insert_hypothesis(next, beam_size, beam);
    }
}

void Lattice::insert_hypothesis(const PendingHypothesis& next, std::size_t beam_size, Beam& beam) {
    PendingHypothesis* const equivalent =
        std::find_if(beam.begin(), beam.end(), [&](const PendingHypothesis& other) {
            return Scorer::can_recombine(other.state, next.state);
        });
    if (equivalent != beam.end()) {
        if (equivalent->cost <= next.cost) return;
        std::copy(equivalent + 1, beam.end(), equivalent);
        beam.truncate(beam.size() - 1);
    }
    beam.insert_top_k(next, [](const Step& a, const Step& b) { return a.cost < b.cost; });
    beam.truncate(beam_size);
}

bool Lattice::completes_blocked_word(const Step& step, const Word& word) const {
    const BlockedWords& blocked_words = dictionary_.user().blocked_words();
    if (!blocked_words.may_end_in(word.text)) return false;
    std::array<char16_t, Converter::kMaxTextBytes> buffer;
    std::size_t begin = buffer.size();
    for (const Step* current = &step;; current = &get_previous(*current)) {
        const std::u16string_view text = dictionary_.get_text(current->word);
        begin -= text.size();
        std::copy(text.begin(), text.end(), buffer.data() + begin);
        if (current->start == 0) break;
    }
    return blocked_words.is_blocked({buffer.data() + begin, buffer.size() - begin}, word);
}

/// Takes the last unit literally, or the whole input if the text would otherwise be too long.
void Lattice::add_fallback() {
    const bool has_capacity =
        columns_[end_ - 1].hypotheses[0].text_bytes + std::size_t{3} <= Converter::kMaxTextBytes;
    const std::size_t start = has_capacity ? end_ - 1 : 0;
    const Hypothesis& path = columns_[start].hypotheses[0];
    get_column().hypotheses.push_back(
        {{get_best_cost(end_ - 1) + kFallbackPenalty,
          make_literal(WordHandle::kLiteral, start, end_),
          static_cast<std::uint16_t>(path.text_bytes + 3 * (end_ - start)),
          static_cast<std::uint8_t>(start), 0, Match::kExact},
         {}});
    record_span(start, kFallbackPenalty, Match::kExact);
}

void Lattice::score_prefix_words() {
    Column& column = get_column();
    prefix_words_.remove_duplicates(column.prefix_begin);
    const std::span<const PrefixWords::Item> items = prefix_words();
    column.prefix_end = column.unfinished_prefix_begin = items.size();
    decltype(column.best_prefixes) estimated;
    for (std::size_t index = column.prefix_begin; index < items.size(); ++index) {
        if (items[index].match == Match::kUnfinished)
            column.unfinished_prefix_begin = std::min(column.unfinished_prefix_begin, index);
        estimated.insert_top_k({items[index].estimate, static_cast<std::uint16_t>(index)});
    }
    column.best_prefixes.clear();
    for (ScoredPrefix prefix : estimated) {
        const PrefixWords::Item& item = items[prefix.index];
        Scorer::PendingState next;
        prefix.cost = item.penalty + scorer_.score_word(columns_[0].hypotheses[0].state,
                                                        dictionary_.get_word(item.word), next);
        column.best_prefixes.insert_top_k(prefix);
    }
}

}  // namespace ninekey::conversion
