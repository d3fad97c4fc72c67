// When two texts are the same word. The rule depends on no layout and no language, so every process
// that shares a store agrees on it. Thread-safe; nothing allocates.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/text/layout.hpp"
#include "ninekey/pack.hpp"

namespace ninekey {

/// The maximum size of a text that the user model stores, which has a one-byte size field.
inline constexpr std::size_t kMaxRecordBytes = 255;

/// DEL, C1, a bidirectional formatting character or a byte order mark.
[[nodiscard]] bool is_invisible_control(char32_t character);

/// A text in the form that is stored and compared: Normalization Form C, without control and
/// bidirectional formatting characters. May keep a view of the text.
class NormalizedWord {
public:
    explicit NormalizedWord(std::string_view text);
    NormalizedWord(const NormalizedWord&) = delete;
    NormalizedWord& operator=(const NormalizedWord&) = delete;
    ~NormalizedWord() = default;

    [[nodiscard]] std::string_view view() const { return view_; }

private:
    std::array<char, kIsSmall ? 1 : kMaxRecordBytes> buffer_;
    std::string_view view_;
};

/// Whether a text can be stored as a word: 1 to kMaxWordBytes bytes, with no whitespace.
[[nodiscard]] bool is_word(std::string_view text);

/// Compares normalized texts, ignoring letter case, final sigma and the form of apostrophes. A
/// capital I matches both i and the Turkish ı, which do not match each other.
[[nodiscard]] bool is_same_word(std::string_view left, std::string_view right);

/// If `text` starts with `prefix` by the same rule, removes that and returns true.
bool consume_prefix(std::string_view& text, std::string_view prefix);

/// Whether it has ASCII punctuation or an apostrophe, so that it may be several tokens.
[[nodiscard]] bool has_punctuation(std::string_view text);

/// Whether `text` is `word`, alone or joined to another part by an apostrophe: word's, l'word.
[[nodiscard]] bool is_form_of(std::string_view text, std::string_view word);

/// Equal for texts that are the same word.
[[nodiscard]] std::uint32_t hash_word(std::string_view text);

}  // namespace ninekey
