// Times the batch algorithms as library calls, with line counting as the baseline.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <random>
#include <string>

#include "ninekey/classic_typing.hpp"
#include "ninekey/contact_search.hpp"
#include "ninekey/word_lookup.hpp"

namespace {

/// Returns `count` copies of `pattern`, with each '?' replaced by random letters.
std::string generate_lines(std::int64_t count, std::string_view pattern) {
    std::mt19937 random(1);
    std::string text;
    for (; count > 0; --count) {
        for (const char character : pattern) {
            if (character != '?') text += character;
            for (auto remaining = character == '?' ? 3 + random() % 8 : 0; remaining > 0;
                 --remaining) {
                text += static_cast<char>('a' + random() % 26);
            }
        }
    }
    return text;
}

template <class Call>
void run_on_lines(benchmark::State& state, const char* pattern, Call call) {
    const std::string text = generate_lines(state.range(), pattern);
    while (state.KeepRunning()) benchmark::DoNotOptimize(call(text));
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(text.size()));
}

void count_lines(benchmark::State& state) {
    run_on_lines(state, "?\n",
                 [](auto& text) { return std::count(text.begin(), text.end(), '\n'); });
}

void contact_search(benchmark::State& state) {
    run_on_lines(state, "?:?:5550100\n",
                 [](auto& text) { return ninekey::ContactSearch(text, "5646").size(); });
}

void word_lookup(benchmark::State& state) {
    run_on_lines(state, "?\n",
                 [](auto& text) { return ninekey::WordLookup(text, "4663\n228\n").size(); });
}

void classic_load(benchmark::State& state) {
    run_on_lines(state, "? 100\n", [](auto& text) { return ninekey::ClassicTyping(text).shown(); });
}

BENCHMARK(count_lines)->RangeMultiplier(10)->Range(1'000, 1'000'000);
BENCHMARK(contact_search)->RangeMultiplier(10)->Range(1'000, 1'000'000);
BENCHMARK(word_lookup)->RangeMultiplier(10)->Range(1'000, 1'000'000);
BENCHMARK(classic_load)->RangeMultiplier(10)->Range(1'000, 1'000'000);

}  // namespace

BENCHMARK_MAIN();
