// Which letters and punctuation are on which key, and how a language writes them. A pack stores
// this struct as it is, and it is used in place. A finished layout is immutable and thread-safe.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/text/spelling.hpp"
#include "ninekey/features.hpp"

namespace ninekey {

/// The maximum size of a Spelling in UTF-8.
inline constexpr std::size_t kMaxWordBytes = 3 * kMaxWordLength;

/// A key of a keymap, which replaces the phone's letter keys. docs/keymaps.md describes keymaps.
struct KeymapKey {
    static constexpr std::size_t kMinLetterKeyCount = 4;
    static constexpr int kColumnsPerKey = 4;

    char label;
    std::uint8_t row;     ///< From 1; 0 for the punctuation key, which has no position.
    std::uint8_t column;  ///< From kColumnsPerKey.
    Letter start;         ///< Its first letter. The layout sets it.
};

struct Layout {
    enum Role : std::uint8_t {
        kEndsSentence = 1,
        kEncloses = 2,  ///< A quote or bracket, which may occur between two sentences.
        kFollowsElision = 4,
        kSpaceBefore = 8,  ///< As the question mark in French.
        kSpaceAfter = 16,
        kIsLetter = 32,     ///< On the punctuation key but part of words, as the Devanagari virama.
        kIsCombining = 64,  ///< A letter that cannot start a word.
    };

    /// Key k has the letters from first[k] up to first[k + 1], in multi-tap order. With a
    /// keymap, first[0] is its last key instead of 1, and keys above 2 need `get_key_start`.
    std::array<Letter, 11> first;
    /// The punctuation that can occur inside a word, such as the apostrophe; 0 for none.
    Letter joiner;
    /// A letter that is written as `final_form` at the end of a word; 0 for none.
    std::uint16_t final_letter;
    char16_t final_form;
    std::array<std::uint8_t, kUpper> keys;
    std::array<std::uint8_t, kUpper> roles;
    std::array<char16_t, 256> characters;
    /// A hash table of `characters`.
    std::array<Letter, 512> index;
    /// Words such as l' that join the next one. Each ends in the joiner, and zeros follow the last.
    std::array<Letter, 128> elisions;
    union {
        /// Without a keymap: `get_narrow_base` of each pair of keys.
        std::array<std::uint16_t, 256> narrow_bases;
        /// By key number. The element after the last key has the end of the letters.
        std::array<KeymapKey, 128> keymap;
    };

    /// To build one: start with this, `add` the letters key by key, set the rest, and `finish`.
    /// `letter_keys` is empty for the phone keypad.
    static Layout empty(std::span<const KeymapKey> letter_keys = {});
    /// These two return false if the table is full.
    bool add(std::uint8_t key, char16_t lower, char16_t upper);
    bool add_elision(const Spelling& word);
    /// Adds the roles and elisions of `language`, and its joiner and final form if there are none.
    void add_rules(const Layout& language);
    void finish();

    /// Whether the tables are consistent, so that no function below reads out of bounds.
    [[nodiscard]] bool is_valid() const;

    [[nodiscard]] bool has_keymap() const { return kHasKeymaps && first[0] > kPunctuationKey; }
    /// Whether the keys have the same labels and positions, and the same ASCII letters.
    [[nodiscard]] bool has_same_keymap(const Layout& other) const;
    /// The argument for `empty`.
    [[nodiscard]] std::span<const KeymapKey> get_letter_keys() const {
        return {&keymap[kPunctuationKey + 1], has_keymap() ? first[0] - 1U : 0};
    }
    [[nodiscard]] KeyCoder get_coder() const { return KeyCoder(has_keymap()); }
    [[nodiscard]] std::uint8_t get_last_key() const {
        return has_keymap() ? first[0] : kLastPhoneKey;
    }
    /// The first letter of `key`, which for the key after the last is the end of the letters.
    [[nodiscard]] Letter get_key_start(std::size_t key) const {
        return has_keymap() ? keymap[key].start : first[key];
    }
    /// The letter from which a lexicon counts its two-bit offsets on `key`.
    [[nodiscard]] Letter get_narrow_base(std::size_t key) const {
        if (key == kPunctuationKey) return joiner;
        return key != 0 && key <= get_last_key() ? get_key_start(key) : 0;
    }
    /// In lower case, and in multi-tap order.
    [[nodiscard]] std::u16string_view get_characters(std::size_t key) const {
        return {&characters[get_key_start(key)],
                std::size_t{get_key_start(key + 1)} - get_key_start(key)};
    }
    /// Also for a phone's key.
    [[nodiscard]] KeymapKey describe_key(std::size_t key) const;
    /// The label of the key that has `letter`.
    [[nodiscard]] char get_label(Letter letter) const {
        return describe_key(get_key(letter)).label;
    }
    /// Returns 0 if no key has the label.
    [[nodiscard]] std::uint8_t find_key(char label) const;
    /// Whether one key may be pressed by mistake for the other: on a phone any two, and on a keymap
    /// those that touch.
    [[nodiscard]] bool are_neighbors(std::size_t key, std::size_t other_key) const {
        return !has_keymap() || (keymap[key].row != 0 && keymap[other_key].row != 0 &&
                                 std::abs(keymap[key].row - keymap[other_key].row) <= 1 &&
                                 std::abs(keymap[key].column - keymap[other_key].column) <=
                                     KeymapKey::kColumnsPerKey);
    }

