// Converts an unsegmented reading to Chinese, Japanese or Korean text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/arena.hpp"
#include "base/function_ref.hpp"
#include "core/pack/pack_view.hpp"
#include "core/user/user_history.hpp"
#include "ninekey/session.hpp"

namespace ninekey {

/// The input is a string of units, which depend on the pack's InputMethod:
/// - kPinyin: '2' to '9' for a key, 'a' to 'z' for a letter of a fixed syllable (ü is v), and
///   kSyllableSeparator, which follows each fixed syllable and never starts the input.
/// - kKana: hiragana and 'ー'.
/// - kHangul: the units of `hangul::for_each_unit`.
///
/// Keeps references to the pack and the history, and all its state in the arena. A change to the
/// history applies from the next `convert`. Not thread-safe; no call fails.
class Converter {
public:
    static constexpr std::size_t kMaxInputLength = 120;
    /// No candidate is longer.
    static constexpr std::size_t kMaxTextBytes = 4 * kMaxInputLength;
    /// The first page of candidates is ranked on each key.
    static constexpr std::size_t kPageSize = 10;
    static constexpr char16_t kSyllableSeparator = u'\'';

    struct Conversion {
        /// kCompletion if a word's reading is abbreviated or unfinished.
        Candidate::Kind kind;
        /// The length of the prefix of the input that it replaces, with any following separator.
        std::size_t unit_count;
    };

    struct Segment {
        std::string_view text;  ///< One word. Valid during the visit.
        /// The whole reading, in the units of the input, but with letters for all pinyin and a
        /// separator between syllables. Valid during the visit.
        std::u16string_view reading;
        /// The length of the input that it replaces; 0 in `for_each_prefix_word`.
        std::size_t unit_count;
    };
    using SegmentVisitor = FunctionRef<void(const Segment&)>;

    static std::size_t memory_needed();

    /// Requires a pack with an input method.
    Converter(const PackView& pack, const UserHistory& user, Arena& arena);

    /// Ranks the candidates for `input`, which follows the committed `text_before`. It reuses the
    /// lattice of the longest common prefix with the previous input. Empty input gives predictions.
    /// Otherwise, except for kHangul, the first candidate exists and replaces the whole input.
    void convert(std::string_view text_before, std::u16string_view input);

    /// No two candidates have the same text and `unit_count`. Those after the first ten may be
    /// ranked on demand, and then include every word that starts the input.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Conversion operator[](std::size_t index) const;
    void for_each_segment(std::size_t index, SegmentVisitor visit) const;

    /// Visits the pinyin syllables and initials that the keys at `offset` of the input can start
    /// with, each as its letters. That of the first candidate comes first.
    void for_each_syllable(std::size_t offset, FunctionRef<void(std::string_view)> visit) const;

    /// Visits each reading of each of the pack's words that is a prefix of `text`, the longest word
    /// first, and the most probable reading first.
    void for_each_prefix_word(std::string_view text, SegmentVisitor visit) const;

private:
    struct State;
    State* state_;
};

}  // namespace ninekey
