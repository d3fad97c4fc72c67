// Distributes the lines of a long text among threads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <future>
#include <string_view>
#include <thread>
#include <vector>

#include "base/worker_thread.hpp"

namespace ninekey {

/// Capped, because scanning is bound by memory bandwidth and each thread allocates buffers.
[[nodiscard]] inline std::size_t get_thread_count() {
    return std::min(std::thread::hardware_concurrency(), 4U);
}

/// Returns the capacity to reserve for the results of `text`, which the first part collects from
/// all parts. It is capped because untouched capacity still counts against an address-space limit.
[[nodiscard]] inline std::size_t estimate_result_count(std::string_view text,
                                                       std::string_view shortest_line) {
    return std::min(text.size() / shortest_line.size() + 1, std::size_t{1} << 20);
}

/// Splits `text` at line boundaries into 1 to `max_count` parts, each large enough to amortize a
/// thread. A `Part` is constructed from its view of `text`.
template <class Part>
[[nodiscard]] std::vector<Part> split_into_parts(std::string_view text, std::size_t max_count) {
    constexpr std::size_t kMinPartSize = std::size_t{512} << 10;
    std::vector<Part> parts;
    for (std::size_t remaining = std::min(max_count, text.size() / kMinPartSize); remaining > 1;
         --remaining) {
        const std::size_t newline = text.find('\n', text.size() / remaining);
        if (newline == std::string_view::npos) break;
        parts.emplace_back(text.substr(0, newline + 1));
        text.remove_prefix(newline + 1);
    }
    parts.emplace_back(text);
    return parts;
}

/// Calls `work(part)` for all `parts` concurrently, or sequentially if no thread can be created.
/// If calls throw, rethrows the exception of the lowest index after all running calls return.
template <class Part, class Work>
void run_in_parallel(std::vector<Part>& parts, const Work& work) {
    std::deque<WorkerThread> workers;
    for (std::size_t index = 1; index < parts.size(); ++index)
        workers.emplace_back(std::packaged_task<void()>([&, index] { work(parts[index]); }));
    work(parts.front());
    for (WorkerThread& worker : workers) worker.wait();
}

}  // namespace ninekey
