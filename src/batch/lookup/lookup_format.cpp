#include <algorithm>
#include <optional>

#include "base/parallel.hpp"
#include "batch/formats.hpp"
#include "batch/lookup/answers.hpp"
#include "batch/scanner/section_reader.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

LookupAnswers look_up_queries(std::string_view words, const EncodedPrefix& prefix,
                              SectionReader& query_reader) {
    const std::string_view queries = query_reader.read_lines(query_reader.read_count("queries"));
    query_reader.expect_end("the queries");
    return {words, prefix, queries, get_thread_count()};
}

/// Removes the digits and whitespace that end `text`.
std::string_view trim_trailing_numbers(std::string_view text) {
    const auto is_trimmed = [](char byte) { return is_digit(byte) || is_whitespace(byte); };
    for (; text.size() >= kBlockSize; text.remove_suffix(kBlockSize)) {
        std::uint8_t trimmed_count = 0;  // A loop without an early exit is vectorized.
        for (std::size_t index = 0; index < kBlockSize; ++index)
            trimmed_count +=
                static_cast<std::uint8_t>(is_trimmed(text[text.size() - kBlockSize + index]));
        if (trimmed_count < kBlockSize) break;
    }
    while (!text.empty() && is_trimmed(text.back())) text.remove_suffix(1);
    return text;
}

/// The words nearly always end with the last line that is not a number, and finding that line
/// saves a pass over them. Returns `nullopt` if they do not, or if `text` is malformed.
std::optional<LookupAnswers> try_look_up_from_end(std::string_view text,
                                                  const EncodedPrefix& prefix,
                                                  std::size_t word_count) {
    const std::string_view words =
        text.substr(0, text.find('\n', trim_trailing_numbers(text).size()));
    try {
        SectionReader query_reader(text.substr(words.size()));
        LookupAnswers answers = look_up_queries(words, prefix, query_reader);
        if (answers.get_word_count() == word_count) return answers;
    } catch (const TextError&) {
        // The forward parse reports the actual cause.
    }
    return std::nullopt;
}

void answer_lookup(std::string_view input, EncodedPrefix& prefix, Output& output) {
    SectionReader reader(input);
    const SectionCount count = reader.read_count("words");
    std::optional<LookupAnswers> answers =
        try_look_up_from_end(reader.get_remaining(), prefix, count.value);
    if (!answers) answers = look_up_queries(reader.read_lines(count), prefix, reader);
    // The output can be far longer than the input, so it is searched only if necessary.
    if (!answers->is_ascii()) output.omit_bidi_formatting();
    for (std::size_t query = 0; query < answers->size(); ++query) {
        const std::string_view line = answers->get_line(query);
        output.write(line.empty() ? "NO MATCHES\n" : line);
    }
}

}  // namespace

constexpr LineFormat kLookupFormat = {&kLookupSyntax, answer_lookup};

}  // namespace ninekey
