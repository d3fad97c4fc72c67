#include "core/conversion/pinyin.hpp"

#include <utility>

#include "core/conversion/utf16.hpp"
#include "core/user/entries.hpp"

namespace ninekey::conversion::pinyin {
namespace {

using Syllable = ConversionModel::Syllable;

char16_t find_first_syllable(const ConversionModel& model, std::uint32_t min_keys) {
    return static_cast<char16_t>(partition_point(
        0, static_cast<std::uint32_t>(model.syllables.size()),
        [&](std::uint32_t index) { return model.syllables[index].keys < min_keys; }));
}

std::span<const Syllable> get_whole_syllables(const ConversionModel& model) {
    return model.syllables.first(model.syllables.size() - ConversionModel::kLetterCount);
}

/// One letter, or zh, ch or sh.
std::size_t measure_initial(std::string_view letters) {
    return letters.size() >= 2 && letters[1] == 'h' ? 2 : 1;
}

/// Returns the length of the longest prefix of `input` that spells a prefix of `letters`.
std::size_t count_matching_units(std::u16string_view input, std::string_view letters) {
    std::size_t count = 0;
    for (; count < std::min(input.size(), letters.size()); ++count) {
        const auto letter = static_cast<char16_t>(letters[count]);
        if (input[count] != letter && input[count] != '0' + get_key(letter)) break;
    }
    return count;
}

Span make_span(const ConversionModel& model, std::size_t start, std::u16string_view units) {
    const std::uint32_t keys = encode_keys(units);
    const std::uint32_t end_keys = keys + (1U << 4 * (Syllable::kMaxLength - units.size()));
    Span span = {start, find_first_syllable(model, keys), find_first_syllable(model, keys + 1),
                 find_first_syllable(model, end_keys)};
    if (units.size() == 1 || (units.size() == 2 && units[1] == 'h')) {
        const char16_t first_letter = u"  adgjmptw"[get_key(units[0])];
        if (is_letter(first_letter)) span.initial_label = get_initial_symbol(model, first_letter);
    }
    return span;
}

}  // namespace

Spans find_spans(const ConversionModel& model, std::u16string_view input) {
    Spans spans;
    if (is_letter(input.back())) return spans;
    const std::size_t end = input.size() - (input.back() == kSeparator ? 1 : 0);
    for (std::size_t start = end; start > 0 && end - start < Syllable::kMaxLength;) {
        if (get_key(input[--start]) == 0) break;
        // A fixed syllable cannot be divided.
        if (start > 0 && is_letter(input[start - 1])) continue;
        const Span span = make_span(model, start, slice(input, start, end));
        if (span.first_label < span.end_label || span.initial_label != 0) spans.push_back(span);
    }
    return spans;
}

bool matches_letters(const ConversionModel& model, std::u16string_view reading,
                     std::u16string_view input) {
    // Element `i` is true if the syllables so far can end at offset `i`.
    using Offsets = std::array<bool, 256>;
    Offsets ends{true};
    for (const char16_t symbol : reading) {
        const std::string_view letters = model.get_syllable(symbol).get_letters();
        const Offsets starts = std::exchange(ends, {});
        for (std::size_t start = 0; start < input.size(); ++start) {
            if (!starts[start]) continue;
            const std::size_t count =
                count_matching_units(slice(input, start, input.size()), letters);
            for (std::size_t length = 1; length <= count; ++length) {
                const std::size_t end = start + length;
                const bool is_separated = end < input.size() && input[end] == kSeparator;
                const bool is_complete =
                    length == letters.size() || length <= measure_initial(letters);
                if (end == input.size() ||
                    (is_complete && (is_separated || !is_letter(input[start]))))
                    ends[end + (is_separated ? 1 : 0)] = true;
            }
        }
    }
    return ends[input.size()];
}

void for_each_syllable(const ConversionModel& model, std::u16string_view input,
                       FunctionRef<void(std::string_view)> visit) {
    for (std::size_t length = std::min(input.size(), Syllable::kMaxLength); length > 0; --length) {
        const Span span = make_span(model, 0, slice(input, 0, length));
        // A letter that is both a syllable and an initial is visited once.
        std::uint32_t visited_initials = 0;
        for (std::size_t index = span.first_label; index < span.end_label; ++index) {
            const std::string_view letters = model.syllables[index].get_letters();
            if (count_matching_units(input, letters) < length) continue;
            if (length <= measure_initial(letters)) {
                const std::uint32_t bit = 1U << (letters[0] - 'a');
                if ((std::exchange(visited_initials, visited_initials | bit) & bit) != 0) continue;
            } else if (length != letters.size()) {
                continue;
            }
            visit({letters.data(), length});
        }
    }
}

std::u16string_view spell_reading(const ConversionModel& model, std::u16string_view reading,
                                  std::span<char16_t, kMaxSpellingLength> buffer) {
    std::size_t size = 0;
    for (const char16_t symbol : reading) {
        if (size != 0) buffer[size++] = kSeparator;
        for (const char letter : model.get_syllable(symbol).get_letters())
            buffer[size++] = static_cast<char16_t>(letter);
    }
    return {buffer.data(), size};
}

Symbols parse_reading(const ConversionModel& model, std::string_view letters) {
    if (letters.size() > kMaxShortcutBytes) return {};
    // The longest syllable at each offset after which the rest can be parsed too.
    std::array<const Syllable*, kMaxShortcutBytes + 1> choices{};
    const auto skip_separator = [&](std::size_t offset) {
        return offset + (offset < letters.size() && letters[offset] == '\'' ? 1 : 0);
    };
    for (std::size_t offset = letters.size(); offset-- > 0;) {
        const std::string_view remaining(letters.data() + offset, letters.size() - offset);
        for (const Syllable& syllable : get_whole_syllables(model)) {
            const std::string_view prefix = syllable.get_letters();
            if (prefix.empty() || !remaining.starts_with(prefix)) continue;
            const std::size_t end = skip_separator(offset + prefix.size());
            if (end == letters.size() || choices[end] != nullptr) choices[offset] = &syllable;
        }
    }
    Symbols symbols;
    for (std::size_t offset = 0; offset < letters.size(); offset = skip_separator(offset)) {
        if (choices[0] != nullptr) {
            symbols.push_back(static_cast<char16_t>(choices[offset] - model.syllables.data()));
            offset += choices[offset]->get_letters().size();
        } else if (const auto letter = static_cast<char16_t>(letters[offset++]);
                   is_letter(letter)) {
            symbols.push_back(get_initial_symbol(model, letter));
        } else {
            return {};
        }
    }
    return symbols;
}

}  // namespace ninekey::conversion::pinyin
