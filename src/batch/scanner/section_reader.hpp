// Splits the input of a batch command into sections: a count, followed by that many lines.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ninekey {

/// Returns `text` up to and including its last line feed. Faster than `rfind` after a long line.
[[nodiscard]] std::string_view get_complete_lines(std::string_view text);

/// A section's declared number of lines.
struct SectionCount {
    std::size_t value;
    const char* position;  ///< of the count in the input
    std::string name;
    std::string hint;  ///< names the previous count, which may be the cause of a mismatch

    /// Throws TextError unless `actual_count` equals `value`.
    void expect(std::size_t actual_count) const;
};

/// Ignores blank lines. Returns views of the input, which it does not own. Throws TextError if the
/// input is malformed; `name` describes the expected item in the message.
class SectionReader {
public:
    explicit SectionReader(std::string_view input) : remaining_(input) {}

    SectionCount read_count(const std::string& name);

    /// Returns `count.value` lines. The caller validates their content.
    std::string_view read_lines(const SectionCount& count);

    /// Returns all that precedes the last non-blank line. The caller validates and counts it.
    std::string_view read_until_last_line();

    /// Returns the next non-blank line, without its terminator.
    std::string_view read_line(const std::string& name);

    /// Removes the last non-blank line from the input and returns it.
    std::string_view read_last_line(const std::string& name);

    /// Throws unless the remaining input is blank. `previous_name` describes the last item read.
    void expect_end(const std::string& previous_name) const;

    [[nodiscard]] std::string_view get_remaining() const { return remaining_; }

private:
    /// Returns a message suffix that names the last count, for errors that a wrong count can cause.
    [[nodiscard]] std::string format_count_hint() const;

    std::string_view remaining_;
    std::string last_count_description_;
};

}  // namespace ninekey
