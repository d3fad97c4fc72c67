// The state machine behind a Session.
#pragma once

#include "core/decoder/ranking_policy.hpp"
#include "core/decoder/sentence_beam.hpp"
#include "core/session/committed_text.hpp"
#include "core/session/composition.hpp"
#include "core/session/symbol_pages.hpp"
#include "core/session/word_change_record.hpp"
#include "ninekey/session.hpp"

namespace ninekey {

/// Text passes through three stages: the pending word, the sentence beam, and the committed text.
/// The first two are the preedit; in compose mode, the composition replaces them. A function that
/// returns `bool` tells whether it consumed the event.
class Session::State {
public:
    using Source = CommittedText::Source;

    static std::size_t memory_needed(Packs packs, Options options);
    State(Packs packs, UserHistory& user, Options options, Arena& arena);

    /// These two bracket each event.
    void begin_event();
    Result finish_event(bool consumed);

    bool press_label(char label);
    bool hold_label(char label);
    bool press_key(KeyId key);
    bool perform_action(Action action);
    bool select_candidate(std::size_t index);
    bool pick_candidate(std::size_t index);
    bool pick_with_space(std::size_t index);
    bool pick_syllable(std::size_t index);
    void end_multi_tap();
    void insert_text(std::string_view text, Source source);
    void erase_text(std::size_t character_count);
    void unlearn_text(std::string_view text) { committed_.unlearn(text); }
    void discard_preedit();
    void reset(std::string_view text_before);
    void set_field(Field field);
    bool request_mode(Mode mode);
    bool move_cursor(std::string_view text, std::size_t old_offset, std::size_t new_offset);
    void extend(std::string_view text_before) { committed_.extend(text_before); }

    [[nodiscard]] std::size_t get_candidate_count() const;
    [[nodiscard]] Candidate get_candidate(std::size_t index) const;
    [[nodiscard]] std::optional<std::size_t> get_selected() const;
    [[nodiscard]] std::optional<std::size_t> find_side_candidate(Action side) const;
    [[nodiscard]] Mode get_mode() const { return symbols_.is_open() ? Mode::kSymbols : mode_; }
    [[nodiscard]] InputMethod get_input_method() const {
        return can_compose() ? composition_->method() : InputMethod::kNone;
    }
    [[nodiscard]] bool has_automatic_space() const { return has_automatic_space_ && !has_word(); }
    [[nodiscard]] bool is_inside_word() const {
        return precedes_word_ && get_mode() <= Mode::kCapitals && !has_word() && beam_.empty() &&
               get_candidate_count() == 0;
    }
    [[nodiscard]] WordChange get_word_change() const { return word_change_.get(); }
    [[nodiscard]] Reading get_reading() const {
        return is_composing() ? composition_->get_cached_reading() : Reading();
    }
    [[nodiscard]] std::string_view text_before() const { return committed_.text(); }
    [[nodiscard]] std::string_view get_last_word() const { return committed_.get_last_word(); }

private:
    /// The maximum size of a candidate, with its elision, its punctuation and a space.
    static constexpr std::size_t kMaxCandidateBytes =
        kMaxWordBytes + 1 + (kIsSmall ? 0 : kMaxEntryBytes + 3);

    [[nodiscard]] const Layout& layout() const { return vocabulary_.layout(); }
    [[nodiscard]] const FieldTraits& traits() const { return decoder_.field(); }
    [[nodiscard]] bool has_policy() const { return !kIsSmall && policy_ != nullptr; }
    [[nodiscard]] bool has_word() const { return !pending_.keys.empty() || is_chosen_; }
    [[nodiscard]] bool ends_in_punctuation() const {
        return !pending_.keys.empty() && pending_.keys.back() == kPunctuationKey;
    }
    [[nodiscard]] bool is_secret() const { return field_ == Field::kPassword; }
    [[nodiscard]] bool is_multi_tap() const {
        return mode_ == Mode::kMultiTap || mode_ == Mode::kSpell;
    }
    [[nodiscard]] bool is_composing() const { return kHasConversion && mode_ == Mode::kCompose; }
    [[nodiscard]] bool can_compose() const {
        return kHasConversion && composition_ != nullptr && traits().mode == Mode::kPredict;
    }

