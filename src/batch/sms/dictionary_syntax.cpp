#include "batch/sms/dictionary_syntax.hpp"

#include <algorithm>

#include "base/bytes.hpp"
#include "formatting/format_text.hpp"

namespace ninekey {
namespace {

/// Ensures that later increments cannot overflow 64 bits.
constexpr std::size_t kMaxFrequencyDigits = 18;

struct Line {
    KeyedText word;
    std::string_view frequency;
};

/// Advances `begin`, and its delimiter `end`, to the next line. Missing fields are empty.
[[gnu::always_inline]] inline Line read_line(const Scanner& scanner, std::uint32_t& begin,
                                             const std::uint32_t*& end) {
    const auto read_field = [&] {
        const KeyedText field = scanner.get_field(begin, *end);
        begin = *end++ + 1;
        return field;
    };
    Line line;
    do {
        const KeyedText field = trim_end(read_field());
        if (line.word.text.empty()) {
            line.word = field;
        } else if (line.frequency.empty()) {
            line.frequency = field.text;
        } else if (!field.text.empty()) {
            throw TextError(field.text.data(), "too many fields; expected `word frequency`");
        }
    } while (!scanner.is_line_end(end[-1]));
    return line;
}

void check_frequency(const Line& line) {
    const auto& [word, digits] = line;
    if (digits.empty())
        throw TextError(word.text.data(), "the frequency is missing; expected `word frequency`");
    if (!std::ranges::all_of(digits, is_digit))
        throw TextError(digits.data(), "the frequency must be a non-negative integer");
    if (digits.size() > kMaxFrequencyDigits)
        throw TextError(digits.data(),
                        format_text("the frequency has {} digits, and the limit is {} digits",
                                    digits.size(), kMaxFrequencyDigits));
}

/// Returns true only if a line of `text` has a word from `begin` to `word_end`, one separator, and
/// up to eight digits that end at `end`. Its branches do not depend on the lengths.
[[gnu::always_inline]] inline bool is_plain_line(const char* text, std::uint32_t begin,
                                                 std::uint32_t word_end, std::uint32_t end) {
    const std::uint32_t digit_count = end - word_end - 1;
    if (begin == word_end || end < 8 || digit_count - 1 >= 8 || text[word_end] == '\n' ||
        text[end] != '\n')
        return false;
    const std::uint64_t values = load<std::uint64_t>(text + end - 8) ^ repeat_byte('0');
    const std::uint64_t non_digits =
        ((values + repeat_byte(0x80 - 10)) | values) & repeat_byte(0x80);
    return non_digits >> (64 - 8 * digit_count) == 0;
}

/// Validates the scanner's chunk, and calls `visit(KeyedText)` for each of its words.
template <class Visit>
void for_each_word(const Scanner& scanner, Visit visit) {
    const char* const text = scanner.get_chunk().data();
    const char* const keys = scanner.get_keys();
    const bool is_ascii = scanner.is_ascii();
    const std::uint32_t* end = scanner.get_delimiters().data();
    const std::uint32_t* const last = end + scanner.get_delimiters().size();
    for (std::uint32_t begin = 0; end != last;) {
        // The last delimiter can be the end of the text, which must not be read.
        if (last - end > 2 && is_plain_line(text, begin, end[0], end[1])) [[likely]] {
            const std::uint32_t size = end[0] - begin;
            visit(is_ascii ? KeyedText{{text + begin, size}, {keys + begin, size}}
                           : scanner.get_field(begin, end[0]));
            begin = end[1] + 1;
            end += 2;
        } else if (const Line line = read_line(scanner, begin, end); !line.word.text.empty()) {
            check_frequency(line);
            visit(line.word);
        }
    }
}

EncodedWord* encode_chunk(const Scanner& scanner, std::uint32_t chunk_offset, EncodedWord* words) {
    const char* const list = scanner.get_chunk().data() - chunk_offset;
    for_each_word(scanner, [&](const KeyedText& word) { *words++ = encode_word(word, list); });
    return words;
}

}  // namespace

constexpr WordSyntax kDictionarySyntax = {{' ', '\t'}, encode_chunk};

SequenceIndex index_dictionary(std::string_view dictionary) {
    SequenceIndex sequences;
    for (Scanner scanner(dictionary, kDictionarySyntax.separators); scanner.scan_next_chunk();)
        for_each_word(scanner, [&](const KeyedText& word) {
            sequences.add(encode_keys(word.keys), word.keys);
        });
    return sequences;
}

}  // namespace ninekey
