#include "batch/scanner/section_reader.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <utility>

#include "batch/scanner/kernels.hpp"
#include "ninekey/text_error.hpp"
#include "unicode/lines.hpp"
#include "unicode/strings.hpp"

namespace ninekey {

std::string_view get_complete_lines(std::string_view text) {
    const void* newline = text.empty() ? nullptr : memrchr(text.data(), '\n', text.size());
    return {text.data(), newline == nullptr ? text.data() : static_cast<const char*>(newline) + 1};
}

void SectionCount::expect(std::size_t actual_count) const {
    if (actual_count == value) return;
    throw TextError(position, "the number of " + name + " is declared as " + std::to_string(value) +
                                  ", but the input has " + std::to_string(actual_count) + hint);
}

std::string_view SectionReader::read_line(const std::string& name) {
    const auto* non_whitespace = std::ranges::find_if_not(remaining_, is_whitespace);
    const std::string_view whitespace(remaining_.begin(), non_whitespace);
    check_text(whitespace);
    if (non_whitespace == remaining_.end()) {
        throw TextError(non_whitespace, "the input ends before " + name + format_count_hint());
    }
    remaining_.remove_prefix(whitespace.rfind('\n') + 1);
    const std::string_view line = get_first_line(remaining_);
    remaining_.remove_prefix(line.size());
    return line;
}

std::string_view SectionReader::read_last_line(const std::string& name) {
    const std::string_view trimmed = trim_end(remaining_);
    check_text(remaining_.substr(trimmed.size()));
    if (trimmed.empty()) throw TextError(remaining_.end(), "the input ends before " + name);
    remaining_ = get_complete_lines(trimmed);
    return trimmed.substr(remaining_.size());
}

SectionCount SectionReader::read_count(const std::string& name) {
    const std::string_view line = read_line("the number of " + name);
    check_text(line);
    const std::string_view digits = trim(line);
    std::size_t count = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), count);
    if (end != digits.end()) {
        throw TextError(digits.data(), "expected the number of " + name + format_count_hint());
    }
    if (error != std::errc() || count > kMaxTextBytes) {
        throw TextError(digits.data(), "the number of " + name + " is " + std::string(digits) +
                                           ", above the limit of " + std::to_string(kMaxTextBytes));
    }
    std::string hint = format_count_hint();
    last_count_description_ = name + ", " + std::to_string(count) + ",";
    remaining_.remove_prefix(std::min(remaining_.find('\n'), remaining_.size() - 1) + 1);
    return {count, digits.data(), name, std::move(hint)};
}

std::string_view SectionReader::read_lines(const SectionCount& count) {
    const SkipResult skipped = get_kernels().skip_lines(remaining_, count.value);
    count.expect(skipped.line_count);
    const std::string_view lines = remaining_.substr(0, skipped.byte_count);
    remaining_.remove_prefix(lines.size());
    return lines;
}

std::string_view SectionReader::read_until_last_line() {
    const std::string_view lines = get_complete_lines(trim_end(remaining_));
    remaining_.remove_prefix(lines.size());
    return lines;
}

void SectionReader::expect_end(const std::string& previous_name) const {
    const auto* non_whitespace = std::ranges::find_if_not(remaining_, is_whitespace);
    if (non_whitespace != remaining_.end())
        throw TextError(non_whitespace,
                        "unexpected line after " + previous_name + format_count_hint());
    check_text(remaining_);
}

std::string SectionReader::format_count_hint() const {
    return last_count_description_.empty()
               ? ""
               : "; is the number of " + last_count_description_ + " right?";
}

}  // namespace ninekey
