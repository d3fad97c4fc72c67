#include "word_list/keyboard_lists.hpp"

#include <charconv>
#include <cmath>
#include <cstdint>
#include <string>

#include "formatting/format_text.hpp"
#include "ninekey/text_error.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

constexpr std::string_view kWordKey = "word=";
constexpr std::string_view kFrequencyKey = ",f=";
constexpr int kMaxFrequency = 255;
/// The frequency is logarithmic: this many steps double the count.
constexpr double kStepsPerBit = 8;
/// A title or a comment may precede the header.
constexpr int kMaxPreambleLineCount = 8;

/// `line` starts after kWordKey. The word may contain commas.
CombinedEntry parse_entry(std::string_view line) {
    const std::size_t size = line.find(kFrequencyKey);
    if (size == std::string_view::npos || trim(line.substr(0, size)).empty())
        throw TextError(line.data(), "expected `word=WORD,f=FREQUENCY`");
    const std::string_view attributes = line.substr(size + kFrequencyKey.size());
    const std::string_view field = trim(attributes.substr(0, attributes.find(',')));
    int frequency = -1;
    const auto result = std::from_chars(field.begin(), field.end(), frequency);
    if (result.ptr != field.end() || frequency < 0 || frequency > kMaxFrequency)
        throw TextError(field.data(), format_text("frequency '{:.100}' is not an integer in 0..{}",
                                                  field, kMaxFrequency));
    return {trim(line.substr(0, size)), std::exp2(frequency / kStepsPerBit),
            frequency == 0 || attributes.contains("possibly_offensive=true")};
}

}  // namespace

bool is_combined_list(std::string_view text) {
    for (int index = 0; index < kMaxPreambleLineCount && !text.empty(); ++index) {
        const std::string_view line = trim(get_first_line(text));
        if (line.starts_with("dictionary=") ||
            (line.starts_with(kWordKey) && line.contains(kFrequencyKey)))
            return true;
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    }
    return false;
}

void read_combined_list(std::string_view text,
                        const std::function<void(const CombinedEntry&)>& visit) {
    check_text(text);
    bool has_entry = false;
    for_each_line(text, [&](std::string_view line) {
        line = trim(line);
        if (line.starts_with(kWordKey)) {
            has_entry = true;
            const CombinedEntry entry = parse_entry(line.substr(kWordKey.size()));
            if (!line.contains(",not_a_word=true")) visit(entry);
        } else if (has_entry && !line.starts_with('#') && !line.contains('=')) {
            throw TextError(line.data(), "expected `word=`, `bigram=` or `shortcut=`");
        }
    });
}

bool is_language_id(double number) {
    constexpr unsigned kLetterBitCount = 5;
    if (number < 1U << kLetterBitCount || number > UINT32_MAX || number != std::floor(number))
        return false;
    for (auto id = static_cast<std::uint32_t>(number); id != 0; id >>= kLetterBitCount) {
        if (const unsigned letter = id % (1U << kLetterBitCount); letter < 1 || letter > 26)
            return false;
    }
    return true;
}

}  // namespace ninekey
