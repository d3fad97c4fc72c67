// Words and key sequences as small values.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "base/bytes.hpp"
#include "base/machine_word.hpp"
#include "ninekey/features.hpp"

namespace ninekey {

inline constexpr std::size_t kMaxWordLength = 31;

/// Up to kMaxWordLength bytes, padded with zeros so that whole values compare with one memcmp.
template <class Tag>
struct alignas(kHasWideLoads ? 1 : sizeof(MachineWord)) InlineString {
    static constexpr std::size_t kWordCount = (kMaxWordLength + 1) / sizeof(MachineWord);

    std::array<std::uint8_t, kMaxWordLength> items{};
#ifdef NINEKEY_SMALL  // Bit fields cost code, and firmware has one alphabet.
    std::uint8_t size = 0;
    static constexpr std::uint8_t alphabet = 0;
    void set_alphabet(std::size_t /*index*/) {}
#else
    std::uint8_t size : 5 = 0;
    std::uint8_t alphabet : 3 = 0;  ///< Of a Spelling: see Alphabets.
    void set_alphabet(std::size_t index) { alphabet = index & 3; }
#endif

    [[nodiscard]] bool empty() const { return size == 0; }
    [[nodiscard]] bool full() const { return size == kMaxWordLength; }
    [[nodiscard]] const std::uint8_t* begin() const { return items.data(); }
    [[nodiscard]] const std::uint8_t* end() const { return begin() + size; }
    [[nodiscard]] std::uint8_t back() const { return items[size - 1U]; }
    [[nodiscard]] std::uint8_t operator[](std::size_t index) const { return items[index]; }
    [[nodiscard]] std::uint8_t& operator[](std::size_t index) { return items[index]; }

    /// For processing several bytes at once. The last word ends with the size.
    [[nodiscard, gnu::always_inline]] MachineWord get_word(std::size_t index) const {
        MachineWord word = 0;
        std::memcpy(
            &word,
            static_cast<const std::byte*>(__builtin_assume_aligned(this, alignof(InlineString))) +
                index * sizeof word,
            sizeof word);
        return word;
    }

    /// Aborts if the string is full.
    void push_back(std::uint8_t item) {
        if (!try_push_back(item)) std::abort();
    }

    /// Returns false, and discards `item`, if the string is full.
    bool try_push_back(std::uint8_t item) {
        if (full()) return false;
        items[size++] = item;
        return true;
    }

    /// `end` is clamped to the size.
    [[nodiscard]] InlineString slice(std::size_t begin, std::size_t end = kMaxWordLength) const {
        InlineString part;
        end = std::min<std::size_t>(end, size);
        if (begin >= end) return part;
        for (std::size_t index = begin; index < end; ++index) part[index - begin] = items[index];
        part.size = (end - begin) & kMaxWordLength;
        part.set_alphabet(alphabet);
        return part;
    }

    [[nodiscard]] bool starts_with(const InlineString& prefix) const {
        for (std::size_t index = 0; index < prefix.size; ++index) {
            if (items[index] != prefix[index]) return false;
        }
        return true;
    }

    /// The result is truncated to kMaxWordLength.
    friend InlineString operator+(InlineString left, const InlineString& right) {
        for (const std::uint8_t item : right) left.try_push_back(item);
        if (left.alphabet == 0) left.set_alphabet(right.alphabet);
        return left;
    }

