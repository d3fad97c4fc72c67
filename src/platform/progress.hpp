#pragma once

#include <chrono>
#include <cstddef>
#include <string>

#include "formatting/format_text.hpp"
#include "platform/diagnostics.hpp"

namespace ninekey {

/// Logs each stage to standard error, if `input_bytes` exceeds 2 MiB.
class Progress {
public:
    explicit Progress(std::size_t input_bytes) : is_enabled_(input_bytes > std::size_t{2} << 20) {}

    void operator()(const std::string& stage) const {
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
        if (is_enabled_) print_diagnostic(format_text("[{:5.1f} s] {}", elapsed.count(), stage));
    }

private:
    bool is_enabled_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace ninekey
