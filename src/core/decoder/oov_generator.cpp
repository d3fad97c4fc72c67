#include "core/decoder/oov_generator.hpp"

#include "core/text/offensive_words.hpp"

namespace ninekey {
namespace {

/// The exponent, in 64ths, that turns a word's probability into its probability as a stem.
constexpr int kStemWeight = 40;
constexpr Cost kSuffixCost = 5 * kBit;
constexpr Cost kPrefixCost = 9 * kBit;
constexpr Cost kCompoundCost = 8 * kBit;
constexpr std::size_t kMinStemLength = 3;
constexpr std::size_t kMinPartLength = 2;
constexpr std::size_t kLongCompoundLength = 11;
/// Paths that cost this much more than the best are pruned.
constexpr Cost kBeamWidth = 7 * kBit;
/// For a letter that cannot occur at its index. It is a cost, so that the beam is never empty.
constexpr Cost kExclusionCost = 64 * kBit;

/// A path extended by a letter, packed so that a top-k list compares one integer.
struct Extension {
    static Extension make(Cost cost, std::size_t path, Token letter) {
        return {static_cast<std::uint32_t>(std::clamp<Cost>(cost, 0, UINT16_MAX)) << 16 |
                static_cast<std::uint32_t>(path) << 8 | letter};
    }
    [[nodiscard]] Cost get_cost() const { return static_cast<Cost>(bits >> 16); }
    [[nodiscard]] std::size_t get_path() const { return static_cast<std::uint8_t>(bits >> 8); }
    [[nodiscard]] Letter get_letter() const { return static_cast<Letter>(bits); }
    bool operator<(const Extension& other) const { return bits < other.bits; }

