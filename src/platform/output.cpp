#include "platform/output.hpp"

#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>

#include "base/utf8.hpp"
#include "platform/files.hpp"
#include "unicode/strings.hpp"

namespace ninekey {

void write_standard_output(std::string_view text) {
    if (!write_all(STDOUT_FILENO, text))
        throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

void write_without_bidi_formatting(std::string_view text) {
    Output output(write_standard_output);
    output.omit_bidi_formatting();
    output.write(text);
    output.flush();
}

void Output::send(std::string_view text) const {
    constexpr char kLeadByte = '\xE2';  // of U+2000 to U+2FFF
    std::string filtered;
    std::string_view remaining = text;
    while (omits_bidi_formatting_ && remaining.contains(kLeadByte)) {
        remaining.remove_prefix(remaining.find(kLeadByte));
        const char* const start = remaining.data();
        if (!is_bidi_formatting(utf8::consume(remaining))) continue;
        filtered.append(text.data(), start);
        text = remaining;
    }
    if (!filtered.empty()) sink_(filtered);
    sink_(text);
}

}  // namespace ninekey
