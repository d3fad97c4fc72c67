// The candidates that are more than a word of the vocabulary: punctuation, the suffixes of numbers,
// and emoji.
#include <algorithm>
#include <utility>

#include "core/decoder/word_decoder.hpp"

namespace ninekey {
namespace {

using Kind = Candidate::Kind;
using Punctuation = StaticVector<Letter, 32>;

/// This many punctuation candidates precede all others, so that their positions never change.
constexpr std::size_t kFixedPunctuationCount = 8;
/// The same where the key has letters too, whose completions must stay within reach.
constexpr std::size_t kSharedFixedPunctuationCount = 4;
constexpr Cost kPunctuationCost = 2 * kBit;
/// Ranks the remaining punctuation behind probable completions, such as "we'll".
constexpr Cost kRarePunctuationCost = 14 * kBit;

/// A mark that can be the last character of a word, which the models have as a token of its own.
struct FinalMark {
    char16_t character;
    Cost max_cost;  ///< after a word that ends in it
};
/// An apostrophe may be a closing quote, so it must follow the word 7 times in 10, as in Italian
/// "po'". The tanwin of Arabic and Persian is never punctuation, and writers often omit it.
constexpr std::array<FinalMark, 2> kFinalMarks = {{{u'\'', kBit / 2}, {u'\u064B', 3 * kBit}}};

/// Shorter keys have too many coincidental keyword matches.
constexpr std::size_t kMinKeywordLength = 3;
/// Emoji are inserted in this range of indexes, before any guess or correction there. They come
/// from the matches before them.
constexpr std::size_t kMinEmojiIndex = 3;
constexpr std::size_t kMaxEmojiIndex = 5;

/// The full stop, such as the danda, is that of `language`.
Punctuation list_punctuation(const Vocabulary& vocabulary, const FieldTraits& field,
                             Language language) {
    const Layout& layout = vocabulary.layout();
    Punctuation letters;
    const auto add = [&](Letter letter) {
        if (letter != 0 && layout.is_punctuation(letter) && !letters.full() &&
            std::count(letters.begin(), letters.end(), letter) == 0)
            letters.push_back(letter);
    };
    for (const char character : std::string_view(field.punctuation))
        add(layout.find_letter(static_cast<char32_t>(character)));
    if (const Layout& source = *vocabulary.pack(language).layout; !kIsSmall)
        add(layout.find_letter(source, source.get_first_punctuation()));
    for (Letter letter = 1; letter < layout.first[kPunctuationKey + 1]; ++letter) add(letter);
    return letters;
}

/// The last of the languages in which `word` costs least.
Language find_best_language(const Vocabulary& vocabulary, const Word& word) {
    Language language = vocabulary.get_language_count() - 1;
    while (language > 0 && word.entries[language].cost != word.cost()) --language;
    return language;
}

/// Moves a final mark to the front of `letters` if, by the bigrams of `language`, `word` ends in
/// it.
void promote_final_mark(const Vocabulary& vocabulary, const Word& word, Language language,
                        Punctuation& letters) {
    const Ngrams& ngrams = vocabulary.pack(language).contexts;
    if (ngrams.token_count() == 0) return;
    const Ngrams::State state = ngrams.advance({}, word.entries[language].token);
    const auto compute_cost = [&](Letter letter) {
        const Word mark = vocabulary.find_word(Spelling{{letter}, 1});
        return ngrams.cost(state, mark.entries[language].token);
    };
    for (const auto& [character, max_cost] : kFinalMarks) {
        Letter* const mark =
            std::find(letters.begin(), letters.end(), vocabulary.layout().find_letter(character));
        if (mark == letters.end()) continue;
        if (const Cost cost = compute_cost(*mark);
            cost <= max_cost && cost < compute_cost(letters[0]))
            std::rotate(letters.begin(), mark, mark + 1);
    }
}

}  // namespace

/// For keys that end in the punctuation key: each word before it with the first punctuation, and
/// the best of those words with all the others.
void WordDecoder::add_punctuation() {
    Punctuation letters = list_punctuation(vocabulary_, *field_, vocabulary_.get_active_language());
    const bool is_locked = locked_.size == keys_.size;
    if (!kIsSmall &&
        (is_locked ? !vocabulary_.layout().is_punctuation(locked_.back()) : letters.empty())) {
        add_matches(0, 0);
        return add_guesses(0, 0);
    }
    if (is_locked) {
        letters.clear();
        letters.push_back(locked_.back());
    }
    ScoredCandidate best;
    if (keys_.size > 1) {
        best = add_punctuated_words(letters[0]);
        if (best.cost == kImpossible) return;
        if (!kIsSmall && best.word.is_listed && !is_locked) {
            const Language language = find_best_language(vocabulary_, best.word);
            letters = list_punctuation(vocabulary_, *field_, language);
            if (!field_->is_address) promote_final_mark(vocabulary_, best.word, language, letters);
        }
    }
    const Cost extra_cost = best.extra_cost;
    const bool is_shared = vocabulary_.get_active_layout().shares_punctuation_key();
    const std::size_t fixed_count =
        is_shared ? kSharedFixedPunctuationCount : kFixedPunctuationCount;
    for (std::size_t index = 0; index < letters.size(); ++index) {
        const bool is_fixed = index < fixed_count;
        best.punctuation = letters[index];
        best.fixed_rank = static_cast<std::uint8_t>(is_fixed ? index + 1 : 0);
        best.extra_cost =
            extra_cost + (is_fixed ? 0 : kRarePunctuationCost + static_cast<Cost>(index));
        ScoredCandidate candidate = best;
        add_candidate(candidate, get_text(best));
    }
    if (keys_.size > 1) add_matches(0, 0);
    if (is_shared && keys_.size > 1 && !is_locked && !candidates_.empty()) add_final_letters(best);
}

/// Adds the words that `punctuation` can follow, and returns the best; its cost is kImpossible if
/// there is none.
ScoredCandidate WordDecoder::add_punctuated_words(Letter punctuation) {
    add_matches(punctuation, kPunctuationCost);
    // An abbreviation competes with the words that take the same full stop.
    vocabulary_.for_each_match(keys_, locked_, kFixedPunctuationCount, [&](Word word) {
        if (word.spelling.back() != punctuation || !word.is_listed) return;
        word.spelling = word.spelling.slice(0, word.spelling.size - 1U);
        ScoredCandidate candidate = {.word = word, .punctuation = punctuation};
        add_candidate(candidate, {});
    });
    if (count_matches() == 0) add_guesses(punctuation, kPunctuationCost);
    ScoredCandidate best;
    best.cost = kImpossible;
    for (const ScoredCandidate& candidate : candidates_) {
        if (candidate.is_exact() && candidate.cost < best.cost) best = candidate;
    }
    return best;
}

/// For the letters of the punctuation key. A word that ends in one precedes the punctuation if it
/// is more probable. The others follow `punctuated` as fallbacks, so that locking reaches them.
void WordDecoder::add_final_letters(const ScoredCandidate& punctuated) {
    const Layout& layout = vocabulary_.layout();
    ScoredCandidate& best =
        *std::min_element(candidates_.begin(), candidates_.end(),
                          [](const ScoredCandidate& left, const ScoredCandidate& right) {
                              return std::pair(!left.is_exact(), left.cost) <
                                     std::pair(!right.is_exact(), right.cost);
                          });
    if (best.punctuation == 0 && !layout.is_punctuation(best.word.spelling.back())) {
        for (ScoredCandidate& candidate : candidates_) {
            if (candidate.fixed_rank != 0) ++candidate.fixed_rank;
        }
        best.fixed_rank = 1;
    }
    for (Letter letter = 1; letter < layout.first[kPunctuationKey + 1]; ++letter) {
        if (layout.is_punctuation(letter) || punctuated.elision != nullptr) continue;
        const Guess guess = {punctuated.word.spelling + Spelling{{letter}, 1}, punctuated.cost};
        add_guess({nullptr, keys_, locked_}, guess, kRarePunctuationCost);
    }
}

/// Those of the space-separated `words` that match come first, in that order.
void WordDecoder::add_preferred_words(std::string_view words) {
    while (!words.empty() && candidates_.size() < kFixedPunctuationCount) {
        const std::size_t size = std::min(words.find(' '), words.size());
        const auto spelling = vocabulary_.alphabets().spell({words.data(), size});
        words.remove_prefix(std::min(size + 1, words.size()));
        if (!spelling || vocabulary_.layout().get_keys(*spelling) != keys_) continue;
        ScoredCandidate candidate = {
            .word = vocabulary_.find_word(*spelling),
            .fixed_rank = static_cast<std::uint8_t>(candidates_.size() + 1)};
        candidate.word.spelling = *spelling;
        add_candidate(candidate, {});
    }
}

/// The first candidate brings all its emoji, and each other match its best one.
void WordDecoder::add_emoji() {
    if (keys_.size < kMinKeywordLength) return;
    std::size_t word_count = std::min(order_.size(), kMinEmojiIndex);
    while (word_count < std::min(order_.size(), kMaxEmojiIndex) &&
           (*this)[word_count].kind <= Kind::kCompletion)
        ++word_count;
    const std::size_t first_text = texts_.size();
    const auto add = [&](ScoredCandidate candidate, std::string_view emoji) {
        for (const Text& text : std::span(texts_.begin() + first_text, texts_.end())) {
            if (emoji == std::string_view(text.bytes.data(), text.size)) return;
        }
        if (candidates_.full() || texts_.full() || vocabulary_.user().words().is_blocked(emoji))
            return;
        const std::size_t index = word_count + texts_.size() - first_text;
        candidate.kind = Kind::kEmoji;
        candidate.text_number = store_text(emoji);
        order_.push_back(static_cast<std::uint32_t>(candidates_.size()));
        candidates_.push_back(candidate);
        std::rotate(order_.begin() + index, order_.end() - 1, order_.end());
    };
    for (std::size_t index = 0; index < word_count; ++index) {
        const ScoredCandidate& keyword = (*this)[index];
        if (keyword.kind != Kind::kMatch || keyword.punctuation != 0 || keyword.elision != nullptr)
            continue;
        vocabulary_.for_each_language([&](Language language) {
            const PackView& pack = vocabulary_.pack(language);
            const Token token = keyword.word.entries[language].token;
            if (keyword.word.spelling.empty() || token >= pack.words.size()) return;
            auto emoji_indexes = pack.emoji.find(token);
            if (index != 0) emoji_indexes.truncate(1);
            for (const std::size_t emoji_index : emoji_indexes)
                add(keyword, pack.emoji[emoji_index]);
        });
    }
}

}  // namespace ninekey
