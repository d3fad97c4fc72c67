// Predictive typing into one text field: one event in, one result out. docs/typing.md specifies the
// behavior.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "ninekey/keymap.hpp"
#include "ninekey/pack.hpp"
#include "ninekey/user_model.hpp"

namespace ninekey {

class RankingPolicy;
enum class InputMethod : std::uint8_t;

struct Candidate {
    enum class Kind : std::uint8_t {
        kMatch,
        kCompletion,
        kCorrection,
        kPrediction,
        kGuess,
        kEmoji,
        kSymbol,
        kPage,  ///< Picking it opens a symbol page, of which `text` is a sample.
    };

    /// The surface form: what picking the candidate commits. A longer text than `bytes` can hold
    /// ends in an ellipsis here, and is committed whole.
    [[nodiscard]] std::string_view text() const { return {bytes.data(), size}; }
    /// The letters that select it, in lower case.
    [[nodiscard]] std::string_view reading() const { return {reading_bytes.data(), reading_size}; }

    Kind kind;
    std::uint8_t size;
    std::array<char, 93> bytes;
    std::uint8_t reading_size;
    std::array<char, 93> reading_bytes;
    std::uint8_t keys_consumed;  ///< How many of the pending keys it replaces.
};

[[nodiscard]] constexpr std::string_view name_of(Candidate::Kind kind) {
    constexpr std::array<std::string_view, 8> kNames = {
        "match", "completion", "correction", "prediction", "guess", "emoji", "symbol", "page"};
    return kNames[static_cast<std::size_t>(kind)];
}

/// A handle to a session in memory that the caller owns; copies refer to the same session. Use it
/// and its user model from one thread at a time. A change to the model applies from the next event.
/// No call allocates, throws or reads a clock. All its state is in that memory.
class Session {
public:
    /// Determines capitals, punctuation, candidates and learning.
    enum class Field : std::uint8_t { kText, kName, kEmail, kUrl, kSearch, kPassword, kNumber };

    /// Restricts the field's capitals.
    enum class Capitals : std::uint8_t {
        kAutomatic,
        kNoSentenceStart,  ///< Only names are capitalized.
        kLowerCase,        ///< For addresses and commands: only shifted words are capitalized.
    };

    struct Options {
        bool sentence = false;  ///< Later words may change earlier ones.
        bool learn = true;
        /// The capacity for committed text, which Backspace can reopen; at least 256.
        std::uint16_t text_bytes = 4096;
        Field field = Field::kText;
        Capitals capitals = Capitals::kAutomatic;
        Keymap keymap = kPhoneKeymap;  ///< Must outlive the session.
        /// For the library's own use: replaces the predictive decoder. Must outlive the session.
        RankingPolicy* ranking_policy = nullptr;
    };

    /// Action::kNextMode cycles through the first five, and kCompose if a language has it.
    enum class Mode : std::uint8_t {
        kPredict,
        kShift,
        kCapitals,
        kMultiTap,
        kDigits,
        kSpell,    ///< Multi-tap for one word.
        kSymbols,  ///< Keys 1 to 9 and 0 pick the candidates, of which there are at most ten.
        kCompose,  ///< Keys build a reading, which is converted to Chinese, Japanese or Korean.
    };

    /// The pending input of compose mode, to display beside the candidates.
    struct Reading {
        std::string_view
            text;  ///< Pinyin with apostrophes, kana or Hangul; empty if there is none.
        /// The pinyin syllables that the first unfixed keys can be.
        std::span<const std::string_view> syllables;
        std::size_t selected_syllable = 0;  ///< The one that Action::kLockLetter fixes.
    };

    /// What Action::kForget did.
    struct WordChange {
        enum class Kind : std::uint8_t { kNone, kForgotten, kBlocked, kUnblocked };

        Kind kind = Kind::kNone;
        std::string_view word;  ///< As it was displayed.
    };

    /// The edits that the field must apply, in this order. The views are valid until the next
    /// event.
    struct Result {
        bool consumed = true;   ///< If false, nothing changed and the application handles the key.
        std::size_t erase = 0;  ///< The number of code points to delete before the cursor.
        std::string_view commit;
        std::string_view preedit;    ///< Displayed at the cursor; replaces the previous preedit.
        std::uint32_t timer_ms = 0;  ///< If not 0, call `time_out` after this long with no event.
    };

    [[nodiscard]] static std::size_t memory_needed(Packs packs, Options options);

    /// Returns `nullopt` if a pack is invalid, `text_bytes < 256`, `memory` is smaller than
    /// `memory_needed`, or a required feature is compiled out. `user` was created with the same
    /// packs. The packs' bytes, the user model and `memory` must outlive the session.
    [[nodiscard]] static std::optional<Session> create(Packs packs, UserModel user, Options options,
                                                       std::span<std::byte> memory);

    /// Appends a letter or punctuation key. Not consumed if the layout has no such key.
    Result press(KeyId key);