    // Construction and dispatch: session_state.cpp.
    static std::size_t get_output_size(Options options);
    void check_generation();
    bool press_keymap_key(char label);
    void press_layout_key(std::uint8_t key) { is_multi_tap() ? tap_key(key) : type_key(key); }

    // The pending word and the mode: session_typing.cpp.
    void type_key(std::uint8_t key);
    void prepare_for_punctuation();
    void split_at_punctuation(std::uint8_t next_key);
    [[nodiscard]] bool can_extend(const Keys& keys, std::size_t joiner_index) const;
    void tap_key(std::uint8_t key);
    bool lock_letter();
    void force_selection(std::size_t locked_count);
    void select_next_mode();
    bool toggle_spelling();
    void set_mode(Mode mode);

    // Commits and spaces: session_committing.cpp.
    void type_space();
    bool type_digit(char digit);
    bool accept_preedit();
    bool take_side_candidate(Action side);
    void accept_with_space(std::size_t index);
    bool remove_automatic_space();
    void accept_word();
    void commit_preedit();
    void end_word();
    [[nodiscard]] Source get_source(const PendingWord& word, bool is_chosen) const;
    void emit_text(char* end, Source source);
    void emit_literal(std::string_view text);
    void clear_pending();

    // Erasing, reopening and the cursor: session_editing.cpp.
    bool erase_backward();
    bool erase_word();
    void erase_committed(std::string_view suffix);
    void shorten_pending();
    bool reopen_committed_word();
    void reopen_word(const Spelling& word, Casing casing);

    // Compose mode: session_composing.cpp.
    bool press_composing_key(KeyId key);
    bool press_star_key();
    bool press_hash_key();
    void type_punctuation();
    bool perform_composing_action(Action action);
    void erase_composed();
    void pick_conversion();
    void pick_conversion_with_space(std::size_t index);
    void commit_first_word();
    void commit_composition();
    bool forget_conversion();
    void rank_conversions();

    // Symbol pages: session_symbols.cpp.
    void open_symbols();
    bool perform_on_symbols(Action action);
    bool pick_symbol(std::size_t index);

    // Ranking, selecting and displaying candidates: session_candidates.cpp.
    void choose_casing();
    void rank_candidates();
    void refresh_ranking();
    void move_selection(bool is_forward);
    bool forget_selected();
    [[nodiscard]] Spelling get_surface(std::size_t index) const;
    [[nodiscard]] std::string_view get_text(std::size_t index) const;
    [[nodiscard]] bool is_spaceless(char32_t character) const;
    [[nodiscard]] bool has_spacing(char32_t character, Layout::Role role) const;
    [[nodiscard]] bool needs_space_before(const Spelling& word) const;
    char* write_word(const Spelling& word, char* output) const;
    char* write_text(std::string_view text, char* output) const;
    char* write_candidate(std::size_t index, char* output) const;
    [[nodiscard]] std::size_t get_hypothesis() const;
    char* write_preedit(char* output) const;

    UserHistory* user_;  // null if the session must not change the model
    Vocabulary vocabulary_;
    CommittedText committed_;
    SentenceBeam beam_;
    WordDecoder decoder_;
    SymbolPages symbols_;
    Composition* composition_ = nullptr;  // null unless a language has an input method
    RankingPolicy* policy_;
    std::size_t policy_candidate_count_ = 0;
    Keymap keymap_;

    std::span<char> output_;  // this event's commit, and then the preedit
    char* commit_end_ = nullptr;
    std::size_t erase_count_ = 0;
    std::uint32_t generation_;  // of the user's history, when the context was computed

    Field field_ = Field::kText;
    Capitals capitals_;
    Mode mode_ = Mode::kPredict;
    PendingWord pending_;
    Casing casing_ = Casing::kDefault;
    std::size_t selected_ = 0;
    bool is_chosen_ = false;   // The user made the selection, so it must not change.
    bool is_tapping_ = false;  // The same key again changes the last letter.
    bool is_ranked_ = false;
    bool is_stale_ = false;       // The candidates and the beam are from an earlier generation.
    bool is_external_ = false;    // The first word of the preedit was reopened from external text.
    bool is_at_cursor_ = false;   // The cursor reopened the pending word.
    bool precedes_word_ = false;  // The text after the cursor would continue a word.
    bool has_automatic_space_ = false;  // The text ends in the space of a side candidate.
    [[no_unique_address]] WordChangeRecord word_change_;
};

}  // namespace ninekey
