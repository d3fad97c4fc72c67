#include "core/decoder/suggestions.hpp"

namespace ninekey {
namespace {

/// A cost above an id of `kIdBits`, so that a top-k list compares one integer.
template <class Id, unsigned kIdBits>
struct ScoredId {
    static constexpr std::uint32_t kMaxCost = UINT32_MAX >> kIdBits;

    static ScoredId make(std::uint32_t cost, Id id) { return {cost << kIdBits | id}; }
    [[nodiscard]] std::uint32_t get_cost() const { return bits >> kIdBits; }
    [[nodiscard]] Id get_id() const { return static_cast<Id>(bits & ((1U << kIdBits) - 1)); }
    bool operator<(const ScoredId& other) const { return bits < other.bits; }

    std::uint32_t bits;
};
/// Its cost is in units of kCostStep.
using ScoredPackWord = ScoredId<WordId, 24>;
using ScoredUserWord = ScoredId<UserWordId, 16>;

/// A use within this many tokens counts extra.
constexpr UserHistory::Position kRecentTokenCount = 256;
/// Fewer keys start too many of the contacts' names.
constexpr std::size_t kMinNamePrefixLength = 3;

KeyCode get_first_letter_code(KeyCoder coder) {
    return KeyCode{kPunctuationKey + 1} << coder.get_shift(1);
}

/// The capacities in Suggestions exceed the sum of the top-k lists.
template <class List, class Id>
void append_unique(List& list, Id id) {
    if (std::count(list.begin(), list.end(), id) == 0) list.push_back(id);
}

template <class List, class ScoredIds>
void append_all(List& list, const ScoredIds& scored_ids) {
    for (const auto scored : scored_ids) append_unique(list, scored.get_id());
}

ScoredUserWord score_by_weight(UserWordId id, std::uint32_t weight) {
    return ScoredUserWord::make(
        ScoredUserWord::kMaxCost - std::min(weight, ScoredUserWord::kMaxCost), id);
}

/// Approximates the word's weight without a division.
ScoredUserWord score_by_count(const UserHistory& user, UserWordId id) {
    const UserWord& word = user.words()[id];
    const bool is_recent = word.use_count != 0 && user.now() - word.last_use < kRecentTokenCount;
    const bool is_added = (word.flags & UserWord::kAdded) != 0;
    return score_by_weight(id, word.use_count + (is_recent ? 3U : 0U) + (is_added ? 2U : 0U));
}

void add_ngram_successors(const PackView& pack, const Ngrams::Context& context, WordRange range,
                          std::size_t max_count, Suggestions& suggestions) {
    StaticVector<ScoredPackWord, 10> best;
    pack.contexts.for_each_best(pack.contexts.narrow_context(context, range.begin, range.end),
                                [&](Token id, std::uint32_t cost) {
                                    if (id < pack.words.size())
                                        best.insert_top_k(ScoredPackWord::make(cost, id));
                                    best.truncate(max_count);
                                    return best.size() == max_count ? best.back().get_cost()
                                                                    : ScoredPackWord::kMaxCost + 1;
                                });
    append_all(suggestions.pack_words, best);
}

void add_names(const Vocabulary& vocabulary, const Keys& keys, Suggestions& suggestions) {
    StaticVector<UserWordId, 2> best;
    const KeyCoder coder = vocabulary.get_coder();
    const KeyCode begin = coder.encode(keys);
    vocabulary.for_each_name(begin, coder.get_prefix_end(begin, keys.size),
                             [&](UserWordId id, std::size_t letter_count) {
                                 if (letter_count > keys.size) best.insert_top_k(id);
                             });
    for (const UserWordId id : best) suggestions.user_words.push_back(id);
}

/// Tests only UserWord::first_keys. With no keys, whether the word starts with a letter.
bool may_complete(const UserWord& word, const Keys& keys, KeyCoder coder) {
    if (word.letter_count <= keys.size) return false;
    const KeyCode code = KeyCode{word.first_keys} << UserWord::kFirstKeysShift;
    if (keys.empty()) return code >= get_first_letter_code(coder);
    const unsigned shift =
        std::max(coder.get_shift(keys.size), unsigned{UserWord::kFirstKeysShift});
    return (code ^ coder.encode(keys)) >> shift == 0;
}

/// Calls `visit(Keys)` for each sequence that one typo turns into `keys`.
template <class Visit>
void for_each_edit(const Layout& layout, const Keys& keys, const Visit& visit) {
    const std::uint8_t first_key =
        layout.shares_punctuation_key() ? kPunctuationKey : kPunctuationKey + 1;
    for (std::size_t index = 0; index < keys.size; ++index) {
        const Keys prefix = keys.slice(0, index);
        if (index > 0 && keys[index] == keys[index - 1]) visit(prefix + keys.slice(index + 1));
        Keys substituted = keys;
        Keys inserted = prefix + Keys{{0}, 1} + keys.slice(index);
        for (std::uint8_t key = first_key; key <= layout.get_last_key(); ++key) {
            substituted[index] = inserted[index] = key;
            if (key == keys[index]) continue;  // That insertion is tried at the next index.
            if (layout.are_neighbors(key, keys[index])) visit(substituted);
            if (!keys.full()) visit(inserted);
        }
    }
}

}  // namespace

Suggestions find_completions(const Vocabulary& vocabulary, Language language,
                             const Context& context, const Keys& keys) {
    const PackView& pack = vocabulary.pack(language);
    const UserWords& words = vocabulary.user().words();
    const Ngrams::State& ngrams = context.get_ngram_state(language);
    const KeyCoder coder = vocabulary.get_coder();
    Suggestions suggestions;
    WordRange range = pack.words.find_extensions(keys);
    if (keys.empty()) range.begin = pack.words.seek(get_first_letter_code(coder)).id();
    add_ngram_successors(pack, ngrams[1], range, keys.empty() ? 6 : 3, suggestions);
    add_ngram_successors(pack, ngrams[0], range, keys.empty() ? 10 : 6, suggestions);
    for (const WordId id : pack.words.find_completions(keys))
        append_unique(suggestions.pack_words, id);
    if (language != vocabulary.get_active_language()) return suggestions;

    StaticVector<ScoredUserWord, 4> best;
    for (const auto& [id, bigram_weight, trigram_weight] : context.successors()) {
        if (may_complete(words[id], keys, coder))
            best.insert_top_k(score_by_weight(id, (bigram_weight + 3U * trigram_weight) / 4));
    }
    append_all(suggestions.user_words, best);
    if (keys.empty()) return suggestions;

    best.clear();
    const KeyCode begin = coder.encode(keys);
    vocabulary.for_each_user_word(begin, coder.get_prefix_end(begin, keys.size),
                                  [&](UserWordId id) {
                                      if (words[id].letter_count > keys.size)
                                          best.insert_top_k(score_by_count(vocabulary.user(), id));
                                  });
    append_all(suggestions.user_words, best);
    if (!kIsSmall && keys.size >= kMinNamePrefixLength) add_names(vocabulary, keys, suggestions);
    return suggestions;
}

Suggestions find_corrections(const Vocabulary& vocabulary, Language language, const Keys& keys) {
    const PackView& pack = vocabulary.pack(language);
    StaticVector<ScoredPackWord, 4> pack_words;
    StaticVector<ScoredUserWord, 2> user_words;
    // Every language would find the same user words, unless it also tries the punctuation key.
    const bool includes_user =
        language == vocabulary.get_active_language() || pack.layout->shares_punctuation_key();
    // No word within the cost limit has a code in [gap_begin, gap_end). The edits near the end of a
    // word are mostly in one gap.
    KeyCode gap_begin = 0;
    KeyCode gap_end = 0;
    const auto look_up = [&](const Keys& intended) {
        const KeyCode code = vocabulary.get_coder().encode(intended);
        const auto cost_limit = static_cast<std::uint8_t>(
            pack_words.full() ? pack_words.back().get_cost() : CostBounds::kNoWord);
        if ((code < gap_begin || code >= gap_end) &&
            pack.bounds.get_min_cost(intended) < cost_limit) {
            unsigned remaining = 2;
            gap_begin = code;
            gap_end = pack.words.for_each_match(
                intended,
                [&](const Lexicon::Cursor& cursor) {
                    if (pack.words.get_status(cursor.id()) != WordStatus::kGood) return true;
                    const auto cost =
                        static_cast<std::uint32_t>(pack.words.cost(cursor.id()) / kCostStep);
                    pack_words.insert_top_k(ScoredPackWord::make(cost, cursor.id()));
                    return --remaining > 0;
                },
                cost_limit);
        }
        if (!includes_user) return;
        vocabulary.for_each_user_word(code, code + 1, [&](UserWordId id) {
            // Also excludes an entry whose reading is only its prefix.
            if (vocabulary.user().words()[id].letter_count == intended.size)
                user_words.insert_top_k(score_by_count(vocabulary.user(), id));
        });
    };
    for_each_edit(*pack.layout, keys, look_up);
    Suggestions suggestions;
    append_all(suggestions.pack_words, pack_words);
    append_all(suggestions.user_words, user_words);
    return suggestions;
}

}  // namespace ninekey
