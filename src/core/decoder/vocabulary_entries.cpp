// The words of a Vocabulary that come from the user's entries and from the contacts' names.
#include <cstddef>
#include <string_view>
#include <utility>

#include "core/decoder/vocabulary.hpp"
#include "core/model/cost.hpp"
#include "core/text/spelling.hpp"
#include "core/user/entries.hpp"
#include "core/user/user_words.hpp"

namespace ninekey {
namespace {

/// A word with a lower unigram cost is common. A contact's name has this cost.
constexpr Cost kNameCost = 16 * kBit;
/// For a shortcut whose keys no common word has.
constexpr Cost kShortcutCost = 6 * kBit;

void set_cost(Word& word, Cost cost) {
    const Cost difference = cost - word.cost();
    for (Word::PackEntry& entry : word.entries) {
        if (entry.cost != kImpossible) entry.cost += difference;
    }
}

/// With the tokens of `competitor`, `word` gets the same adjustment in every context, so a higher
/// unigram cost keeps it behind.
void rank_behind(Word& word, const Word& competitor, Cost cost) {
    word.entries = competitor.entries;
    set_cost(word, cost);
}

void rank_shortcut(Word& word, const Word& competitor) {
    if (competitor.cost() >= kNameCost) return set_cost(word, kShortcutCost);
    rank_behind(word, competitor, competitor.cost() + 1);
}

void rank_name(Word& word, const Word& competitor) {
    if (word.cost() <= kNameCost) return;
    if (competitor.cost() >= kNameCost) return set_cost(word, kNameCost);
    if (!word.is_listed) rank_behind(word, competitor, kNameCost);
}

}  // namespace

std::pair<const UserWords&, UserWordId> Vocabulary::locate_word(UserWordId id) const {
    if (id < get_name_offset()) return {user_.words(), id};
    return {get_names(), static_cast<UserWordId>(id - get_name_offset())};
}

std::string_view Vocabulary::find_entry_text(UserWordId id) const {
    const auto [words, local_id] = locate_word(id);
    return EntryRecord(words.text(local_id)).text;
}

Word Vocabulary::make_user_word(UserWordId id, const Reading& reading) const {
    if (reading.kind == Reading::Kind::kLiteral) return find_word(reading.spelling);
    Word word = {.spelling = reading.spelling,
                 .user_id = id < get_name_offset() ? id : kNoUserWord,
                 .is_known = true};
    fill_unlisted_entries(word, kUserSpellingCost);
    adapt_to_user(word);
    word.spelling = reading.spelling;
    word.entry_id = id;
    word.is_blocked = user_.words().is_blocked(find_entry_text(id));
    // The context predicts a phrase as it does its first word.
    const Word first = find_word(reading.spelling);
    const bool has_first_word = reading.kind == Reading::Kind::kPrefix;
    for (Language language = 0; language < get_language_count(); ++language) {
        Word::PackEntry& entry = word.entries[language];
        if (has_first_word) {
            entry = {first.entries[language].token, first.entries[language].row, entry.cost};
        } else if (!pack(language).network.empty()) {
            entry.row = find_fallback_row(language, word.spelling);
        }
    }
    return word;
}

Word Vocabulary::find_user_word(UserWordId id) const {
    const auto [words, local_id] = locate_word(id);
    Word word = make_user_word(id, words.get_reading(local_id));
    if (id != local_id) rank_name(word, {});
    return word;
}

/// Makes an otherwise unknown word known, in the letter case of a contact's name.
void Vocabulary::apply_name(Word& word) const {
    const UserWordId id = get_names().find(word.spelling);
    if (id == kNoUserWord) return;
    if (const Spelling spelling = get_names().spelling(id); !spelling.empty())
        word.spelling = spelling;
    word.is_known = true;
}

void Vocabulary::rank_if_name(Word& word, const Word& competitor) const {
    if (word.cost() > kNameCost && get_names().find(word.spelling) != kNoUserWord)
        rank_name(word, competitor);
}

void Vocabulary::for_each_entry(const Keys& keys, const Spelling& prefix, const Word& competitor,
                                WordVisitor visit) const {
    const auto visit_if_matches = [&](UserWordId id, const Reading& reading) {
        if (reading.kind == Reading::Kind::kPrefix || layout().get_keys(reading.spelling) != keys ||
            !alphabets().starts_with(reading.spelling, prefix))
            return;
        Word word = make_user_word(id, reading);
        if (reading.kind == Reading::Kind::kShortcut) rank_shortcut(word, competitor);
        if (id >= get_name_offset()) rank_name(word, competitor);
        visit(word);
    };
    const KeyCode code = get_coder().encode(keys);
    for_each_user_word(code, code + 1, [&](UserWordId id) {
        if (!user_.words()[id].is_added()) return;
        const Reading reading = user_.words().get_reading(id);
        if (reading.kind != Reading::Kind::kLiteral) visit_if_matches(id, reading);
    });
    for_each_name(code, code + 1, [&](UserWordId id, std::size_t /*letter_count*/) {
        visit_if_matches(id, get_names().get_reading(locate_word(id).second));
    });
}

}  // namespace ninekey