    std::uint32_t bits;
};

Guess make_stem(const Guess& word) {
    return {word.spelling, word.cost * kStemWeight / 64};
}

/// `lexicon` belongs to the active pack. The spelling is empty if nothing matches.
Guess find_best_match(const Vocabulary& vocabulary, const Lexicon& lexicon, const Keys& keys) {
    const Layout& layout = *vocabulary.pack(vocabulary.get_active_language()).layout;
    Guess best{};
    lexicon.for_each_match(keys, [&](const Lexicon::Cursor& cursor) {
        if (lexicon.get_status(cursor.id()) == WordStatus::kGood)
            best = {vocabulary.alphabets().spell(layout, cursor.spelling()),
                    lexicon.cost(cursor.id())};
        return best.spelling.empty();
    });
    return best;
}

/// The best word for `keys`, or the best pair of words if `keys` are long and match no single one.
Guess find_best_stem(const Vocabulary& vocabulary, const Keys& keys) {
    const auto find_stem = [&](const Keys& part) {
        const Lexicon& words = vocabulary.pack(vocabulary.get_active_language()).words;
        return make_stem(find_best_match(vocabulary, words, part));
    };
    Guess best = find_stem(keys);
    if (!best.spelling.empty() || keys.size < kLongCompoundLength - kMinStemLength) return best;
    for (std::size_t split = kMinStemLength; split + kMinStemLength < keys.size; ++split) {
        const Guess tail = find_stem(keys.slice(split));
        if (tail.spelling.empty()) continue;
        const Guess head = find_stem(keys.slice(0, split));
        const Cost cost = head.cost + tail.cost + kCompoundCost;
        if (head.spelling.empty() || (!best.spelling.empty() && best.cost <= cost)) continue;
        best = {fold_case(head.spelling + tail.spelling), cost};
        if (is_capitalized(tail.spelling)) best.spelling[0] |= kUpper;
    }
    return best;
}

/// Whether a guess takes the joiner for `key`, instead of one of its letters.
bool is_joiner_key(const Layout& layout, std::uint8_t key, bool is_first) {
    return key == kPunctuationKey && (is_first || !layout.shares_punctuation_key());
}

/// A guess neither starts with a combining mark nor has punctuation, unless the letter is forced.
Cost get_exclusion_cost(const Layout& layout, Letter letter, bool is_first, Letter forced) {
    if (kIsSmall || forced != 0) return 0;
    const bool is_excluded = is_first ? layout.is_combining(letter)
                                      : layout.is_punctuation(letter) && letter != layout.joiner;
    return is_excluded ? kExclusionCost : 0;
}

}  // namespace

void merge_guess(Guesses& guesses, Guess guess) {
    for (Guess& other : guesses) {
        if (!equals_ignoring_case(other.spelling, guess.spelling)) continue;
        guess.cost = log_add(guess.cost, other.cost);
        std::copy(&other + 1, guesses.end(), &other);
        guesses.truncate(guesses.size() - 1);
        break;
    }
    guesses.insert_top_k(guess);
}

void OovGenerator::extend_beam(std::uint8_t key, Letter locked) {
    const Layout& alphabet = vocabulary_.alphabets().get_layout(paths_[0].spelling);
    const Layout& pack_layout = *vocabulary_.pack(language_).layout;
    const Ngrams& model = vocabulary_.pack(language_).letters;
    Token begin = pack_layout.get_key_start(key);
    Token end = pack_layout.get_key_start(key + 1U);
    const Letter forced =
        locked == 0 && is_joiner_key(pack_layout, key, keys_.empty()) ? alphabet.joiner : locked;
    if (forced != 0) {
        begin = fold_case(pack_layout.find_letter(alphabet, forced));
        end = begin + 1;
    }

    StaticVector<Extension, kBeamSize> extensions;
    std::array<std::int16_t, kUpper> costs;
    const auto set_cost = [&](Token letter, Cost cost) {
        costs[letter] = static_cast<std::int16_t>(cost);
    };
    for (std::size_t path = 0; path < paths_.size(); ++path) {
        const Cost path_cost = paths_[path].cost - paths_[0].cost;
        if (path_cost > kBeamWidth) break;
        for (Token letter = begin; letter < end; ++letter)
            set_cost(letter, model.get_ngram_cost(letter));
        for (const Ngrams::Context& context : paths_[path].state) {
            if (context.begin == context.end) continue;
            for (Token letter = begin; letter < end; ++letter)
                set_cost(letter, costs[letter] + context.back_off);
            model.for_each_in_range(context, begin, end, set_cost);
        }
        for (Token letter = begin; letter < end; ++letter) {
            const Cost penalty =
                get_exclusion_cost(pack_layout, static_cast<Letter>(letter), keys_.empty(), forced);
            extensions.insert_top_k(
                Extension::make(path_cost + costs[letter] + penalty, path, letter));
        }
    }

    const auto parents = paths_;
    paths_.clear();
    for (const Extension extension : extensions) {
        const Path& parent = parents[extension.get_path()];
        Path path = {parent.spelling, parents[0].cost + extension.get_cost(),
                     model.advance(parent.state, extension.get_letter())};
        const Letter letter =
            forced != 0 ? forced : alphabet.find_letter(pack_layout, extension.get_letter());
        path.spelling.push_back(letter != 0 ? letter : alphabet.get_key_start(key));
        paths_.push_back(path);
    }
    keys_.push_back(key);
}

bool OovGenerator::matches_offensive_pattern(const Spelling& spelling) const {
    return matches_any(get_builtin_patterns(), vocabulary_.write(fold_case(spelling)).view());
}

void OovGenerator::add_compounds(const Keys& keys, const Spelling& locked, Guesses& guesses) const {
    const PackView& pack = vocabulary_.pack(vocabulary_.get_active_language());
    const auto join = [&](const Guess& head, const Guess& tail, Cost cost) {
        if (head.spelling.empty() || tail.spelling.empty()) return;
        Spelling compound = head.spelling + fold_case(tail.spelling);
        // A long compound is a noun or a name if its last part is.
        if (keys.size >= kLongCompoundLength && is_capitalized(tail.spelling))
            compound[0] |= kUpper;
        if (vocabulary_.alphabets().starts_with(compound, locked))
            merge_guess(guesses, {compound, head.cost + tail.cost + cost});
    };
    for (std::size_t split = 1; split < keys.size; ++split) {
        const Keys head = keys.slice(0, split);
        const Keys tail = keys.slice(split);
        const Guess suffix = head.size >= kMinStemLength
                                 ? find_best_match(vocabulary_, pack.suffixes, tail)
                                 : Guess();
        const Guess stem =
            tail.size >= kMinPartLength ? find_best_stem(vocabulary_, tail) : Guess();
        if (suffix.spelling.empty() && stem.spelling.empty()) continue;
        if (tail.size >= kMinStemLength)
            join(find_best_match(vocabulary_, pack.prefixes, head), stem, kPrefixCost);
        if (head.size < kMinPartLength) continue;
        vocabulary_.for_each_match(head, {}, 2, [&](const Word& word) {
            if (word.is_blocked || word.status == WordStatus::kOffensive ||
                !vocabulary_.get_entry_text(word).empty())
                return;
            const Guess first = make_stem({word.spelling, word.cost()});
            join(first, suffix, kSuffixCost);
            join(first, stem, kCompoundCost);
        });
    }
}

Guesses OovGenerator::generate_guesses(const Keys& keys, const Spelling& locked) {
    const Ngrams& model = vocabulary_.pack(vocabulary_.get_active_language()).letters;
    if (paths_.empty() || !keys.starts_with(keys_) || locked != locked_ ||
        language_ != vocabulary_.get_active_language()) {
        language_ = vocabulary_.get_active_language();
        keys_ = {};
        locked_ = locked;
        paths_.clear();
        const std::size_t alphabet = vocabulary_.alphabets().choose_alphabet(locked, language_);
        paths_.push_back({in_alphabet({}, alphabet), 0, model.advance({}, kWordStart)});
    }
    while (keys_.size < keys.size) extend_beam(keys[keys_.size], locked[keys_.size]);

    Guesses guesses;
    for (const Path& path : paths_)
        guesses.insert_top_k({path.spelling, path.cost + model.cost(path.state, kWordEnd)});
    if (!is_offensive(guesses[0].spelling, locked)) return guesses;

    Guesses allowed;
    for (const Guess& guess : guesses) {
        if (!is_offensive(guess.spelling, locked)) allowed.push_back(guess);
    }
    if (allowed.empty())
        allowed.push_back({vocabulary_.layout().get_first_letters(keys), guesses.back().cost});
    return allowed;
}

}  // namespace ninekey
