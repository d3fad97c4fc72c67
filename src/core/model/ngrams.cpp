#include "core/model/ngrams.hpp"

#include "ninekey/features.hpp"

namespace ninekey {

Ngrams::Ngrams(ArrayReader& reader)
    : costs_(reader.read_array<std::uint8_t>()),
      last_tokens_(reader.read_bits()),
      contexts_(reader),
      starts_(reader.read_bits()),
      back_offs_(reader.read_array<std::int8_t>()),
      token_count_(static_cast<Token>(costs_.size()) - last_tokens_.size()) {
    reader.expect(last_tokens_.size() <= costs_.size() && starts_.size() == back_offs_.size() + 1);
}

std::uint32_t Ngrams::find_successor(const Context& context, Token token) const {
    // Successors are distinct, so a high token, as that of every unlisted word, is near the end.
    const std::uint32_t begin =
        kIsSmall
            ? context.begin
            : std::max(context.begin, context.end - std::min(context.end, token_count_ - token));
    const std::uint32_t ngram = lower_bound({begin, context.end}, token);
    return ngram < context.end && get_last_token(ngram) == token ? ngram : RankedSet::kAbsent;
}

Ngrams::Context Ngrams::get_context(std::uint32_t ngram) const {
    const std::uint32_t rank = contexts_.get_rank(ngram);
    if (rank >= back_offs_.size()) return {};
    const auto get_start = [&](std::uint32_t index) {
        return static_cast<std::uint32_t>(std::min<MachineWord>(starts_[index], costs_.size()));
    };
    return {get_start(rank), get_start(rank + 1), back_offs_[rank] * kCostStep};
}

Cost Ngrams::cost(const State& state, Token token) const {
    Cost back_off = 0;
    for (std::size_t length = state.size(); length > 0; --length) {
        const Context& context = state[length - 1];
        if (context.begin == context.end) continue;
        const std::uint32_t ngram = find_successor(context, token);
        if (ngram != RankedSet::kAbsent) return back_off + get_ngram_cost(ngram);
        back_off += context.back_off;
    }
    return back_off + get_ngram_cost(token);
}

Ngrams::State Ngrams::advance(const State& state, Token token) const {
    State next;
    next[0] = get_context(token);
    for (std::size_t i = 1; i < next.size(); ++i) {
        if (state[i - 1].begin != state[i - 1].end)
            next[i] = get_context(find_successor(state[i - 1], token));
    }
    return next;
}

}  // namespace ninekey
