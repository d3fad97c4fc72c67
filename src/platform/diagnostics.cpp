#include "platform/diagnostics.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <format>
#include <ranges>

#include "base/utf8.hpp"
#include "platform/files.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

constexpr std::string_view kPrefix = "ninekey: ";
constexpr std::string_view kEllipsis = "[...]";
/// Bytes kept at each end of a long message. The start has the location, and the end the cause.
constexpr std::size_t kKeptSize = 300;
/// Output bytes per input byte, for `\x1B`.
constexpr std::size_t kMaxExpansion = 4;

bool needs_escape(char32_t character) {
    constexpr std::u32string_view kMarksAndSeparators = U"\u061C\u200E\u200F\u2028\u2029";
    return is_control(character) || is_bidi_formatting(character) ||
           kMarksAndSeparators.contains(character);
}

/// Returns the end of what it wrote to `output`.
char* write_escaped(std::string_view text, char* output) {
    while (!text.empty()) {
        std::string_view remaining = text;
        const std::optional<char32_t> character = utf8::try_consume(remaining);
        const std::size_t size = character ? text.size() - remaining.size() : 1;
        if (character && !needs_escape(*character))
            output = std::ranges::copy(text.substr(0, size), output).out;
        else if (!character || size == 1)
            output = std::format_to(output, "\\x{:02X}", static_cast<unsigned char>(text[0]));
        else
            output = std::format_to(output, "\\u{:04X}", std::uint32_t{*character});
        text.remove_prefix(size);
    }
    return output;
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): formatting an integer into a buffer cannot fail.
void print_diagnostic(std::string_view message) noexcept {
    std::array<char, kPrefix.size() + 2 * kKeptSize * kMaxExpansion + kEllipsis.size() + 1> line;
    char* end = std::ranges::copy(kPrefix, line.data()).out;
    if (message.size() > 2 * kKeptSize) {
        std::size_t head_size = kKeptSize;
        while (head_size > 0 && utf8::is_continuation(message[head_size])) --head_size;
        end = std::ranges::copy(kEllipsis, write_escaped(message.substr(0, head_size), end)).out;
        message.remove_prefix(message.size() - kKeptSize);
        while (!message.empty() && utf8::is_continuation(message.front())) message.remove_prefix(1);
    }
    end = write_escaped(message, end);
    *end++ = '\n';
    (void)write_all(STDERR_FILENO, {line.data(), end});
}

std::string escape_controls(std::string_view text) {
    std::string escaped(text.size() * kMaxExpansion, '\0');
    char* end = escaped.data();
    for (const auto field : text | std::views::split('\t')) {
        if (field.data() != text.data()) *end++ = '\t';
        end = write_escaped(std::string_view(field), end);
    }
    escaped.resize(static_cast<std::size_t>(end - escaped.data()));
    return escaped;
}

}  // namespace ninekey
