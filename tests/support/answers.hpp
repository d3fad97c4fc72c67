// Runs a batch command on a string.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "batch/formats.hpp"
#include "batch/index/word_list.hpp"

namespace ninekey {

/// Unless `read_size` is 0, the input is first passed to a PrefixEncoder in reads of that size, as
/// from a pipe.
inline void write_answer(const LineFormat& format, std::string_view input, std::size_t read_size,
                         Output& output) {
    EncodedPrefix prefix;
    if (read_size != 0 && format.word_syntax != nullptr) {
        PrefixEncoder encoder(*format.word_syntax);
        for (std::size_t size = 0; size < input.size();)
            encoder.update(input.substr(0, size += read_size));
        prefix = std::move(encoder).release_prefix();
    }
    format.answer(input, prefix, output);
}

inline std::string run_format(const LineFormat& format, std::string_view input,
                              std::size_t read_size = 0) {
    std::string written;
    Output output([&](std::string_view chunk) { written += chunk; });
    write_answer(format, input, read_size, output);
    output.flush();
    return written;
}

inline std::string join_lines(const std::vector<std::string>& lines,
                              const std::string& terminator = "\n") {
    std::string text;
    for (const std::string& line : lines) text += line + terminator;
    return text;
}

inline std::string make_section(const std::vector<std::string>& lines) {
    return std::to_string(lines.size()) + '\n' + join_lines(lines);
}

}  // namespace ninekey
