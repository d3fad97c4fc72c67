// Key sequences and a CPU timer for the benchmarks that compare interfaces.
#pragma once

#include <algorithm>
#include <ctime>
#include <string>
#include <string_view>
#include <vector>

#include "ninekey/keypad.hpp"
#include "platform/input.hpp"

namespace ninekey {

/// Each element is the key sequence of one message.
using Messages = std::vector<std::string>;

/// Returns the keys of a text that was not used for training or tuning, with 0 after each word.
inline std::string read_prose_keys() {
    std::string keys;
    for (const char key : keys_of(Input("/usr/share/common-licenses/GPL-3").text())) {
        if (key >= '2') keys += key;
        if (key < '2' && !keys.empty() && keys.back() != '0') keys += '0';
    }
    return keys;
}

/// Removes the first word from `keys` and returns it, including its trailing 0.
inline std::string_view consume_word(std::string_view& keys) {
    const std::string_view word = keys.substr(0, std::min(keys.find('0'), keys.size() - 1) + 1);
    keys.remove_prefix(word.size());
    return word;
}

/// Returns `count` messages of about `size` keys, cycling through the words of `keys`.
inline Messages create_messages(std::string_view keys, std::size_t count, std::size_t size) {
    Messages messages(count);
    std::string_view remaining;
    for (std::string& message : messages) {
        while (message.size() < size) {
            if (remaining.empty()) remaining = keys;
            message += consume_word(remaining);
        }
    }
    return messages;
}

/// Returns the thread's CPU time for `work`, which excludes time used by other processes.
template <class Work>
double measure_microseconds(Work work) {
    const auto read_clock = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) * 1e6 + static_cast<double>(time.tv_nsec) / 1e3;
    };
    const double start = read_clock();
    work();
    return read_clock() - start;
}

}  // namespace ninekey