    [[nodiscard]] std::uint8_t get_key(Letter letter) const { return keys[fold_case(letter)]; }
    [[nodiscard]] bool is_punctuation(Letter letter) const {
        return get_key(letter) == kPunctuationKey && (kIsSmall || !has_role(letter, kIsLetter));
    }
    [[nodiscard]] bool is_combining(Letter letter) const {
        return !kIsSmall && has_role(letter, kIsCombining);
    }
    /// The first letter of the punctuation key that is punctuation.
    [[nodiscard]] Letter get_first_punctuation() const {
        Letter letter = first[kPunctuationKey];
        while (!kIsSmall && letter + 1 < first[kPunctuationKey + 1] && !is_punctuation(letter))
            ++letter;
        return letter;
    }
    /// Whether the punctuation key also has letters.
    [[nodiscard]] bool shares_punctuation_key() const {
        return !kIsSmall && std::any_of(&roles[1], roles.data() + first[kPunctuationKey + 1],
                                        [](std::uint8_t role) { return (role & kIsLetter) != 0; });
    }
    [[nodiscard]] bool has_role(Letter letter, Role role) const {
        return (roles[fold_case(letter)] & role) != 0;
    }
    [[nodiscard]] bool has_case() const {
        return !std::equal(&characters[1], &characters[kUpper], &characters[kUpper + 1]);
    }

    /// Returns 0 if the character is on no key.
    [[nodiscard]] Letter find_letter(char32_t character) const;
    [[nodiscard]] Letter find_letter(const Layout& other, Letter letter) const;

    [[nodiscard]] Keys get_keys(const Spelling& spelling) const;

    /// Returns `nullopt` if the text is empty, too long, or has a character that is on no key.
    [[nodiscard]] std::optional<Spelling> spell(std::string_view text) const;

    /// Translates another layout's word; empty if one of its letters is on no key.
    [[nodiscard]] Spelling spell(const Layout& other, const Spelling& word) const {
        return &other == this ? word : translate(other, word);
    }

    /// The first letter of each key.
    [[nodiscard]] Spelling get_first_letters(const Keys& sequence) const;

    /// Writes at most kMaxWordBytes of UTF-8, and returns the end.
    char* write(const Spelling& spelling, char* output) const;

    [[nodiscard]] bool has_elisions() const { return elisions[0] != 0; }

    template <class Visit>
    void for_each_elision(Visit visit) const {
        if (!kHasElisions) return;
        Spelling word;
        for (const Letter letter : elisions) {
            if (letter == 0) return;
            word.try_push_back(letter);  // A corrupt pack may lack the joiner.
            if (letter != joiner) continue;
            visit(word);
            word = {};
        }
    }

    [[nodiscard]] bool is_elision(const Spelling& word) const;

private:
    [[nodiscard]] bool is_keymap_valid() const;
    [[nodiscard]] std::size_t find_slot(char32_t character) const;
    [[nodiscard]] Spelling translate(const Layout& other, const Spelling& word) const;
};

/// A Spelling in UTF-8.
class WordText {
public:
    WordText(const Layout& layout, const Spelling& spelling)
        : size_(static_cast<std::size_t>(layout.write(spelling, bytes_.data()) - bytes_.data())) {}

    [[nodiscard]] std::string_view view() const { return {bytes_.data(), size_}; }

private:
    std::array<char, kMaxWordBytes> bytes_;
    std::size_t size_;
};

}  // namespace ninekey
