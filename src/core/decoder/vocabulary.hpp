// The union of the packs' words and the user's, with their unigram costs.
#pragma once

#include <string_view>
#include <utility>

#include "base/function_ref.hpp"
#include "core/decoder/word_cache.hpp"
#include "core/pack/pack_view.hpp"
#include "core/user/contact_names.hpp"
#include "core/user/entries.hpp"
#include "core/user/user_history.hpp"

namespace ninekey {

/// Keeps references to the packs and the user's history, in whose alphabets all spellings are. Not
/// thread-safe; no call fails.
class Vocabulary {
public:
    using WordVisitor = FunctionRef<void(const Word&)>;

    /// The weight of one recent use.
    static constexpr std::uint32_t kUseWeight = 256;
    static constexpr Cost kOmittedJoinerCost = 5 * kBit;

    Vocabulary(std::span<const PackView> packs, const UserHistory& user, WordCache cache = {})
        : packs_(packs), user_(user), cache_(cache) {}

    [[nodiscard]] std::size_t get_language_count() const {
        return kMostLanguages == 1 ? 1 : packs_.size();
    }
    [[nodiscard]] const PackView& pack(Language language) const { return packs_[language]; }
    [[nodiscard]] const Alphabets& alphabets() const { return user_.words().alphabets(); }
    [[nodiscard]] const Layout& layout() const { return user_.words().layout(); }
    [[nodiscard]] KeyCoder get_coder() const { return layout().get_coder(); }
    [[nodiscard]] const UserHistory& user() const { return user_; }
    [[nodiscard]] WordText write(const Spelling& spelling) const {
        return alphabets().write(spelling);
    }

    /// Translates to a pack's layout. Empty if that lacks one of the letters.
    [[nodiscard]] Spelling spell_in(Language language, const Spelling& spelling) const {
        return pack(language).layout->spell(alphabets().get_layout(spelling), spelling);
    }

    /// The active language determines the letter case of words and the spelling of guesses.
    [[nodiscard]] const Layout& get_active_layout() const {
        return *pack(get_active_language()).layout;
    }
    [[nodiscard]] Language get_active_language() const {
        return kMostLanguages == 1 ? 0 : active_language_;
    }
    void set_active_language(Language language) { active_language_ = language; }

    /// Calls `visit(Language)` for each language, the active one first.
    template <class Visit>
    void for_each_language(Visit visit) const {
        for (Language step = 0; step < get_language_count(); ++step)
            visit((get_active_language() + step) % get_language_count());
    }

    /// `cursor` may be null. Otherwise it is at `id`, and saves a search.
    [[nodiscard]] Word get_word(Language language, WordId id,
                                const Lexicon::Cursor* cursor = nullptr) const;
    [[nodiscard]] Word get_word(SpecialToken token) const;

    /// Looks up a word in any letter case, preferring that of `spelling`.
    [[nodiscard]] Word find_word(const Spelling& spelling) const;

    /// For an id from `for_each_user_word`, from `for_each_name` or from Suggestions.
    [[nodiscard]] Word get_user_word(UserWordId id) const {
        return kIsSmall ? find_word(user_.words().spelling(id)) : find_user_word(id);
    }

    /// The text that an entry commits, of at most kMaxEntryBytes, or empty if `word` is written as
    /// its spelling. Valid until the user model next changes.
    [[nodiscard]] std::string_view get_entry_text(const Word& word) const {
        return !kIsSmall && word.entry_id != kNoUserWord ? find_entry_text(word.entry_id)
                                                         : std::string_view();
    }

    /// For an out-of-vocabulary word whose cost among such words is `cost`.
    [[nodiscard]] Word make_unknown_word(const Spelling& spelling, Cost cost) const;

    /// The pack's own unigram cost.
    [[nodiscard]] Cost get_pack_cost(const Word& word, Language language) const;

    [[nodiscard]] bool is_blocked(const Spelling& spelling) const;

    /// The weight of the use at `position`, which decays from kUseWeight.
    [[nodiscard]] std::uint32_t compute_use_weight(UserHistory::Position position) const;

