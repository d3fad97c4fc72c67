#include "builder/emoji_keywords.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <string>
#include <string_view>
#include <tuple>

#include "builder/spelling_map.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

constexpr std::size_t kMaxMatchCount = EmojiTable::kMaxMatchCount;

/// How a word occurs in an emoji's annotations, best first.
enum class MatchKind : std::uint8_t { kName, kKeyword, kInPhrase };

struct Match {
    MatchKind kind;
    std::size_t rank;
    std::size_t detail;  ///< See `count_details`.
    std::uint16_t emoji;

    auto operator<=>(const Match&) const = default;
};

struct Keyword {
    std::vector<Match> matches;
    std::vector<const Model::Word*> words;  ///< One for each case.
};

/// Returns the spelling under which `text` is indexed; empty if `layout` cannot type it.
Spelling make_key(const Layout& layout, std::string_view text) {
    Spelling key = fold_case(layout.spell(text).value_or(Spelling()));
    // CLDR writes Russian without ё.
    const Letter yo = layout.find_letter(U'ё');
    for (std::size_t index = 0; index < key.size; ++index) {
        if (key[index] == yo) key[index] = layout.find_letter(U'е');
    }
    return key;
}

/// Returns the runs of letters in `phrase`.
std::vector<std::string_view> split_words(std::string_view phrase) {
    std::vector<std::string_view> words;
    const char* begin = phrase.data();
    while (!phrase.empty()) {
        const char* end = phrase.data();
        const Category category = get_category(consume_character(phrase));
        const bool is_letter = category == Category::kLetter || category == Category::kMark;
        if (is_letter && !phrase.empty()) continue;
        if (is_letter) end = phrase.data();
        if (begin != end) words.emplace_back(begin, end);
        begin = phrase.data();
    }
    return words;
}

/// An emoji with a long name or many keywords is a special case of each: "automobile" is a better
/// match for "car" than "oncoming police car" is.
std::size_t count_details(const AnnotatedEmoji& emoji) {
    return emoji.keywords.size() + (emoji.names.empty() ? 0 : split_words(emoji.names[0]).size());
}

/// Returns the best kind of match for each word in the annotations of `emoji`.
SpellingMap<MatchKind> classify_words(const AnnotatedEmoji& emoji, const Layout& layout) {
    SpellingMap<MatchKind> kinds;
    const auto add_text = [&](std::string_view text, MatchKind kind) {
        MatchKind& best = kinds.try_emplace(make_key(layout, text), kind).first->second;
        best = std::min(best, kind);
        for (const std::string_view word : split_words(text))
            kinds.try_emplace(make_key(layout, word), MatchKind::kInPhrase);
    };
    for (const std::string& keyword : emoji.keywords) add_text(keyword, MatchKind::kKeyword);
    for (const std::string_view name : emoji.names) {
        add_text(name, MatchKind::kName);
        // A flag's name is "flag: Germany".
        if (emoji.text.starts_with("\xF0\x9F\x87") || emoji.text.starts_with("🏴"))
            add_text(trim(name.substr(name.find(':') + 1)), MatchKind::kName);
        // The words of a top emoji's short name move up: "Herz" is the name of the card suit, but
        // it usually means "rotes Herz".
        const std::vector<std::string_view> words = split_words(name);
        if (!emoji.is_top || words.size() != 2) continue;
        for (const std::string_view word : words) {
            MatchKind& kind = kinds[make_key(layout, word)];
            kind = kind == MatchKind::kInPhrase ? MatchKind::kKeyword : MatchKind::kName;
        }
    }
    kinds.erase(Spelling());
    return kinds;
}

/// Function words are short and frequent in every language. The limits are wider for a word that
/// occurs only inside phrases, since CLDR's authors did not choose it as a keyword.
bool is_function_word(const Spelling& key, const Keyword& keyword) {
    double probability = 0;
    for (const Model::Word* word : keyword.words) probability += dequantize_cost(word->cost);
    if (keyword.matches.front().kind != MatchKind::kInPhrase)
        return key.size == 1 || (key.size <= 3 && probability > 1.0 / 1000) ||
               (key.size == 4 && probability > 1.0 / 250);
    return key.size <= 3 || probability > 1.0 / 5000 || keyword.matches.size() > 20;
}

/// Moves each emoji that no keyword selects into the first kMaxMatchCount matches of one of its
/// keywords. It displaces only an unranked emoji that another keyword selects, and never the best.
void promote_unreachable_emoji(const std::vector<Keyword*>& keywords, std::size_t emoji_count) {
    std::vector<std::size_t> selection_counts(emoji_count);
    for (const Keyword* keyword : keywords) {
        for (const Match& match : keyword->matches | std::views::take(kMaxMatchCount))
            ++selection_counts[match.emoji];
    }
    for (Keyword* keyword : keywords) {
        for (Match& unselected : keyword->matches | std::views::drop(kMaxMatchCount)) {
            for (std::size_t index = kMaxMatchCount - 1;
                 index > 0 && selection_counts[unselected.emoji] == 0; --index) {
                Match& selected = keyword->matches[index];
                if (selected.rank != AnnotatedEmoji::kUnranked ||
                    selection_counts[selected.emoji] < 2)
                    continue;
                --selection_counts[selected.emoji];
                ++selection_counts[unselected.emoji];
                std::swap(selected, unselected);
            }
        }
    }
}

}  // namespace

void set_emoji(const std::vector<AnnotatedEmoji>& list, const Layout& layout, Model& model) {
    model.emoji = {};
    SpellingMap<Keyword> index;
    for (const AnnotatedEmoji& emoji : list) {
        const std::size_t detail = count_details(emoji);
        for (const auto& [key, kind] : classify_words(emoji, layout))
            index[key].matches.push_back(
                {kind, emoji.rank, detail, static_cast<std::uint16_t>(model.emoji.texts.size())});
        model.emoji.texts.push_back(emoji.text);
    }
    for (const Model::Word& word : model.words) {
        const auto found = index.find(make_key(layout, word.text));
        if (found != index.end()) found->second.words.push_back(&word);
    }

    std::vector<Keyword*> keywords;
    for (auto& [key, keyword] : index) {
        std::ranges::sort(keyword.matches, std::less());
        if (!keyword.words.empty() && !is_function_word(key, keyword)) keywords.push_back(&keyword);
    }
    // Specific keywords are first to take an unreachable emoji. The text makes the order total.
    std::ranges::sort(keywords, {}, [](const Keyword* keyword) {
        return std::tuple(keyword->matches.size(), std::string_view(keyword->words[0]->text));
    });
    promote_unreachable_emoji(keywords, list.size());

    for (Keyword* keyword : keywords) {
        keyword->matches.resize(std::min(keyword->matches.size(), kMaxMatchCount));
        std::ranges::sort(keyword->matches, std::less());
        EmojiTable::Matches matches{};
        for (const Match& match : keyword->matches) matches.push_back(match.emoji);
        for (const Model::Word* word : keyword->words) model.emoji.matches[word->text] = matches;
    }
}

}  // namespace ninekey