    Result perform(Action action);

    /// Sends the event that `Options::keymap` binds to `label`, or else presses the key with that
    /// label in the packs' keymap. Not consumed if there is neither.
    Result press(char label);

    /// Call it instead of `press` for a long press. A digit commits the preedit and then itself.
    /// Another label sends its `hold_action`, and is not consumed if it has none.
    Result hold(char label);

    /// Ends the current multi-tap letter.
    Result time_out();

    /// Moves a candidate into the preedit. Not consumed if `index >= candidate_count()`.
    Result select(std::size_t index);

    /// Commits a candidate, with no space after it. The keys that it does not consume stay pending.
    /// Not consumed if `index >= candidate_count()`.
    Result pick(std::size_t index);

    /// As `pick`, for a touch: adds an automatic space, as a side candidate does. There is none
    /// after a symbol, a word that the cursor reopened, or one that ends in `- ' " ( @ /`.
    Result pick_with_space(std::size_t index);

    /// Fixes one of `reading().syllables`. Not consumed if `index` is out of range.
    Result pick_syllable(std::size_t index);

    /// Commits the preedit.
    Result commit();

    /// Commits the preedit. The caller then appends `text` (UTF-8), which is learned.
    Result insert(std::string_view text);

    /// As `insert`, for text that was pasted or typed on another keyboard: it is never learned.
    Result paste(std::string_view text);

    /// Discards the preedit, and unlearns code points before the cursor that the caller has
    /// deleted.
    Result erase(std::size_t character_count);

    /// For text that the caller has deleted anywhere else: removes the latest use of each of its
    /// words from the messages of this session.
    Result unlearn(std::string_view text);

    /// Discards the preedit.
    Result cancel();

    /// Discards the preedit, and starts a message after `text_before` (UTF-8), which is not
    /// learned. Call it for a new field, or when the text has changed in an unknown way.
    Result reset(std::string_view text_before = {});

    /// Acts as `reset()`, and changes the field type.
    Result set_field(Field field);

    /// Not consumed for kSymbols, or for a mode that the languages or the field type lack.
    Result set_mode(Mode mode);

    /// Reports that the cursor has moved between two byte offsets of the field's `text`, and
    /// reopens the word that ends at `new_offset`. Call `commit` before moving. The message
    /// continues: typed text after the cursor is unlearned until the cursor passes it again or
    /// `reset` is called, so call that before the session is discarded. Not consumed if an offset
    /// exceeds the size of `text`.
    Result move_cursor(std::string_view text, std::size_t old_offset, std::size_t new_offset);

    /// Supplies more of the text before the cursor, so that Backspace can continue into it. The
    /// preedit must be empty, and `text_before` must end in what `text_before()` returns.
    Result extend(std::string_view text_before);

    /// Can be in the thousands in compose mode, so read one page of ten at a time.
    [[nodiscard]] std::size_t candidate_count() const;

    /// Requires `index < candidate_count()`.
    [[nodiscard]] Candidate candidate(std::size_t index) const;

    /// The index of the candidate in the preedit; `nullopt` for predictions until one is selected.
    [[nodiscard]] std::optional<std::size_t> selected() const;

    /// The index of the candidate that Action::kLeft or Action::kRight would commit; `nullopt` if
    /// the action would not commit one.
    [[nodiscard]] std::optional<std::size_t> find_side_candidate(Action side) const;

    [[nodiscard]] Mode mode() const;

    /// That of compose mode; InputMethod::kNone if the languages or the field type lack the mode.
    [[nodiscard]] InputMethod input_method() const;

    /// Whether the text ends in a space that punctuation or Action::kAccept would remove.
    [[nodiscard]] bool has_automatic_space() const;

    /// Whether `move_cursor` left the cursor inside a word. To select among that word's candidates,
    /// first move the cursor to its end.
    [[nodiscard]] bool is_inside_word() const;

    /// That of the last event, and valid until the next. Firmware reports none.
    [[nodiscard]] WordChange word_change() const;

    /// The views are valid until the next event.
    [[nodiscard]] Reading reading() const;

    /// The suffix of the committed text that the session retains.
    [[nodiscard]] std::string_view text_before() const;

    /// The suffix of `text_before()` that Action::kEraseWord erases if there is no preedit.
    [[nodiscard]] std::string_view last_word() const;

private:
    class State;
    explicit Session(State* state) : state_(state) {}

    State* state_;
};

[[nodiscard]] constexpr std::string_view name_of(Session::Mode mode) {
    constexpr std::array<std::string_view, 8> kNames = {"predict", "shift", "capitals", "multi-tap",
                                                        "digits",  "spell", "symbols",  "compose"};
    return kNames[static_cast<std::size_t>(mode)];
}

/// In the order of Session::Field.
inline constexpr std::array<std::string_view, 7> kFieldNames = {
    "text", "name", "email", "url", "search", "password", "number"};

}  // namespace ninekey