    bool operator==(const InlineString& other) const {
        return std::memcmp(this, &other, sizeof other) == 0;
    }
};

/// Key numbers: 1 for punctuation, and from 2 for letters.
using Keys = InlineString<struct KeysTag>;
inline constexpr std::uint8_t kPunctuationKey = 1;
inline constexpr std::uint8_t kLastPhoneKey = 9;
/// A keymap has at most 26 letter keys.
inline constexpr std::uint8_t kMaxKey = kPunctuationKey + 26;

/// A layout's index of a letter or punctuation character, from 1, plus kUpper for a capital.
using Letter = std::uint8_t;
inline constexpr Letter kUpper = 0x80;
using Spelling = InlineString<struct SpellingTag>;

[[nodiscard]] constexpr Letter fold_case(Letter letter) {
    return letter & (kUpper - 1);
}

/// Clears kUpper in each byte of a word. The top bit of the size byte is always clear.
inline constexpr MachineWord kFoldingMask = ~MachineWord{0} / 0xFF * (kUpper - 1);

[[nodiscard]] inline Spelling fold_case(const Spelling& spelling) {
    std::array<MachineWord, Spelling::kWordCount> words;
    for (std::size_t index = 0; index < words.size(); ++index)
        words[index] = spelling.get_word(index) & kFoldingMask;
    return load<Spelling>(words.data());
}

[[nodiscard]] inline bool equals_ignoring_case(const Spelling& left, const Spelling& right) {
    for (std::size_t index = 0; index < Spelling::kWordCount; ++index) {
        if (((left.get_word(index) ^ right.get_word(index)) & kFoldingMask) != 0) return false;
    }
    return true;
}

[[nodiscard]] inline Spelling in_alphabet(Spelling spelling, std::size_t alphabet) {
    spelling.set_alphabet(alphabet);
    return spelling;
}

[[nodiscard]] inline bool is_capitalized(const Spelling& spelling) {
    return spelling[0] >= kUpper;
}

/// The first keys of a sequence, from the top of kCodeBitCount bits, so that codes sort as keys do.
using KeyCode = std::uint64_t;
inline constexpr unsigned kCodeBitCount = 56;

/// A code has 14 keys of 4 bits on a phone keypad, and 11 wide keys of 5 bits on a keymap.
class KeyCoder {
public:
    constexpr explicit KeyCoder(bool is_wide) : is_wide_(is_wide) {}

    [[nodiscard]] constexpr unsigned get_key_width() const { return is_wide() ? 5 : 4; }
    [[nodiscard]] constexpr std::size_t get_max_key_count() const { return is_wide() ? 11 : 14; }

    /// The number of unused low bits in the code of `size` keys.
    [[nodiscard]] constexpr unsigned get_shift(std::size_t size) const {
        return kCodeBitCount -
               get_key_width() * static_cast<unsigned>(std::min(size, get_max_key_count()));
    }

    /// The smallest code above those of all sequences that start with these `size` keys.
    [[nodiscard]] constexpr KeyCode get_prefix_end(KeyCode code, std::size_t size) const {
        return code + (KeyCode{1} << get_shift(size));
    }

    [[nodiscard]] KeyCode encode(const Keys& keys) const {
        return is_wide() ? encode_wide(keys) : encode_narrow(keys);
    }

private:
    [[nodiscard]] constexpr bool is_wide() const { return kHasKeymaps && is_wide_; }

    static KeyCode encode_narrow(const Keys& keys) {
        const auto encode_eight = [&](std::size_t half) -> KeyCode {
            if constexpr (kHasWideLoads) {
                std::uint64_t bits = __builtin_bswap64(keys.get_word(half));
                bits = (bits | bits >> 4) & 0x00FF00FF00FF00FFU;
                bits = (bits | bits >> 8) & 0x0000FFFF0000FFFFU;
                return (bits | bits >> 16) & 0xFFFFFFFFU;
            }
            std::uint32_t code = 0;
            for (std::size_t index = 2 * half; index < 2 * half + 2; ++index) {
                auto bits = __builtin_bswap32(static_cast<std::uint32_t>(keys.get_word(index)));
                bits |= bits >> 4;
                code = code << 16 | (bits >> 8 & 0xFF00) | (bits & 0xFF);
            }
            return code;
        };
        return (encode_eight(0) << 32 | encode_eight(1)) >> (64 - kCodeBitCount);
    }

    [[nodiscard]] KeyCode encode_wide(const Keys& keys) const {
        KeyCode code = 0;
        for (std::size_t index = 0; index < get_max_key_count(); ++index)
            code |= KeyCode{keys[index]} << get_shift(index + 1);
        return code;
    }

    bool is_wide_;
};

inline constexpr KeyCoder kPhoneCoder{/*is_wide=*/false};
inline constexpr KeyCoder kKeymapCoder{/*is_wide=*/true};

}  // namespace ninekey
