#include "builder/frequency_words.hpp"

#include <charconv>

#include "builder/language_lines.hpp"
#include "builder/layout_text.hpp"
#include "engine/pack_discovery.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

/// Subtitles leave stray punctuation around words, and periods between them.
bool is_noise(const Layout& layout, const Spelling& word) {
    const auto is_stray = [&](Letter letter) {
        return layout.is_punctuation(letter) && (letter != layout.joiner || word.size == 1);
    };
    return is_stray(word[0]) || is_stray(word.back()) || layout.is_combining(word[0]) ||
           std::ranges::any_of(
               word, [&](Letter letter) { return layout.has_role(letter, Layout::kEndsSentence); });
}

struct Replacement {
    std::string obsolete;
    std::string standard;
};

std::vector<Replacement> read_replacements(std::string_view language_code) {
    std::vector<Replacement> replacements;
    for (std::string_view line : read_language_lines("letter-replacements.txt", language_code))
        replacements.push_back({std::string(consume_field(line)), std::string(line)});
    return replacements;
}

std::string apply_replacements(std::string word, const std::vector<Replacement>& replacements) {
    for (const auto& [obsolete, standard] : replacements) {
        for (std::size_t offset = word.find(obsolete); offset < word.size();
             offset = word.find(obsolete, offset + standard.size()))
            word.replace(offset, obsolete.size(), standard);
    }
    return word;
}

/// Removes the combining marks that are on no key, such as Arabic vowel signs.
std::string remove_marks(const Layout& layout, std::string_view word) {
    std::string letters;
    while (!word.empty()) {
        const char* const begin = word.data();
        const char32_t character = consume_character(word);
        if (layout.find_letter(character) != 0 || get_category(character) != Category::kMark)
            letters.append(begin, word.data());
    }
    return letters;
}

}  // namespace

std::optional<Layout> read_shipped_layout(const std::string& code) {
    const auto path = InstalledLanguages::get_shared_directory() / "layouts" / (code + ".txt");
    std::optional<Layout> layout;
    if (std::filesystem::exists(path))
        Input(path).read([&](std::string_view text) { layout = read_layout(text); });
    return layout;
}

std::vector<WordMixer::Word> read_frequency_words(std::string_view language_code,
                                                  const Layout& layout, std::string_view list,
                                                  SkippedWords& skipped) {
    const std::vector<Replacement> replacements = read_replacements(language_code);
    std::vector<WordMixer::Word> words;
    for_each_line(list, [&](std::string_view line) {
        const std::string word = normalize_nfc(consume_field(line));
        double count = 0;
        std::from_chars(line.begin(), line.end(), count);
        // The lists are in lower case, except for a few letters such as İ.
        const std::string lower_case = to_lower_case(word);
        const std::string standard = apply_replacements(lower_case, replacements);
        const auto spelling = layout.spell(remove_marks(layout, standard));
        if (!spelling || is_noise(layout, *spelling) || !(count > 0)) return skipped.add(word);
        words.push_back({*spelling, count});
        if (const auto obsolete = layout.spell(lower_case); obsolete && standard != lower_case)
            words.push_back({*obsolete, 1, WordStatus::kDoubtful});
        // Some lists omit an elision's apostrophe.
        const Spelling joined = *spelling + Spelling{{layout.joiner}, 1};
        if (layout.is_elision(joined) && word.size() == 1) words.push_back({joined, count});
    });
    return words;
}

}  // namespace ninekey
