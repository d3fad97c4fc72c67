// Compares a keystroke, including its first ten candidates as text, with a Presage prediction.
#include <benchmark/benchmark.h>
#include <presage.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <random>

#include "core/pack/pack_view.hpp"
#include "core/text/tokenizer.hpp"
#include "engine/text_buffer.hpp"
#include "platform/input.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

/// Returns $TEXT, or by default a text that was not used for training or tuning.
std::string get_text_path() {
    const char* path = std::getenv("TEXT");
    return path != nullptr ? path : "/usr/share/common-licenses/GPL-3";
}

class Timings {
public:
    template <class Call>
    void measure(Call call) {
        const auto start = std::chrono::steady_clock::now();
        call();
        microseconds_.push_back(
            std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
                .count());
    }

    [[nodiscard]] std::size_t size() const { return microseconds_.size(); }

    void report(benchmark::State& state) {
        std::ranges::sort(microseconds_);
        state.counters["median_us"] = microseconds_[size() / 2];
        state.counters["p99_us"] = microseconds_[size() * 99 / 100];
    }

private:
    std::vector<double> microseconds_;
};

void add_words(UserModel user, std::int64_t count) {
    std::mt19937 random(1);
    for (; count > 0; --count) {
        std::string word(4 + random() % 7, ' ');
        for (char& letter : word) letter = static_cast<char>('a' + random() % 26);
        user.apply({Change::Kind::kAdd, word});
    }
}

void keystroke_ninekey(benchmark::State& state) {
    const Input file(NINEKEY_ENGLISH_PACK);
    const Pack pack(std::as_bytes(std::span(file.bytes())));
    const Layout& layout = *PackView(pack.bytes()).layout;
    const OwnedUserModel user(pack);
    add_words(user.model(), state.range(0));
    TextBuffer buffer(pack, user.model(), {.sentence = state.range(1) != 0});
    const Input text(get_text_path());
    Timings timings;
    const auto press = [&](int key) {
        timings.measure([&] {
            buffer.press(static_cast<char>('0' + key));
            for (std::size_t i = 0; i < std::min<std::size_t>(buffer.candidate_count(), 10); ++i)
                benchmark::DoNotOptimize(buffer.candidate(i));
        });
    };
    while (state.KeepRunning()) {
        for (Tokenizer tokens(layout, text.text()); const auto token = tokens.next();) {
            for (const Letter letter : token->spelling) press(layout.get_key(letter));
            if (!token->spelling.empty()) press(0);
        }
    }
    timings.report(state);
}

struct PresageContext final : PresageCallback {
    [[nodiscard]] std::string get_past_stream() const override { return text; }
    [[nodiscard]] std::string get_future_stream() const override { return {}; }

    std::string text;
};

void keystroke_presage(benchmark::State& state) {
    constexpr std::size_t kKeystrokeCount = 3000;
    PresageContext context;
    Presage presage(&context);
    presage.config("Presage.ContextTracker.ONLINE_LEARNING", "no");  // favors Presage
    const Input text(get_text_path());
    Timings timings;
    while (state.KeepRunning()) {
        for_each_line(text.text(), [&](std::string_view line) {
            for (std::size_t length = 1;
                 length <= trim(line).size() && timings.size() < kKeystrokeCount; ++length) {
                context.text = trim(line).substr(0, length);
                timings.measure([&] { benchmark::DoNotOptimize(presage.predict()); });
            }
        });
    }
    timings.report(state);
}

BENCHMARK(keystroke_ninekey)
    ->ArgNames({"added", "sentence"})
    ->Args({0, 0})
    ->Args({10'000, 0})
    ->Args({0, 1})
    ->Iterations(1);
BENCHMARK(keystroke_presage)->Iterations(1);

}  // namespace
}  // namespace ninekey