    /// Calls `visit(UserWordId)` for each learned, typeable word with a key code in [begin, end),
    /// and possibly for words that differ from those only after UserWords::kIndexedBitCount bits.
    template <class Visit>
    void for_each_user_word(KeyCode begin, KeyCode end, Visit visit) const {
        for (const auto entry : user_.words().find_range(begin, end)) {
            const UserWord& word = user_.words()[UserWords::get_id(entry)];
            if (word.is_learned() && word.letter_count != 0) visit(UserWords::get_id(entry));
        }
    }

    /// Calls `visit(UserWordId, std::size_t letter_count)` for each contact name in the same range.
    /// Its id is above those of the user's words, and is lower for a preferred contact.
    template <class Visit>
    void for_each_name(KeyCode begin, KeyCode end, Visit visit) const {
        if (!has_names()) return;
        for (const auto entry : get_names().find_range(begin, end)) {
            const UserWordId id = UserWords::get_id(entry);
            visit(static_cast<UserWordId>(get_name_offset() + id), get_names()[id].letter_count);
        }
    }

    /// Visits the words with exactly `keys` that start with `prefix`, in any letter case: at most
    /// `max_count` from the active pack, a third as many from each other pack, and all the user's
    /// words, entries and contact names. A word may be visited twice.
    void for_each_match(const Keys& keys, const Spelling& prefix, std::size_t max_count,
                        WordVisitor visit) const;

    /// The same for words with an apostrophe that `keys` omit, as people often do.
    void for_each_joined(const Keys& keys, const Spelling& prefix, WordVisitor visit) const;

    /// Calls `visit(Spelling)` for each elision whose keys are a proper prefix of `keys`.
    template <class Visit>
    void for_each_elision(const Keys& keys, Visit visit) const {
        layout().for_each_elision([&](const Spelling& elision) {
            if (elision.size < keys.size && keys.starts_with(layout().get_keys(elision)) &&
                can_follow_elision(keys[elision.size]))
                visit(elision);
        });
    }

    /// Whether `keys` are a prefix of some word's keys.
    [[nodiscard]] bool has_prefix(const Keys& keys) const;

private:
    /// Substitutes for the letter model's cost of a word that only the user has.
    static constexpr Cost kUserSpellingCost = 24 * kBit;

    // Entries and contact names: vocabulary_entries.cpp.
    [[nodiscard]] bool has_names() const { return user_.get_contact_names() != nullptr; }
    [[nodiscard]] const UserWords& get_names() const { return user_.get_contact_names()->words(); }
    [[nodiscard]] std::size_t get_name_offset() const {
        return kFirstUserWord + user_.words().capacity();
    }
    /// The table that holds a word, and its id there.
    [[nodiscard]] std::pair<const UserWords&, UserWordId> locate_word(UserWordId id) const;
    [[nodiscard]] std::string_view find_entry_text(UserWordId id) const;
    [[nodiscard]] Word make_user_word(UserWordId id, const Reading& reading) const;
    [[nodiscard]] Word find_user_word(UserWordId id) const;
    void apply_name(Word& word) const;
    /// `competitor` is the most probable ordinary word with the same keys, or else `Word()`.
    void rank_if_name(Word& word, const Word& competitor) const;
    void for_each_entry(const Keys& keys, const Spelling& prefix, const Word& competitor,
                        WordVisitor visit) const;

    [[nodiscard]] bool can_follow_elision(std::uint8_t key) const;
    [[nodiscard]] std::optional<Lexicon::Cursor> find_in_pack(Language language,
                                                              const Spelling& spelling) const;
    void add_pack_entry(Word& word, Language language, const Lexicon::Cursor& cursor) const;
    void fill_unlisted_entries(Word& word, Cost unknown_cost) const;
    void fill_fallback_rows(Word& word) const;
    [[nodiscard]] Word look_up_word(Language language, WordId id,
                                    const Lexicon::Cursor* cursor) const;
    void apply_user_data(Word& word) const;
    void finish_word(Word& word, Cost unknown_cost) const;
    void adapt_to_user(Word& word) const;
    [[nodiscard]] std::uint32_t compute_word_weight(UserWordId id) const;
    [[nodiscard]] bool is_blocked_possessive(const Word& word) const;
    [[nodiscard]] Network::Row find_fallback_row(Language language, const Spelling& spelling) const;

    std::span<const PackView> packs_;
    const UserHistory& user_;
    WordCache cache_;
    Language active_language_ = 0;
};

}  // namespace ninekey
