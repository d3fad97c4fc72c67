// The driver's side of the protocol that bench/interfaces.py specifies.
#pragma once

#include <iostream>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

namespace ninekey {

struct Workload {
    std::string languages;
    bool is_sentence_mode;
    std::vector<std::string> messages;  ///< the keys of each
};

struct Measurement {
    double microseconds = 0;
    std::string text;
};

/// Replies to each line of standard input with `measure(Workload)`.
template <class Measure>
void serve_workloads(Measure measure) {
    for (std::string line; std::getline(std::cin, line);) {
        const auto fields =
            std::views::split(line, '\t') | std::ranges::to<std::vector<std::string>>();
        const Measurement result = measure(
            Workload{fields.at(0), fields.at(1) == "sentence", {fields.begin() + 2, fields.end()}});
        std::cout << result.microseconds << '\t' << result.text << '\n' << std::flush;
    }
}

}  // namespace ninekey
