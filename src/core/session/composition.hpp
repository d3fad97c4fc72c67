// The pending input of compose mode, with its candidates and its undo history.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/conversion/converter.hpp"
#include "core/decoder/vocabulary.hpp"
#include "core/session/composer.hpp"

namespace ninekey {

/// The first language that has an input method; the size of `packs` if there is none.
[[nodiscard]] Language find_composed_language(Packs packs);

/// The candidates are conversions of the reading, or punctuation, or else predictions. They stay
/// until the next call of `rank`, which must follow each change to the input. Keeps a reference to
/// the vocabulary. Not thread-safe; no call fails.
class Composition {
public:
    /// The maximum size of the preedit.
    static constexpr std::size_t kMaxPreeditBytes = 2 * Converter::kMaxTextBytes;
    static constexpr std::size_t kPageSize = Converter::kPageSize;

    static std::size_t memory_needed() {
        return Arena::get_size<Composition>() + Converter::memory_needed();
    }

    /// The pack of `language` has an input method.
    Composition(const Vocabulary& vocabulary, Language language, Arena& arena);

    [[nodiscard]] InputMethod method() const { return method_; }
    [[nodiscard]] const Converter& converter() const { return converter_; }
    [[nodiscard]] Composer& composer() { return composer_; }
    [[nodiscard]] bool has_reading() const { return !composer_.empty(); }
    [[nodiscard]] bool has_punctuation() const { return has_punctuation_; }

    /// Requires an empty reading.
    void open_punctuation() { has_punctuation_ = true; }
    /// Discards the input and the undo history.
    void clear();

    void rank(std::string_view text_before, bool has_predictions);

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Candidate get_candidate(std::size_t index) const;
    void for_each_word(std::size_t index, FunctionRef<void(std::string_view)> visit) const;
    /// Writes at most Converter::kMaxTextBytes, and returns the end.
    char* write_text(std::size_t index, char* output) const;
    char* write_preedit(char* output) const;

    /// `nullopt` for predictions until one is selected.
    [[nodiscard]] std::optional<std::size_t> get_selected() const;
    /// Whether `select` was called since `rank`.
    [[nodiscard]] bool is_chosen() const { return is_chosen_; }
    void select(std::size_t index);
    /// Calls `rank_again`, and selects the chosen text again unless it has fallen by a page.
    void keep_selection(FunctionRef<void()> rank_again);
    /// Selects the best candidate of the next longer or shorter prefix, if there is one.
    void resize_segment(bool is_longer);

    /// Removes the input of the selected candidate, which was committed as `size` bytes. If that
    /// empties the input after other picks, returns the total size of their text; otherwise 0.
    std::size_t consume_selected(std::size_t size);

    /// Removes the input of the first word of the first candidate, and writes that word.
    char* consume_first_word(char* output);

    [[nodiscard]] bool can_undo() const {
        return !undo_steps_.empty() && composer_.units().size() <= undo_steps_.back().length_after;
    }
    /// Reverts the last partial pick or fixed syllable, unless keys were added since. Returns the
    /// size of the committed text to erase, or `nullopt` if nothing was reverted.
    std::optional<std::size_t> undo();

    /// The views are valid until the next call of any function.
    [[nodiscard]] Session::Reading get_reading();
    /// As `get_reading`, but computed once between two events, which call `clear_cached_reading`.
    [[nodiscard]] Session::Reading get_cached_reading() {
        if (!cached_reading_) cached_reading_ = get_reading();
        return *cached_reading_;
    }
    void clear_cached_reading() { cached_reading_.reset(); }
    void select_next_syllable() { ++selected_syllable_; }
    /// Returns false if `index` is out of range, or the input is full.
    bool fix_syllable(std::size_t index);

private:
    static constexpr std::size_t kMaxSyllableCount = 32;
    static constexpr std::size_t kMaxSyllableLength = 6;
    static constexpr std::size_t kNoIndex = SIZE_MAX;

    struct UndoStep {
        Composer before;
        std::size_t length_after;
        std::size_t committed_size;
    };

    void push_undo_step(const Composer& before, std::size_t committed_size);
    void add_english_word();
    void list_syllables();
    [[nodiscard]] std::size_t to_converter_index(std::size_t index) const {
        return index - (index > literal_index_ ? 1 : 0);
    }
    [[nodiscard]] Converter::Conversion get_conversion(std::size_t index) const;
    /// These two write the input from `offset` on, in at most Converter::kMaxTextBytes.
    char* write_reading(std::size_t offset, char* output) const;
    char* write_pinyin(std::size_t first_offset, char* output) const;

    const Vocabulary& vocabulary_;
    InputMethod method_;
    Converter converter_;
    Composer composer_;
    StaticVector<UndoStep, 24> undo_steps_;
    std::size_t selected_ = 0;
    bool is_chosen_ = false;
    bool has_punctuation_ = false;
    bool has_conversions_ = false;
    /// Of the one candidate that is not the converter's: the composed Hangul, or an English word.
    std::size_t literal_index_ = kNoIndex;
    std::size_t literal_size_ = 0;
    std::array<char, Converter::kMaxTextBytes> literal_;
    std::array<char, Converter::kMaxTextBytes> reading_;
    std::size_t selected_syllable_ = 0;  // modulo their count
    StaticVector<std::string_view, kMaxSyllableCount> syllables_;
    std::optional<Session::Reading> cached_reading_;
    std::array<char, kMaxSyllableCount * kMaxSyllableLength> syllable_letters_;
};

}  // namespace ninekey
