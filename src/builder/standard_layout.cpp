#include "builder/standard_layout.hpp"

#include <algorithm>
#include <tuple>

#include "base/utf8.hpp"
#include "builder/layout_text.hpp"
#include "formatting/format_text.hpp"
#include "ninekey/keypad.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

constexpr std::u32string_view kPunctuation = U".,?!'-\":;()/@&*#+=$%_";

struct Script {
    char32_t first;
    char32_t last;
    std::u32string_view extra_letters;  // always included, for names outside the vocabulary
};

constexpr std::array<Script, 5> kScripts = {{{U'a', U'z', U"àáâäåçèéêëíîïñóôöøúûüß"},
                                             {U'α', U'ω', U""},
                                             {U'а', U'я', U""},
                                             {U'א', U'ת', U""},
                                             {U'ء', U'ي', U""}}};

/// Returns an index into kScripts, by Unicode block.
std::size_t find_script(char32_t letter) {
    if (letter >= 0x1E00) return letter < 0x1F00 ? 0 : 1;
    constexpr std::array<char32_t, 4> kBlockStarts = {0x370, 0x400, 0x590, 0x600};
    return static_cast<std::size_t>(std::ranges::upper_bound(kBlockStarts, letter) -
                                    kBlockStarts.begin());
}

bool is_letter(char32_t character) {
    return character > '9' && key_of(character) >= '2';
}

}  // namespace

void LetterCounts::add(std::string_view text) {
    while (!text.empty()) {
        if (const char32_t character = consume_character(text); character < counts_.size())
            ++counts_[character];
    }
}

Layout LetterCounts::build_layout() const {
    std::vector<std::uint64_t> counts(counts_.size());
    std::array<std::uint64_t, kScripts.size()> script_counts{};
    for (char32_t character = 0; character < counts_.size(); ++character) {
        const auto lower = to_lower(character);
        if (!is_letter(character) || lower >= counts.size()) continue;
        counts[lower] += counts_[character];
        script_counts[find_script(lower)] += counts_[character];
    }
    const auto script_index =
        static_cast<std::size_t>(std::ranges::max_element(script_counts) - script_counts.begin());
    const Script& script = kScripts[script_index];
    const auto is_basic = [&](char32_t letter) {
        return letter >= script.first && letter <= script.last;
    };

    std::u32string letters;
    for (char32_t character = 0; character < counts.size(); ++character) {
        const bool is_needed = counts[character] != 0 || is_basic(character) ||
                               script.extra_letters.contains(character);
        const bool is_lower = to_lower(character) == character;
        if (is_needed && is_lower && is_letter(character) && find_script(character) == script_index)
            letters += character;
    }
    std::ranges::stable_sort(letters, [&](char32_t a, char32_t b) {
        return std::pair(is_basic(a), counts[a]) > std::pair(is_basic(b), counts[b]);
    });
    letters.resize(std::min(letters.size(), kUpper - 1 - kPunctuation.size()));
    std::ranges::sort(letters, [&](char32_t a, char32_t b) {
        return std::tuple(key_of(a), !is_basic(a), a) < std::tuple(key_of(b), !is_basic(b), b);
    });

    std::array<std::string, 10> lines;
    for (const char32_t character : std::u32string(kPunctuation) + letters) {
        std::array<char, 3> bytes{};
        lines[static_cast<std::size_t>(key_of(character) - '0')].append(
            bytes.data(), utf8::encode(static_cast<char16_t>(character), bytes.data()));
    }
    std::string text;
    for (std::size_t key = 1; key < lines.size(); ++key)
        text += format_text("{} {}\n", key, lines[key]);
    return read_layout(text);
}

}  // namespace ninekey
