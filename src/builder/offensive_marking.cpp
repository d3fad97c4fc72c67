#include "builder/offensive_marking.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "builder/language_lines.hpp"
#include "core/text/offensive_words.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

/// Returns sorted views of `lines`, which are from by-language.txt.
std::vector<OffensivePattern> parse_patterns(const std::vector<std::string>& lines,
                                             std::string_view kind) {
    std::vector<OffensivePattern> patterns;
    for (std::string_view line : lines) {
        if (consume_field(line) != kind) continue;
        while (!line.empty()) patterns.push_back(OffensivePattern::parse(consume_field(line)));
    }
    std::ranges::sort(patterns, std::less());
    return patterns;
}

/// Calls `mark` with each of `words` whose text is offensive.
template <class Word, class Mark>
void for_each_offensive_word(std::string_view language_code, std::vector<Word>& words, Mark mark) {
    const auto lines = read_language_lines("offensive/by-language.txt", language_code);
    const auto ordinary = parse_patterns(lines, "ordinary");
    const auto offensive = parse_patterns(lines, "offensive");
    for (Word& word : words) {
        const std::string text = to_lower_case(word.text);
        if ((matches_any(offensive, text) || matches_any(get_builtin_patterns(), text)) &&
            !matches_any(ordinary, text))
            mark(word);
    }
}

}  // namespace

void mark_offensive_words(std::string_view language_code, Model& model) {
    for_each_offensive_word(language_code, model.words,
                            [](Model::Word& word) { word.status = WordStatus::kOffensive; });
}

void mark_offensive_words(std::string_view language_code, ConversionSource& source) {
    for_each_offensive_word(language_code, source.words,
                            [](ConversionSource::Word& word) { word.is_offensive = true; });
}

}  // namespace ninekey
