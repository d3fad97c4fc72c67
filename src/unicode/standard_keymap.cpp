#include "ninekey/keypad.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <compare>
#include <cstdint>

#include "base/ascii.hpp"
#include "base/bytes.hpp"
#include "unicode/letters.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

constexpr char32_t kTwoByteLimit = 0x800;

struct KeymapEntry {
    char key = '1';
    std::uint8_t ordinal = 0;  ///< 1-based position in kLetters; 0 if not a letter.
    bool is_accented = false;
};

constexpr KeymapEntry find_listed_letter(char32_t lower) {
    if (lower >= kTwoByteLimit) return {};
    if (lower == U'ς') lower = U'σ';
    std::uint8_t ordinal = 0;
    for (const auto& script : kLetters) {
        for (std::size_t key = 0; key < script.size(); ++key) {
            for (const char32_t listed : script[key]) {
                ++ordinal;
                if (listed == lower) return {static_cast<char>('2' + key), ordinal};
            }
        }
    }
    return {};
}

constexpr std::array<KeymapEntry, 128> kAsciiEntries = [] {
    std::array<KeymapEntry, 128> entries{};
    for (char32_t character = 0; character < entries.size(); ++character) {
        entries[character] = {kAsciiKeys[character],
                              find_listed_letter(to_ascii_lower(character)).ordinal};
    }
    return entries;
}();

KeymapEntry compute_entry(char32_t character) {
    const Category category = get_category(character);
    if (category == Category::kMark) return {kNoKey};
    if (category != Category::kLetter) return {};
    if (const KeymapEntry entry = find_listed_letter(to_lower(character)); entry.ordinal != 0)
        return entry;

    const KeymapEntry base = find_listed_letter(to_lower(get_base_character(character)));
    return {base.key, base.ordinal, true};
}

/// `compute_entry` is slow, so a range of code points is tabulated on first use.
template <char32_t kFirst, char32_t kEnd>
KeymapEntry get_cached_entry(char32_t character) {
    static const auto entries = [] {
        std::array<KeymapEntry, kEnd - kFirst> table;
        for (char32_t code_point = kFirst; code_point < kEnd; ++code_point)
            table[code_point - kFirst] = compute_entry(code_point);
        return table;
    }();
    return entries[character - kFirst];
}

KeymapEntry get_entry(char32_t character) {
    if (character < kAsciiEntries.size()) return kAsciiEntries[character];
    if (character < kTwoByteLimit) return get_cached_entry<0, kTwoByteLimit>(character);
    const bool is_extended_latin_or_greek = character >= 0x1E00 && character < 0x2000;
    return is_extended_latin_or_greek ? get_cached_entry<0x1E00, 0x2000>(character)
                                      : compute_entry(character);
}

/// Sorts letters in keypad order, after all other characters.
char32_t get_primary_weight(char32_t character) {
    constexpr char32_t kCodePointLimit = 0x110000;
    const std::uint8_t ordinal = get_entry(character).ordinal;
    return ordinal != 0 ? kCodePointLimit + ordinal : to_lower(character);
}

char32_t get_accent_weight(char32_t character) {
    return get_entry(character).is_accented ? to_lower(character) : 0;
}

template <class GetWeight>
std::strong_ordering compare_by(std::string_view left, std::string_view right,
                                GetWeight get_weight) {
    while (!left.empty() && !right.empty()) {
        const auto order =
            get_weight(consume_composed(left)) <=> get_weight(consume_composed(right));
        if (order != std::strong_ordering::equal) return order;
    }
    return left.size() <=> right.size();
}

[[gnu::noinline]] bool collate_by_weights(std::string_view left, std::string_view right) {
    auto order = compare_by(left, right, get_primary_weight);
    if (order == std::strong_ordering::equal) order = compare_by(left, right, get_accent_weight);
    return order == std::strong_ordering::equal ? left < right
                                                : order == std::strong_ordering::less;
}

std::size_t get_common_prefix_size(std::string_view left, std::string_view right) {
    const std::size_t size = std::min(left.size(), right.size());
    std::size_t offset = 0;
    if (size < 8) {
        while (offset < size && left[offset] == right[offset]) ++offset;
        return offset;
    }
    for (;; offset = std::min(offset + 8, size - 8)) {
        const auto differing_bits =
            load<std::uint64_t>(&left[offset]) ^ load<std::uint64_t>(&right[offset]);
        if (differing_bits != 0 || offset == size - 8) {
            return offset + static_cast<std::size_t>(std::countr_zero(differing_bits)) / 8;
        }
    }
}

}  // namespace

char key_of(char32_t character) {
    return get_entry(character).key;
}

char32_t consume_composed(std::string_view& text) {
    char32_t character = consume_character(text);
    constexpr unsigned char kMinCombiningLeadByte = 0xCC;
    while (!text.empty() && static_cast<unsigned char>(text.front()) >= kMinCombiningLeadByte) {
        std::string_view remaining = text;
        const char32_t mark = consume_character(remaining);
        if (get_entry(mark).key != kNoKey) break;
        character = compose_pair(character, mark);
        text = remaining;
    }
    return character;
}

char* write_keys(std::string_view text, char* keys) {
    while (!text.empty()) {
        *keys = key_of(consume_composed(text));
        if (*keys != kNoKey) ++keys;
    }
    return keys;
}

std::string keys_of(std::string_view text) {
    std::string keys(text.size(), kNoKey);
    keys.resize(static_cast<std::size_t>(write_keys(text, keys.data()) - keys.data()));
    return keys;
}

bool alphabetical(std::string_view left, std::string_view right) {
    const std::size_t offset = get_common_prefix_size(left, right);
    if (offset == right.size()) return false;
    if (offset == left.size()) return true;
    // Most pairs first differ in two lowercase ASCII letters, which determines the order.
    if (is_ascii_lower(left[offset]) && is_ascii_lower(right[offset]))
        return left[offset] < right[offset];

    return collate_by_weights(left, right);
}

}  // namespace ninekey
