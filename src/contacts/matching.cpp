#include "contacts/matching.hpp"

#include <algorithm>

#include "base/bytes.hpp"
#include "contacts/typos.hpp"

namespace ninekey {
namespace {

/// A longer name is probably a company's, and its rotations would have too many n-grams to index.
constexpr int kMaxRotatedWordCount = 8;

class BestMatch {
public:
    explicit BestMatch(std::vector<const char*>* matched_bytes) : matched_bytes_(matched_bytes) {}

    [[nodiscard]] bool is_worse_than(MatchKind other) const { return !kind || other < *kind; }
    [[nodiscard]] bool records_bytes() const { return matched_bytes_ != nullptr; }

    void reset(MatchKind new_kind) {
        kind = new_kind;
        if (records_bytes()) matched_bytes_->clear();
    }

    /// Requires `records_bytes()`.
    void add_byte(const char* address) { matched_bytes_->push_back(address); }

    void replace_if_better(MatchKind new_kind, std::string_view keystrokes) {
        if (!is_worse_than(new_kind)) return;
        reset(new_kind);
        if (!records_bytes()) return;
        for (const char& stroke : keystrokes) add_byte(&stroke);
    }

    std::optional<MatchKind> kind;

private:
    std::vector<const char*>* matched_bytes_;
};

bool matches_whole(std::string_view keystrokes, bool includes_separators, std::string_view keys) {
    for (const char stroke : keystrokes) {
        const bool is_separator = (stroke & keystroke::kSeparator) != 0;
        if (is_separator && !includes_separators) continue;
        if (!(is_separator && keys.starts_with('\0')) &&
            !keys.starts_with(static_cast<char>(stroke & keystroke::kKeyMask)))
            return false;
        keys.remove_prefix(1);
    }
    return keys.empty();
}

/// Returns whether `keys` match.
bool match_word_prefixes(std::string_view keystrokes, const NameMatcher& matcher,
                         std::string_view keys, MatchKind kind, BestMatch& best) {
    std::array<PositionMask, keystroke::kMaxRunLength> states;
    states[0] = matcher.start(keys[0]);
    std::size_t count = 1;
    for (; count < keys.size() && states[count - 1] != 0; ++count)
        states[count] = matcher.advance(states[count - 1], keys[count]);
    if (states[count - 1] == 0) return false;
    if (!best.is_worse_than(kind)) return true;
    best.reset(kind);
    if (!best.records_bytes()) return true;
    // Backtracking from the earliest end by the shortest steps keeps the highlight contiguous.
    auto position = static_cast<unsigned>(std::countr_zero(states[count - 1]));
    for (;;) {
        best.add_byte(&keystrokes[matcher.get_offset(position)]);
        if (--count == 0) return true;
        const PositionMask predecessors = states[count - 1] & ((PositionMask{1} << position) - 1);
        position = static_cast<unsigned>(std::bit_width(predecessors)) - 1;
    }
}

void match_infix(std::string_view keystrokes, const NameMasks& name, std::string_view keys,
                 BestMatch& best) {
    const PositionMask interior = ~name.word_starts & ~name.separators;
    PositionMask starts = ~PositionMask{0};
    for (std::size_t index = 0; index < keys.size(); ++index)
        starts &= (name.by_key[static_cast<unsigned char>(keys[index])] & interior) >> index;
    if (starts == 0) return;
    const auto offset = static_cast<std::size_t>(std::countr_zero(starts));
    best.replace_if_better(MatchKind::kMiddle, keystrokes.substr(offset, keys.size()));
}

/// If `is_guessed`, every exact match ranks as kMiddle.
void match_name(std::string_view keystrokes, bool is_guessed, std::string_view keys,
                Tolerance tolerance, BestMatch& best) {
    if (keys.size() > keystrokes.size() || !best.is_worse_than(MatchKind::kWhole)) return;
    const NameMasks name(keystrokes);
    const MatchKind kind = is_guessed ? MatchKind::kMiddle : MatchKind::kStart;
    bool matches_prefixes = false;
    for_each_set_bit(
        name.word_starts & name.by_key[static_cast<unsigned char>(keys[0])], [&](unsigned start) {
            matches_prefixes =
                matches_prefixes ||
                match_word_prefixes(keystrokes, NameMatcher(name, start), keys, kind, best);
        });
    if (!matches_prefixes) {
        match_infix(keystrokes, name, keys, best);
        if (best.kind || !allows_typo(keys, tolerance)) return;
        if (const std::string_view match = match_typo(keystrokes, name, keys); !match.empty())
            best.replace_if_better(MatchKind::kTypo, match);
    } else if (!is_guessed) {  // Each whole match is also a match of word prefixes.
        for_each_whole_span(keystrokes, name, [&](std::string_view span, bool includes_separators) {
            if (matches_whole(span, includes_separators, keys))
                best.replace_if_better(MatchKind::kWhole, span);
        });
    }
}

/// Bit n of the result is set if byte n of `strokes` has `flag`.
PositionMask gather_flags(std::uint64_t strokes, unsigned flag) {
    return (strokes / flag & 0x0101010101010101U) * 0x0102040810204080U >> 56;
}

}  // namespace

NameMasks::NameMasks(std::string_view keystrokes)
    : length(static_cast<unsigned>(keystrokes.size())) {
    // Eight keystrokes at a time. The last group overlaps the one before, or is padded.
    for (unsigned next = 0; next < length; next += 8) {
        std::uint64_t strokes = 0;
        const unsigned offset = length < 8 ? 0 : std::min(next, length - 8);
        if (length < 8) {
            for (unsigned index = length; index-- > 0;)
                strokes = strokes << 8 | static_cast<unsigned char>(keystrokes[index]);
        } else {
            strokes = load<std::uint64_t>(&keystrokes[offset]);
        }
        word_starts |= gather_flags(strokes, keystroke::kStartsWord) << offset;
        separators |= gather_flags(strokes, keystroke::kSeparator) << offset;
        PositionMask bit = PositionMask{1} << offset;
        for (unsigned index = 0; index < 8; ++index, bit <<= 1, strokes >>= 8)
            by_key[strokes & keystroke::kKeyMask] |= bit;
    }
    by_key[0] &= (PositionMask{1} << length) - 1;
    by_key[0] |= separators;
}

NameMatcher::NameMatcher(const NameMasks& name, unsigned start_offset)
    : name_(name), start_offset_(start_offset) {
    const bool is_rotated = std::popcount(name.word_starts) <= kMaxRotatedWordCount;
    valid_positions_ = (PositionMask{1} << (name.length - (is_rotated ? 1 : start_offset))) - 1;
    jump_targets_ = rotate(name.word_starts | name.separators);
}

std::optional<MatchKind> match_contact(std::string_view encoded_contact, std::string_view keys,
                                       Tolerance tolerance,
                                       std::vector<const char*>* matched_bytes) {
    if (keys.empty()) return MatchKind::kStart;
    BestMatch best(matched_bytes);
    bool has_number = false;
    for_each_run(encoded_contact, [&](RunKind run_kind, std::string_view keystrokes) {
        has_number = has_number || run_kind == RunKind::kNumber;
        if (is_name(run_kind))
            match_name(keystrokes, run_kind == RunKind::kGuessedName, keys, tolerance, best);
        if (run_kind == RunKind::kNameHash && keystrokes == keys)
            best.replace_if_better(MatchKind::kWhole, keystrokes);
        if (run_kind != RunKind::kNumber || !best.is_worse_than(MatchKind::kNumberMiddle)) return;
        if (const std::size_t offset = keystrokes.find(keys); offset != std::string_view::npos)
            best.replace_if_better(MatchKind::kNumberMiddle,
                                   keystrokes.substr(offset, keys.size()));
    });
    if (!has_number || !best.is_worse_than(MatchKind::kNumberStart)) return best.kind;
    for_each_number_form(encoded_contact, [&](std::string_view prefix, std::string_view suffix) {
        const std::string_view remaining = keys.substr(std::min(prefix.size(), keys.size()));
        if (!prefix.starts_with(keys.substr(0, prefix.size())) || !suffix.starts_with(remaining))
            return;
        best.replace_if_better(MatchKind::kNumberStart,
                               remaining.empty() ? prefix : suffix.substr(0, remaining.size()));
    });
    return best.kind;
}

std::optional<Highlight> highlight(const Contact& contact, std::string_view digits,
                                   Tolerance tolerance) {
    std::vector<KeystrokeSource> sources;
    std::vector<const char*> matched_bytes;
    const std::string encoded_contact = encode_contact(contact, &sources);
    const auto kind =
        match_contact(encoded_contact, encode_query(digits), tolerance, &matched_bytes);
    if (!kind) return std::nullopt;

    std::sort(matched_bytes.begin(), matched_bytes.end());
    Highlight result = {*kind, 0, {}};
    for (const char* address : matched_bytes) {
        const auto& [field_index, range] =
            sources[static_cast<std::size_t>(address - encoded_contact.data())];
        result.field = field_index;
        if (range.begin == range.end) continue;
        if (!result.ranges.empty() &&
            (result.is_number() || result.ranges.back().end >= range.begin))
            result.ranges.back().end = range.end;
        else
            result.ranges.push_back(range);
    }
    return result;
}

}  // namespace ninekey
