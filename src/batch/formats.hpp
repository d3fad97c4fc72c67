// The batch commands `dialer`, `sms` and `lookup`. Thread-safe for distinct outputs.
#pragma once

#include <string>
#include <string_view>

#include "platform/output.hpp"

namespace ninekey {

// Defined in batch/index/word_list.hpp.
struct EncodedPrefix;
struct WordSyntax;

struct LineFormat {
    /// Of the words that follow the first count, or null if the format has none.
    const WordSyntax* word_syntax;

    /// Parses a whole input and writes the result, or throws TextError before writing anything.
    /// `prefix` is empty or from a PrefixEncoder of this input, and may be consumed.
    void (*answer)(std::string_view input, EncodedPrefix& prefix, Output& output);
};

extern const LineFormat kDialerFormat;
extern const LineFormat kSmsFormat;
extern const LineFormat kLookupFormat;

/// Answers the file `path`, or standard input for "-", on standard output. The words of a pipe are
/// encoded while it is read. Throws std::runtime_error with the location and the cause.
void answer_file(const LineFormat& format, const std::string& path);

}  // namespace ninekey
