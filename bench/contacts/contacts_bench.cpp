// Times a search for the top 20 contacts after each key, with Ninekey and with the baselines.
// usage: contacts_bench [CONTACTS...]  |  contacts_bench --generate CONTACTS
#include <algorithm>
#include <chrono>
#include <memory>
#include <print>
#include <stdexcept>

#include "baselines.hpp"
#include "ninekey/contact_index.hpp"
#include "ninekey/substring_index.hpp"
#include "platform/program.hpp"

namespace ninekey {
namespace {

using Clock = std::chrono::steady_clock;
using Result = std::vector<std::uint32_t>;

template <class Call>
double measure_microseconds(Call call) {
    const auto start = Clock::now();
    call();
    return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

std::string format_lines(const std::vector<Person>& people) {
    std::string lines;
    for (const auto& [first, last, number] : people)
        lines += std::format("{}:{}:{}\n", first, last, number);
    return lines;
}

Searcher create_substring_searcher(const std::vector<Person>& people) {
    std::vector<Contact> records;
    records.reserve(people.size());
    for (const auto& [first, last, number] : people)
        records.push_back({.names = {{first}, {last}}, .numbers = {{number}}});
    const auto index = std::make_shared<SubstringIndex>(records);
    return {[index](const std::string& digits, std::span<std::uint32_t> contacts) {
                return index->find(digits, contacts);
            },
            index->bytes_used()};
}

/// Prints a table row and returns the results. A query's time is its minimum over up to five
/// passes, minus the clock overhead. A slow method stops after 3 s, but runs at least 300 queries.
std::vector<Result> measure_searcher(const char* name, const Searcher& searcher,
                                     std::size_t contact_count,
                                     const std::vector<std::string>& queries) {
    double clock_overhead = 1;
    for (int i = 0; i < 1000; ++i)
        clock_overhead = std::min(clock_overhead, measure_microseconds([] {}));
    std::vector<double> times;
    std::vector<Result> results;
    const auto deadline = Clock::now() + std::chrono::seconds(3);
    for (std::size_t run = 0; run < 5 * queries.size() && (run < 300 || Clock::now() < deadline);
         ++run) {
        const std::size_t query_index = run % queries.size();
        std::array<std::uint32_t, kResultCount> found{};
        std::size_t count = 0;
        const double time =
            measure_microseconds([&] { count = searcher.find(queries[query_index], found); }) -
            clock_overhead;
        if (query_index == run) {
            times.push_back(time);
            results.emplace_back(found.begin(), found.begin() + count);
        }
        times[query_index] = std::min(times[query_index], time);
    }
    std::ranges::sort(times);
    std::println("| {} | {} | {:.3f} | {:.3f} | {} |", contact_count, name, times[times.size() / 2],
                 times[times.size() * 99 / 100], searcher.bytes / contact_count);
    return results;
}

void compare_searchers(std::size_t count) {
    const std::vector<Person> people = generate_people(count);
    const std::vector<std::string> queries = generate_queries(people);
    const std::vector<Result> expected = measure_searcher(
        "Ninekey, substring rule", create_substring_searcher(people), count, queries);
    for (const auto& [name, create_searcher] : {std::pair("memmem", &create_memmem_searcher),
                                                {"Suffix array", create_suffix_array_searcher},
                                                {"SQLite FTS5", create_trigram_searcher}}) {
        const std::vector<Result> actual =
            measure_searcher(name, create_searcher(people), count, queries);
        if (!std::equal(actual.begin(), actual.end(), expected.begin()))
            throw std::runtime_error(std::format("the results of {} differ from Ninekey's", name));
    }
    measure_searcher("SQLite prefix table", create_prefix_searcher(people), count, queries);

    ContactIndex::Builder builder;
    for (ContactId id = 0; id < count; ++id) builder.add(id, create_contact(people[id], id));
    const std::string bytes = builder.bytes();
    ContactIndex index = ContactIndex::open(bytes).value_or(ContactIndex());
    const Searcher smart = {[&](const std::string& digits, std::span<std::uint32_t> contacts) {
                                const auto found = index.find(digits, kResultCount);
                                std::ranges::transform(found, contacts.begin(),
                                                       &ContactIndex::Found::id);
                                return found.size();
                            },
                            bytes.size()};
    measure_searcher("Ninekey, smart matching", smart, count, queries);
    constexpr ContactId kEditCount = 1000;
    const double edit_microseconds = measure_microseconds([&] {
        for (ContactId id = 0; id < kEditCount; ++id) {
            index.put(id, create_contact(people[(id + 1) % count], id));
            std::ignore = index.find("2", 1);  // Indexes the edit.
        }
    });
    measure_searcher(
        std::format("after {} edits of {:.0f} µs", kEditCount, edit_microseconds / kEditCount)
            .c_str(),
        smart, count, queries);
}

int run_benchmark(std::vector<std::string> arguments) {
    if (arguments.size() == 2 && arguments[0] == "--generate") {
        std::print("{}", format_lines(generate_people(std::stoul(arguments[1]))));
        return 0;
    }
    if (arguments.empty()) arguments = {"1000", "100000", "1000000"};
    std::println(
        "| Contacts | Method | p50, µs | p99, µs | Bytes per contact |\n|--:|---|--:|--:|--:|");
    for (const std::string& count : arguments) compare_searchers(std::stoul(count));
    return 0;
}

}  // namespace
}  // namespace ninekey

int main(int argc, char** argv) {
    return ninekey::run_program([&] { return ninekey::run_benchmark({argv + 1, argv + argc}); });
}
