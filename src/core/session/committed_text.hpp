// The suffix of a field's committed text, and its language model context. What the user types into
// it is learned, and what is erased is unlearned, however it was typed.
#pragma once

#include <span>
#include <string_view>

#include "core/conversion/converter.hpp"
#include "core/decoder/context_stack.hpp"
#include "core/text/tokenizer.hpp"

namespace ninekey {

/// Not thread-safe; no call fails.
class CommittedText {
public:
    enum class Source : std::uint8_t {
        kExternal,   ///< Pasted, or from another keyboard: context that is never learned.
        kUnchosen,   ///< As kAutomatic, but an unknown word is a guess, which is not learned.
        kAutomatic,  ///< The session chose its capitals.
        kExact,      ///< The user chose its capitals, so they are evidence about its words.
    };

    /// How appended text in an unspaced script is divided into words.
    enum class Division : std::uint8_t { kOneWord, kByVocabulary, kContinuedWord };

    static std::size_t memory_needed(Packs packs, std::size_t capacity);

    /// Keeps a reference to the vocabulary. Call `reset` before any other function.
    CommittedText(const Vocabulary& vocabulary, std::size_t capacity, Arena& arena);

#if NINEKEY_CONVERSION
    /// Words of its language are then learned. Keeps a reference to it.
    void set_converter(const Converter& converter) { converter_ = &converter; }
#endif

    [[nodiscard]] std::string_view text() const { return {text_.data(), size_}; }
    /// As of the last `update_context`.
    [[nodiscard]] const Context& context() const { return context_.get_context(); }

    /// Empty if the text ends in whitespace.
    [[nodiscard]] TextToken get_last_token() const;

    /// The last chunk, with the whitespace after it. A chunk of an unspaced script is a clause, so
    /// this has only its last word.
    [[nodiscard]] std::string_view get_last_word() const;

    /// The least of the sources of `part`, a view into `text()`.
    [[nodiscard]] Source get_source(std::string_view part) const;

    /// Ends the message, and starts one after the external text `text_before`. Keeps `history`,
    /// which is null to learn nothing.
    void reset(std::string_view text_before, UserHistory* history);

    /// The cursor has moved to the end of `text_before`, from `old_size` bytes into the same field.
    /// Returns false, and changes nothing, if the distance exceeds the capacity.
    bool move_cursor(std::string_view text_before, std::size_t old_size);

    /// Replaces the text with a longer suffix of the same field.
    void extend(std::string_view text_before);

    void append(std::string_view text, Source source, Division division = Division::kOneWord);

    /// Learns the last `size` bytes, which are in an unspaced script, as one word instead.
    void join_words(std::size_t size);

    /// Keeps the first `size` bytes.
    void truncate(std::size_t size);

    /// Unlearns the words of a text that was removed from any message of this writer.
    void unlearn(std::string_view text);

    /// Marks all typed text as unchosen, so that the cursor cannot learn a forgotten word again.
    void withdraw_choices();

    /// Required whenever the user's history has a new generation.
    void invalidate_context();

    /// Its cost is bounded, however much text has changed since the last call.
    void update_context();

private:
    /// The window from which the context is recomputed.
    static constexpr std::size_t kContextBytes = 64;

    /// Stored for each byte of the text.
    struct ByteState {
        Source source : 2;
        /// How many history tokens were added by the text token that starts here.
        std::uint8_t history_count : 2;
        bool is_secret : 1 = false;     ///< whether that token's chunk is a secret
        bool starts_word : 1 = false;   ///< in an unspaced script
        bool starts_token : 1 = false;  ///< Not set in external text from `extend`.

        [[nodiscard]] bool is_typed() const { return source != Source::kExternal; }
    };

    class TokenReader;

    // The text and the cursor: committed_text.cpp.
    static std::string_view get_suffix(std::string_view text, std::size_t max_size);
    [[nodiscard]] std::size_t get_offset(std::string_view part) const {
        return static_cast<std::size_t>(part.data() - text_.data());
    }
    [[nodiscard]] std::size_t find_tail(std::size_t end) const;
    void mark_words(std::size_t begin, std::size_t end);
    void keep_suffix(std::size_t size);
    void restore_following(std::size_t size);

    // committed_text_learning.cpp.
    [[nodiscard]] bool is_withheld(std::string_view chunk) const;
    void apply_edit(std::size_t new_size);
    [[nodiscard]] bool follows_external_text(std::string_view token) const;
    [[nodiscard]] Spelling choose_spelling(const TextToken& token, Source source) const;
    void learn_token(const TextToken& token, bool is_secret);
    void retract_tokens(std::size_t count);

    // committed_text_context.cpp.
    void rewind_context(std::size_t offset);
    [[nodiscard]] std::size_t find_context_window(std::size_t begin) const;
    void advance_context(const TextToken& token);

    const Vocabulary& vocabulary_;
#if NINEKEY_CONVERSION
    const Converter* converter_ = nullptr;
#else
    static constexpr const Converter* converter_ = nullptr;
#endif
    UserHistory* history_ = nullptr;
    std::span<char> text_;
    std::span<ByteState> states_;
    std::size_t size_ = 0;
    // The text that the cursor has moved back over, at the end of these. Firmware keeps none.
    std::span<char> following_text_;
    std::span<ByteState> following_states_;
    std::size_t following_size_ = 0;
    std::size_t history_count_ = 0;  // of the whole message, including dropped text
    std::size_t external_gap_ = 0;   // how many dropped bytes next to the text are external
    WriterId writer_ = kNoWriter;
    bool has_message_start_ = true;  // No text has been dropped.
    bool is_dropped_typed_ = true;   // No dropped text is external.
    bool is_context_stale_ = true;
    std::size_t context_size_ = ContextStack::kNoState;  // of the text that the context follows
    ContextStack context_;
};

}  // namespace ninekey
