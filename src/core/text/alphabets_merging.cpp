#include <numeric>

#include "base/static_vector.hpp"
#include "core/text/alphabets.hpp"

namespace ninekey {
namespace {

constexpr std::size_t kMaxLetterCount = kUpper - 1;

using Languages = std::span<const Layout* const>;
/// The letter count of each key, from key 1.
using LetterCounts = std::array<std::size_t, kMaxKey + 1>;

struct CasePair {
    char16_t lower;
    char16_t upper;
};
using KeyLetters = StaticVector<CasePair, kMaxLetterCount * kMostLanguages>;

/// The letters of a key in all languages, without duplicates.
KeyLetters list_letters(Languages languages, std::uint8_t key) {
    KeyLetters letters;
    for (std::size_t index = 0; index < languages.size(); ++index) {
        const Layout& language = *languages[index];
        const Letter end = language.get_key_start(key + 1U);
        for (Letter letter = language.get_key_start(key); letter < end; ++letter) {
            const auto has_letter = [&](const Layout* earlier) {
                return earlier->find_letter(language.characters[letter]) != 0;
            };
            if (std::none_of(languages.data(), &languages[index], has_letter))
                letters.push_back(
                    {language.characters[letter], language.characters[letter | kUpper]});
        }
    }
    return letters;
}

bool has_letter(const Layout& language, CasePair letter) {
    return language.find_letter(letter.lower) != 0;
}

/// Lowers `counts` until they fit a layout, but on no key below what one language needs.
/// Punctuation is not lowered, since all alphabets share it.
bool reduce_counts(Languages languages, LetterCounts& counts) {
    LetterCounts surplus{};
    for (std::uint8_t key = kPunctuationKey + 1; key <= languages[0]->get_last_key(); ++key) {
        const KeyLetters letters = list_letters(languages, key);
        surplus[key] = counts[key] - 1;
        for (const Layout* language : languages) {
            const auto unused = std::count_if(letters.begin(), letters.end(), [&](CasePair letter) {
                return !has_letter(*language, letter);
            });
            surplus[key] = std::min(surplus[key], static_cast<std::size_t>(unused));
        }
    }
    while (std::accumulate(counts.begin(), counts.end(), std::size_t{0}) > kMaxLetterCount) {
        std::size_t* const largest =
            std::max_element(surplus.data(), surplus.data() + surplus.size());
        if (*largest == 0) return false;
        --*largest;
        --counts[static_cast<std::size_t>(largest - surplus.data())];
    }
    return true;
}

/// The first `counts` letters of each key. Those of `language` that come later replace the last
/// ones that it does not use.
Layout build_alphabet(Languages languages, const LetterCounts& counts, const Layout& language) {
    Layout alphabet = Layout::empty(language.get_letter_keys());
    for (std::uint8_t key = kPunctuationKey; key <= languages[0]->get_last_key(); ++key) {
        KeyLetters letters = list_letters(languages, key);
        std::size_t replaced = counts[key];
        for (std::size_t index = letters.size(); index-- > counts[key];) {
            if (!has_letter(language, letters[index])) continue;
            while (has_letter(language, letters[--replaced])) continue;
            letters[replaced] = letters[index];
        }
        letters.truncate(counts[key]);
        for (const auto [lower, upper] : letters) alphabet.add(key, lower, upper);
    }
    for (const Layout* source : languages) alphabet.add_rules(*source);
    alphabet.finish();
    return alphabet;
}

}  // namespace

std::optional<Alphabets> Alphabets::merge(Languages languages, std::span<Layout> storage) {
    for (const Layout* language : languages) {
        if (!language->has_same_keymap(*languages[0])) return std::nullopt;
    }
    LetterCounts counts{};
    for (std::uint8_t key = kPunctuationKey; key <= languages[0]->get_last_key(); ++key)
        counts[key] = list_letters(languages, key).size();
    const LetterCounts full_counts = counts;
    if (!reduce_counts(languages, counts)) return std::nullopt;
    storage = storage.first(counts == full_counts ? 1 : languages.size());
    for (std::size_t index = 0; index < storage.size(); ++index) {
        storage[index] = build_alphabet(languages, counts, *languages[index]);
        if (!storage[index].is_valid()) return std::nullopt;
    }
    return Alphabets(storage);
}

}  // namespace ninekey
