// The single definition of a match, shared by the indexes and the highlighter. Thread-safe.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>

#include "contacts/keystrokes.hpp"

namespace ninekey {

/// Bit n stands for keystroke n of a name.
using PositionMask = std::uint64_t;

struct NameMasks {
    explicit NameMasks(std::string_view keystrokes);

    std::array<PositionMask, keystroke::kKeyMask + 1> by_key{};
    PositionMask word_starts = 0;
    PositionMask separators = 0;
    unsigned length;
};

/// A bit-parallel NFA that matches a name from one of its words. A keystroke can be followed by the
/// next one, or by any later word start or separator. A short name is rotated, so that the surname
/// can be typed first. Positions are relative to `start_offset`. `name` must outlive the matcher.
class NameMatcher {
public:
    NameMatcher(const NameMasks& name, unsigned start_offset);

    [[nodiscard]] PositionMask start(char key) const { return get_positions(key) & 1; }

    [[nodiscard]] PositionMask advance(PositionMask state, char key) const {
        return get_successors(state) & get_positions(key);
    }

    /// The positions that can be typed after one of `state`.
    [[nodiscard]] PositionMask get_successors(PositionMask state) const {
        const PositionMask above_lowest_bit = state ^ -state;
        return state << 1 | (jump_targets_ & above_lowest_bit);
    }

    [[nodiscard]] PositionMask get_positions(char key) const {
        return rotate(name_.by_key[static_cast<unsigned char>(key)]);
    }

    [[nodiscard]] unsigned get_offset(unsigned position) const {
        return (position + start_offset_) % name_.length;
    }

private:
    [[nodiscard]] PositionMask rotate(PositionMask mask) const {
        return (mask >> start_offset_ | mask << (name_.length - start_offset_)) & valid_positions_;
    }

    const NameMasks& name_;
    unsigned start_offset_;
    PositionMask valid_positions_;
    PositionMask jump_targets_;
};

/// Calls `visit(index)` for each set bit, in ascending order.
template <class Visit>
void for_each_set_bit(std::uint64_t mask, Visit visit) {
    for (; mask != 0; mask &= mask - 1) visit(static_cast<unsigned>(std::countr_zero(mask)));
}

/// Calls `visit(keystrokes, includes_separators)` for each span that can match as kWhole: each
/// word, and the full name with all of its separators or with none. In a list, a one-letter word
/// among others is omitted: "a" and the "s" of "it's" would rank first after one key.
template <class Visit>
void for_each_whole_span(std::string_view keystrokes, const NameMasks& name, Visit visit) {
    const PositionMask word_ends =
        name.word_starts | name.separators | PositionMask{1} << name.length;
    const bool has_several_words = (name.word_starts & (name.word_starts - 1)) != 0;
    for_each_set_bit(name.word_starts, [&](unsigned start) {
        const auto length = 1U + static_cast<unsigned>(std::countr_zero(word_ends >> start >> 1));
        if (length > 1 || !has_several_words ||
            (keystrokes[start] & keystroke::kStartsWithLetter) == 0)
            visit(keystrokes.substr(start, length), true);
    });
    if (!has_several_words) return;
    while ((keystrokes.back() & keystroke::kSeparator) != 0 && keystrokes.size() > 1)
        keystrokes.remove_suffix(1);
    visit(keystrokes.substr(1), true);
    visit(keystrokes.substr(1), false);
}

/// Calls `visit(prefix, suffix)` for each dialable form of each number. `suffix` is part of the
/// number as written.
template <class Visit>
void for_each_number_form(std::string_view encoded_contact, Visit visit) {
    std::string_view number;
    for_each_run(encoded_contact, [&](RunKind run_kind, std::string_view keystrokes) {
        if (run_kind == RunKind::kNumber) {
            number = keystrokes;
            visit(std::string_view(), number);
        }
        const auto resume_offset = static_cast<unsigned char>(keystrokes.back());
        if (run_kind == RunKind::kForm && resume_offset <= number.size())
            visit(keystrokes.substr(0, keystrokes.size() - 1), number.substr(resume_offset));
    });
}

/// Returns the best kind of match of `keys`. Empty `keys` match any contact, as kStart. If
/// `matched_bytes` is not null, it receives the address of each matched keystroke.
[[nodiscard]] std::optional<MatchKind> match_contact(
    std::string_view encoded_contact, std::string_view keys,
    Tolerance tolerance = Tolerance::kExact, std::vector<const char*>* matched_bytes = nullptr);

}  // namespace ninekey
