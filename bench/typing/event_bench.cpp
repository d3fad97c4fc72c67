// usage: event_bench PACK_DIRECTORY
// Times each event of the slowest key sequences that a typist can enter, at two lengths.
#include <benchmark/benchmark.h>

#include <print>

#include "engine/text_buffer.hpp"
#include "workloads.hpp"

namespace ninekey {
namespace {

struct Workload {
    std::string_view name;
    std::string keys;
    std::string_view language = "en";
    bool is_sentence_mode = false;
};

std::string repeat(std::string_view keys, std::size_t key_count) {
    std::string repeated;
    while (repeated.size() < key_count) repeated += keys;
    return repeated;
}

std::string type_and_erase(const std::string& keys) {
    return keys + std::string(keys.size(), '<');
}

std::vector<Workload> create_workloads(std::size_t key_count) {
    const std::string prose_keys = read_prose_keys();
    const std::string prose = create_messages(prose_keys, 1, key_count)[0];
    std::string clause;
    for (std::string_view keys = prose_keys; std::ranges::count(clause, '0') < 60;)
        clause += consume_word(keys);
    std::string list = prose;
    std::ranges::replace(list, '0', '1');
    const auto erase_repeated = [&](std::string_view keys) {
        return type_and_erase(repeat(keys, key_count));
    };
    return {
        {"prose", prose},
        {"prose, erased", type_and_erase(prose)},
        {"prose, cursor out and back", prose + repeat("[", key_count) + repeat("]", key_count)},
        {"sentence without punctuation", prose, "en", true},
        {"sentence, erased", type_and_erase(prose), "en", true},
        {"Backspace and Space after 60 words", clause + repeat("<0", key_count), "en", true},
        {"key 1, erased", erase_repeated("1")},
        {"key 1, then a digit and Backspace",
         "46631" + repeat("1", key_count) + repeat("_2<", key_count)},
        {"words without spaces, erased", type_and_erase(list)},
        {"spaces, erased", "4663" + erase_repeated("0")},
        {"digits, erased", "####" + erase_repeated("1234567")},
        {"one word, erased", erase_repeated("2345678")},
        {"emoji, erased", erase_repeated(">01")},
        {"zh without punctuation, erased", type_and_erase(prose), "zh"},
        {"zh in one reading, erased", erase_repeated("6454684265434269422266"), "zh"},
        {"ja without punctuation, erased", erase_repeated("0322=6=4449="), "ja"},
        {"ko without spaces, erased", erase_repeated("012558215="), "ko"},
        {"th without spaces, erased", erase_repeated("2679=5836="), "th"},
    };
}

/// Returns the sorted times in µs. Each is the event's minimum over three runs, to exclude noise.
std::vector<double> measure_events(const std::string& pack_directory, const Workload& workload) {
    const Input file(std::format("{}/{}.pack", pack_directory, workload.language));
    const Pack pack(std::as_bytes(std::span(file.bytes())));
    std::vector<double> times;
    for (int run = 0; run < 3; ++run) {
        const OwnedUserModel user(pack);
        TextBuffer buffer(pack, user.model(), {.sentence = workload.is_sentence_mode});
        std::string_view keys = workload.keys;
        for (std::size_t event = 0; !keys.empty(); ++event) {
            const std::string_view key = keys.substr(0, keys[0] == '_' ? 2 : 1);
            keys.remove_prefix(key.size());
            const double time = measure_microseconds([&] {
                press_keys(buffer, key);
                for (std::size_t index = 0; index < std::min(buffer.candidate_count(), 10UZ);
                     ++index)
                    benchmark::DoNotOptimize(buffer.candidate(index));
            });
            times.resize(std::max(times.size(), event + 1), time);
            times[event] = std::min(times[event], time);
        }
    }
    std::ranges::sort(times);
    return times;
}

}  // namespace
}  // namespace ninekey

int main(int argc, char** argv) try {
    if (argc != 2) throw std::runtime_error("usage: event_bench PACK_DIRECTORY");
    std::println("{:36}{:>7}{:>11}{:>10}{:>9}{:>18}", "workload", "keys", "median µs", "p99.9 µs",
                 "max µs", "p99.9 / prose key");
    for (const std::size_t key_count : {2'000UZ, 20'000UZ}) {
        double prose_median = 0;
        for (const auto& workload : ninekey::create_workloads(key_count)) {
            const std::vector<double> times = ninekey::measure_events(argv[1], workload);
            const double median = times[times.size() / 2];
            const double tail = times[times.size() * 999 / 1000];
            if (prose_median == 0) prose_median = median;
            std::println("{:36}{:7}{:11.1f}{:10.0f}{:9.0f}{:17.1f}x", workload.name, key_count,
                         median, tail, times.back(), tail / prose_median);
        }
    }
} catch (const std::exception& error) {
    (void)std::fputs(error.what(), stderr);
    return 1;
}
