// Times a search of a list after each key, for one page of results with their highlights. Each
// query is the first 12 letters and digits of a title, with one wrong key.
// It first times the indexing of a hundredth, a tenth and all of the titles.
// usage: search_bench TITLES
#include <algorithm>
#include <ctime>
#include <print>
#include <random>

#include "ninekey/contact_index.hpp"
#include "ninekey/keypad.hpp"
#include "platform/input.hpp"
#include "platform/program.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

constexpr std::size_t kQueryCount = 1000;
constexpr std::size_t kQueryLength = 12;

/// CPU time.
template <class Call>
double measure_milliseconds(Call call) {
    const std::clock_t start = std::clock();
    call();
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void measure_searches(const ContactIndex& index, const std::vector<Contact>& items,
                      Tolerance tolerance) {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): runs must be comparable.
    std::vector<double> times;
    std::size_t found_count = 0;
    for (std::size_t query = 0; query < kQueryCount;) {
        const std::size_t target = random() % items.size();
        std::string digits = keys_of(items[target].names[0].text);
        std::erase_if(digits, [](char digit) { return digit < '2'; });
        if (digits.size() < kQueryLength) continue;
        ++query;
        char& wrong_key = digits[random() % kQueryLength];
        wrong_key =
            static_cast<char>('2' + (wrong_key - '2' + 1 + static_cast<int>(random() % 7)) % 8);
        std::vector<ContactIndex::Found> page;
        for (std::size_t length = 1; length <= kQueryLength; ++length) {
            const std::string_view prefix = std::string_view(digits).substr(0, length);
            const auto search = [&] {
                page = index.find(prefix, 20, 0, tolerance);
                for (const auto& found : page) (void)highlight(items[found.id], prefix, tolerance);
            };
            times.push_back(measure_milliseconds(search));
        }
        found_count += std::ranges::contains(page, target, &ContactIndex::Found::id) ? 1 : 0;
    }
    std::ranges::sort(times);
    std::println("{}: median {:.3f} ms, p99 {:.3f} ms, maximum {:.3f} ms; found {} of {} titles",
                 tolerance == Tolerance::kExact ? "exact" : "one typo", times[times.size() / 2],
                 times[times.size() * 99 / 100], times.back(), found_count, kQueryCount);
}

int run(const std::string& path) {
    std::vector<Contact> items;
    for_each_line(Input(path).text(),
                  [&](std::string_view title) { items.push_back({{{std::string(title)}}, {}}); });
    std::string bytes;
    for (const std::size_t count : {items.size() / 100, items.size() / 10, items.size()}) {
        const double build_time = measure_milliseconds([&] {
            ContactIndex::Builder builder;
            for (ContactId id = 0; id < count; ++id) builder.add(id, items[id]);
            bytes = builder.bytes();
        });
        std::println("{} titles: {} bytes, built in {:.0f} ms, {:.1f} µs per title", count,
                     bytes.size(), build_time, 1000 * build_time / static_cast<double>(count));
    }
    for (const Tolerance tolerance : {Tolerance::kExact, Tolerance::kOneTypo})
        measure_searches(ContactIndex::open(bytes).value(), items, tolerance);
    return 0;
}

}  // namespace
}  // namespace ninekey

int main(int argc, char** argv) {
    return ninekey::run_program([&] { return ninekey::run(argc > 1 ? argv[1] : "-"); });
}
