#include "core/decoder/vocabulary.hpp"

namespace ninekey {
namespace {

/// The pseudo-count of the pack's unigram distribution, against the user's tokens.
constexpr std::uint32_t kPackPseudoCount = 10000;
/// Cap on one word's share of that pseudo-count. The frequency of a function word varies between
/// writers by as large a factor as any other's, so a few dozen uses must outweigh the pack.
constexpr std::uint32_t kMaxWordPseudoCount = 12;
/// A use's weight decays hyperbolically to kMinUseWeight, and is halfway there at this age in
/// tokens.
constexpr std::uint32_t kDecayHalfAge = 80;
constexpr std::uint32_t kMinUseWeight = 64;
/// Multiplies the decaying part of the latest use, since a recent word is likely to recur.
constexpr std::uint32_t kRecencyFactor = 14;
/// The cost of a word being out of a pack's vocabulary.
constexpr Cost kOovCost = 6 * kBit;

}  // namespace

std::uint32_t Vocabulary::compute_use_weight(UserHistory::Position position) const {
    return kMinUseWeight +
           (kUseWeight - kMinUseWeight) * kDecayHalfAge / (kDecayHalfAge + user_.now() - position);
}

std::uint32_t Vocabulary::compute_word_weight(UserWordId id) const {
    const UserWord& word = user_.words()[id];
    std::uint32_t weight = word.use_count * kUseWeight;
    if (word.use_count != 0)
        weight += (compute_use_weight(word.last_use) - kMinUseWeight) * kRecencyFactor;
    if ((word.flags & UserWord::kAdded) != 0) weight += 2 * kUseWeight;
    if ((word.flags & UserWord::kRemembered) != 0) weight += kUseWeight / 2;
    return weight;
}

void Vocabulary::adapt_to_user(Word& word) const {
    const Cost min_cost = word.cost();
    const std::uint32_t pseudo_count =
        std::min(kPackPseudoCount, kMaxWordPseudoCount << std::clamp<Cost>(min_cost / kBit, 0, 16));
    const Cost normalizer =
        compute_log2((pseudo_count + user_.now() - user_.oldest()) * kUseWeight);
    const std::uint32_t weight =
        word.user_id == kNoUserWord ? 0 : compute_word_weight(word.user_id);
    for (Language language = 0; language < get_language_count(); ++language) {
        Cost& cost = word.entries[language].cost;
        // The history records no language, so a use is attributed by the packs' likelihood ratio.
        const Cost user_cost = normalizer - compute_log2(weight) + cost - min_cost;
        cost += normalizer - compute_log2(pseudo_count * kUseWeight);
        if (weight != 0) cost = log_add(cost, user_cost);
    }
    if (word.user_id == kNoUserWord) return;
    const std::uint8_t flags = user_.words()[word.user_id].flags;
    word.is_blocked = (flags & UserWord::kBlocked) != 0;
    if ((flags & UserWord::kAdded) != 0 || !word.is_known)
        word.spelling = user_.words().spelling(word.user_id);
    word.is_known = word.is_known || weight != 0;
    if (weight != 0 && word.status == WordStatus::kDoubtful) word.status = WordStatus::kGood;
}

/// The network's row for the class of a word that has no row of its own.
Network::Row Vocabulary::find_fallback_row(Language language, const Spelling& spelling) const {
    const PackView& view = pack(language);
    const auto find_row = [&](SpecialToken token) {
        return view.network.find_row(view.get_token(token));
    };
    if (is_capitalized(spelling)) return find_row(SpecialToken::kName);
    if (spelling.size == 1 && layout().is_punctuation(spelling[0]))
        return find_row(SpecialToken::kSymbol);
    const Network::Row row = view.network.find_suffix_row(spell_in(language, spelling));
    return row != Network::kNoRow ? row : find_row(SpecialToken::kUnknown);
}

std::optional<Lexicon::Cursor> Vocabulary::find_in_pack(Language language,
                                                        const Spelling& spelling) const {
    const Spelling query = spell_in(language, spelling);
    return query.empty() ? std::nullopt : pack(language).words.find_word(query);
}

/// The first language to list a word sets its letter case and status. A word that is offensive in
/// one language is so in all, unless it is an ordinary word of the active language.
void Vocabulary::add_pack_entry(Word& word, Language language,
                                const Lexicon::Cursor& cursor) const {
    const PackView& view = pack(language);
    word.entries[language] = {cursor.id(),
                              kHasNetwork ? view.network.find_row(cursor.id()) : Network::kNoRow,
                              view.words.cost(cursor.id())};
    if (get_language_count() > 1 && word.is_listed) {
        const Word::PackEntry& active = word.entries[active_language_];
        if (active.cost != kImpossible &&
            pack(active_language_).words.get_status(active.token) == WordStatus::kGood) {
            word.status = WordStatus::kGood;
        } else if (view.words.get_status(cursor.id()) == WordStatus::kOffensive) {
            word.status = WordStatus::kOffensive;
        }
        return;
    }
    word.spelling = alphabets().spell(*view.layout, cursor.spelling());
    word.status = view.words.get_status(cursor.id());
    word.is_listed = word.is_known = true;
}

bool Vocabulary::is_blocked(const Spelling& spelling) const {
    return user_.words().is_blocked(write(spelling).view());
}

bool Vocabulary::is_blocked_possessive(const Word& word) const {
    const Spelling& spelling = word.spelling;
    if (spelling.size < 3 || spelling[spelling.size - 2U] != layout().joiner ||
        fold_case(spelling.back()) != layout().find_letter('s'))
        return false;
    const bool is_added =
        word.user_id != kNoUserWord && (user_.words()[word.user_id].flags & UserWord::kAdded) != 0;
    return !is_added && is_blocked(spelling.slice(0, spelling.size - 2U));
}

void Vocabulary::fill_unlisted_entries(Word& word, Cost unknown_cost) const {
    for (Language language = 0; language < get_language_count(); ++language) {
        if (word.entries[language].cost == kImpossible) {
            word.entries[language] = {pack(language).get_token(SpecialToken::kUnknown),
                                      Network::kNoRow, kOovCost + unknown_cost};
        }
    }
}

void Vocabulary::fill_fallback_rows(Word& word) const {
    for (Language language = 0; language < get_language_count(); ++language) {
        Network::Row& row = word.entries[language].row;
        if (row == Network::kNoRow && !pack(language).network.empty())
            row = find_fallback_row(language, word.spelling);
    }
}

void Vocabulary::apply_user_data(Word& word) const {
    word.user_id = user_.words().find(word.spelling);
    adapt_to_user(word);
    if (has_names() && !word.is_known) apply_name(word);
    if (is_blocked_possessive(word)) word.is_blocked = true;
}

/// Fills in the languages that do not list the word, and the user's data.
void Vocabulary::finish_word(Word& word, Cost unknown_cost) const {
    fill_unlisted_entries(word, unknown_cost);
    apply_user_data(word);
    fill_fallback_rows(word);
}

/// Returns the word with only the entries of the packs that list it.
Word Vocabulary::look_up_word(Language language, WordId id, const Lexicon::Cursor* cursor) const {
    Word word;
    add_pack_entry(word, language, cursor != nullptr ? *cursor : pack(language).words.at(id));
    for (Language other = 0; get_language_count() > 1 && other < get_language_count(); ++other) {
        if (other == language) continue;
        if (const auto found = find_in_pack(other, word.spelling))
            add_pack_entry(word, other, *found);
    }
    return word;
}

Word Vocabulary::get_word(Language language, WordId id, const Lexicon::Cursor* cursor) const {
    if (get_language_count() > 1 && cache_.is_enabled()) {
        const Word& listed =
            cache_.get_word(WordCache::make_key(active_language_, language, id), [&] {
                Word word = look_up_word(language, id, cursor);
                fill_unlisted_entries(word, kUserSpellingCost);
                fill_fallback_rows(word);
                return word;
            });
        Word word = listed;
        apply_user_data(word);
        // An added word has the user's letter case, on which the fallback rows depend.
        if (word.spelling == listed.spelling) return word;
    }
    Word word = look_up_word(language, id, cursor);
    finish_word(word, kUserSpellingCost);
    return word;
}

Word Vocabulary::get_word(SpecialToken token) const {
    Word word = {.spelling = {},
                 .user_id = token == SpecialToken::kStart ? kMessageStart : kOtherToken};
    for (Language language = 0; language < get_language_count(); ++language) {
        const Token id = pack(language).get_token(token);
        word.entries[language] = {
            id, kHasNetwork ? pack(language).network.find_row(id) : Network::kNoRow, 0};
    }
    return word;
}

Word Vocabulary::find_word(const Spelling& spelling) const {
    Word word = {.spelling = alphabets().canonicalize(spelling)};
    for_each_language([&](Language language) {
        if (const auto found = find_in_pack(language, spelling))
            add_pack_entry(word, language, *found);
    });
    finish_word(word, kUserSpellingCost);
    return word;
}

Word Vocabulary::make_unknown_word(const Spelling& spelling, Cost cost) const {
    Word word = {.spelling = spelling};
    finish_word(word, cost);
    return word;
}

Cost Vocabulary::get_pack_cost(const Word& word, Language language) const {
    const Lexicon& words = pack(language).words;
    const Token token = word.entries[language].token;
    return token < words.size() ? words.cost(token) : kOovCost + kUserSpellingCost;
}

void Vocabulary::for_each_match(const Keys& keys, const Spelling& prefix, std::size_t max_count,
                                WordVisitor visit) const {
    StaticVector<UserWordId, 32> visited;  // past its capacity, a word is visited twice
    Word competitor;
    const auto visit_ordinary = [&](const Word& word) {
        if (!kIsSmall && !word.is_blocked && word.cost() < competitor.cost()) competitor = word;
        visit(word);
    };
    for_each_language([&](Language language) {
        const PackView& view = pack(language);
        std::size_t remaining = language == get_active_language() ? max_count : max_count / 3 + 1;
        view.words.for_each_match(keys, [&](const Lexicon::Cursor& cursor) {
            if (!prefix.empty() && !alphabets().starts_with(
                                       alphabets().spell(*view.layout, cursor.spelling()), prefix))
                return true;
            Word word = get_word(language, cursor.id(), &cursor);
            if (has_names()) rank_if_name(word, competitor);
            if (word.user_id != kNoUserWord && !visited.full()) visited.push_back(word.user_id);
            if (!word.spelling.empty()) visit_ordinary(word);
            return --remaining > 0;
        });
    });
    const KeyCode code = get_coder().encode(keys);
    for_each_user_word(code, code + 1, [&](UserWordId id) {
        if (std::count(visited.begin(), visited.end(), id) != 0) return;
        const Spelling spelling = user_.words().spelling(id);
        if (layout().get_keys(spelling) == keys && alphabets().starts_with(spelling, prefix))
            visit_ordinary(find_word(spelling));
    });
    if (!kIsSmall) for_each_entry(keys, prefix, competitor, visit);
}

void Vocabulary::for_each_joined(const Keys& keys, const Spelling& prefix,
                                 WordVisitor visit) const {
    // Where there are elisions, a final apostrophe is required, to tell one from a short word.
    const std::size_t end = keys.size + (!layout().has_elisions() && keys.size > 2 ? 1U : 0U);
    for (std::size_t index = std::max<std::size_t>(prefix.size, 1); index < end && !keys.full();
         ++index) {
        const Keys joined = keys.slice(0, index) + Keys{{kPunctuationKey}, 1} + keys.slice(index);
        for_each_match(joined, prefix, 2, [&](const Word& word) {
            if (!get_entry_text(word).empty() && word.spelling[index] != layout().joiner) return;
            if (index < keys.size || word.spelling.back() == layout().joiner) visit(word);
        });
    }
}

bool Vocabulary::can_follow_elision(std::uint8_t key) const {
    const Letter end = layout().get_key_start(key + 1U);
    for (Letter letter = layout().get_key_start(key); letter < end; ++letter) {
        if (layout().has_role(letter, Layout::kFollowsElision)) return true;
    }
    return false;
}

bool Vocabulary::has_prefix(const Keys& keys) const {
    const KeyCode begin = get_coder().encode(keys);
    const KeyCode end = get_coder().get_prefix_end(begin, keys.size);
    bool is_found = false;
    for_each_language([&](Language language) {
        is_found = is_found || pack(language).words.seek(begin).code() < end;
    });
    for_each_user_word(begin, end, [&](UserWordId /*id*/) { is_found = true; });
    for_each_name(begin, end, [&](UserWordId /*id*/, std::size_t /*count*/) { is_found = true; });
    return is_found;
}

}  // namespace ninekey
