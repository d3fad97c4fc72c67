#include "engine/composing_moves.hpp"

#include <algorithm>

#include "base/utf8.hpp"
#include "core/conversion/pinyin.hpp"
#include "core/conversion/utf16.hpp"
#include "core/session/composer.hpp"
#include "core/text/hangul.hpp"

namespace ninekey {
namespace {

constexpr std::size_t kPageSize = Converter::kPageSize;
/// The words after the first that one reading may cover, and may fail to convert in a row.
constexpr std::size_t kMaxWordCount = 16;
constexpr std::size_t kMaxMissCount = 2;
constexpr std::size_t kMaxFirstWordCount = 6;

/// The hiragana of the longest run of `text` in the range from `first` to `last`, or of 'ー'.
std::u16string read_kana(std::string_view text, char32_t first, char32_t last) {
    std::u16string reading;
    while (!text.empty() && reading.size() < kMaxWordLength) {
        const char32_t character = utf8::consume(text);
        if (character != U'ー' && (character < first || character > last)) break;
        const bool is_katakana = character != U'ー' && character >= U'ァ';
        reading += static_cast<char16_t>(character -
                                         (is_katakana ? char32_t{conversion::kKatakanaOffset} : 0));
    }
    return reading;
}

}  // namespace

ComposingMoveGenerator::ComposingMoveGenerator(TrialSession& trial, const Pack& pack,
                                               const UserHistory& user)
    : trial_(trial),
      pack_(pack),
      method_(pack_.conversion.get_method()),
      memory_(Converter::memory_needed()),
      arena_(memory_.bytes()),
      converter_(pack_, user, arena_) {}

/// The longest first.
auto ComposingMoveGenerator::list_prefix_words(std::string_view text) const -> std::vector<Word> {
    constexpr std::size_t kCharacterSize = 3;
    std::vector<Word> words;
    if (method_ == InputMethod::kHangul && hangul::is_hangul(utf8::get_first(text))) {
        Word& syllable = words.emplace_back(kCharacterSize);
        hangul::for_each_unit(utf8::get_first(text),
                              [&](char16_t unit) { syllable.reading += unit; });
        return words;
    }
    converter_.for_each_prefix_word(text, [&](const Converter::Segment& word) {
        words.emplace_back(word.text.size(), std::u16string(word.reading));
        std::erase(words.back().reading, Converter::kSyllableSeparator);
    });
    if (method_ != InputMethod::kKana) return words;
    for (const std::u16string& reading :
         {read_kana(text, U'ァ', U'ヴ'), read_kana(text, U'ぁ', U'ゔ').substr(0, 1)}) {
        const Word word = {kCharacterSize * reading.size(), reading};
        const auto position =
            std::ranges::find_if(words, [&](const Word& other) { return other.size <= word.size; });
        if (!reading.empty()) words.insert(position, word);
    }
    return words;
}

/// Empty if no key has `unit`.
std::string ComposingMoveGenerator::get_presses(char16_t unit) const {
    if (method_ == InputMethod::kPinyin)
        return {static_cast<char>(conversion::pinyin::get_digit(unit))};
    std::string best;
    for (std::uint8_t key = 1; KeyId{key} <= kZeroKey; ++key) {
        std::string taps;
        for (const char16_t base : get_key_units(method_, KeyId{key})) {
            taps += static_cast<char>('0' + key % 10);
            std::string presses = taps;
            char16_t form = base;
            for (; form != unit && get_next_form(form) != base; presses += '*')
                form = get_next_form(form);
            if (form == unit && (best.empty() || presses.size() < best.size())) best = presses;
        }
    }
    return best;
}

/// Adds the ways to select each of the first `max_count` candidates that extends the match. `keys`
/// have been pressed. Returns whether there is one.
bool ComposingMoveGenerator::add_selections(const std::string& keys, std::size_t unit_count,
                                            std::size_t max_count) {
    const Session& session = trial_.session();
    const std::string& committed = trial_.screen().committed;
    if (!target_.text.starts_with(committed)) return false;
    const std::size_t move_count = moves_->size();
    // In a kana reading, the side keys resize the segment.
    const std::size_t max_side = method_ == InputMethod::kKana && unit_count != 0 ? 0 : 2;
    for (std::size_t index = 0; index < std::min(session.candidate_count(), max_count); ++index) {
        const Candidate candidate = session.candidate(index);
        const std::size_t end_offset = committed.size() + candidate.size;
        if (candidate.keys_consumed != unit_count || end_offset <= target_.offset ||
            !target_.text.substr(committed.size()).starts_with(candidate.text()))
            continue;
        std::string move = session.selected() ? keys : keys + '*';
        for (std::size_t page = 0; page < index / kPageSize; ++page) move += "_]";
        // Directly after a kana or a jamo, '*' may type instead of selecting.
        const bool may_type =
            method_ != InputMethod::kPinyin && unit_count != 0 && index < kPageSize;
        for (std::size_t side = 0; side <= std::min(index % kPageSize, max_side); ++side) {
            const std::string selection =
                std::string(index % kPageSize - side, '*') + std::array{"", "[", "]"}[side];
            moves_->emplace_back(move + selection, end_offset, side != 0);
            if (may_type && selection.starts_with('*'))
                moves_->emplace_back((move + '>') += selection, end_offset, side != 0);
        }
        if (index >= kPageSize) break;
    }
    return moves_->size() != move_count;
}

/// Types the reading of `word`, which starts `text`, and then those of the following words.
void ComposingMoveGenerator::add_clause(Word word, std::string_view text,
                                        std::size_t max_word_count) {
    std::string keys;
    std::u16string reading;
    for (std::size_t word_count = 0, miss_count = 0; miss_count <= kMaxMissCount;) {
        bool is_found = false;
        for (const char16_t unit : word.reading) {
            std::string presses = get_presses(unit);
            if (presses.empty() || reading.size() == Converter::kMaxInputLength) return;
            if (trial_.screen().is_tapping && trial_.screen().last_key == presses[0])
                presses.insert(0, ">");
            trial_.press_keys(presses);
            keys += presses;
            reading += unit;
            const bool is_first_word = untyped_readings_.erase(reading) != 0;
            is_found = add_selections(keys, reading.size(), is_first_word ? SIZE_MAX : kPageSize);
        }
        miss_count = is_found ? 0 : miss_count + 1;
        text.remove_prefix(word.size);
        if (is_found && target_.text.size() - text.size() >= target_.goal) return;
        const std::vector<Word> next_words = list_prefix_words(text);
        if (next_words.empty() || ++word_count == max_word_count) return;
        word = next_words.front();
    }
}

void ComposingMoveGenerator::add_moves(const TrialSession::Snapshot& start, MoveTarget target,
                                       Moves& moves) {
    target_ = target;
    moves_ = &moves;
    const std::string_view remaining = target.text.substr(target.offset);
    const bool has_reading = !trial_.session().reading().text.empty();
    const std::vector<Word> words = list_prefix_words(remaining);
    if (start.screen.preedit.empty()) add_selections("", 0, kPageSize);
    if (words.empty()) {
        const std::string key(1, "1#*"[static_cast<std::size_t>(method_) - 1]);
        trial_.press_keys(key);
        add_selections(key, 0, SIZE_MAX);
    }
    // More keys would change the conversion of a pending reading.
    if (has_reading) return;
    untyped_readings_.clear();
    for (std::size_t index = 0; index < words.size(); ++index) {
        // The shortest word is the fallback that makes every character reachable.
        if (index < kMaxFirstWordCount || words[index].size == words.back().size)
            untyped_readings_.insert(words[index].reading);
    }
    for (std::size_t index = 0; index < words.size(); ++index) {
        if (!untyped_readings_.contains(words[index].reading)) continue;
        if (index != 0) trial_.restore(start);
        add_clause(words[index], remaining, index == 0 ? kMaxWordCount : 1);
    }
}

}  // namespace ninekey
