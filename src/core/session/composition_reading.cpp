// Displays the reading of a composition, and fixes its syllables.
#include <algorithm>

#include "base/bytes.hpp"
#include "base/utf8.hpp"
#include "core/session/composition.hpp"
#include "core/text/hangul.hpp"

namespace ninekey {
namespace {

constexpr char16_t kSeparator = Converter::kSyllableSeparator;

std::size_t count_separators(std::u16string_view units) {
    return static_cast<std::size_t>(std::count(units.begin(), units.end(), kSeparator));
}

}  // namespace

char* Composition::write_reading(std::size_t offset, char* output) const {
    std::u16string_view units = composer_.units();
    if (offset >= units.size()) return output;
    if (method_ == InputMethod::kPinyin) return write_pinyin(offset, output);
    for (units.remove_prefix(offset); !units.empty();)
        output = utf8::encode(hangul::consume_character(units), output);
    return output;
}

/// One letter for each key, as the best conversion reads it.
char* Composition::write_pinyin(std::size_t first_offset, char* output) const {
    const std::u16string_view units = composer_.units();
    const char* const first = output;
    std::size_t offset = 0;
    converter_.for_each_segment(0, [&](const Converter::Segment& segment) {
        std::u16string_view letters = segment.reading;
        const std::size_t segment_end = offset + segment.unit_count;
        const std::size_t key_count =
            segment.unit_count - count_separators({&units[offset], segment.unit_count});
        const bool is_abbreviated = key_count == count_separators(letters) + 1;
        for (bool starts_syllable = true; offset < segment_end; ++offset) {
            const bool is_separator = units[offset] == kSeparator;
            const bool is_written = offset >= first_offset;
            if (is_written &&
                (is_separator || (starts_syllable && output != first && output[-1] != '\'')))
                *output++ = '\'';
            if (is_separator) continue;
            if (is_written)
                *output++ = static_cast<char>(letters.empty() ? units[offset] : letters[0]);
            const std::size_t length = std::min(letters.find(kSeparator), letters.size());
            starts_syllable = is_abbreviated || length <= 1 ||
                              (offset + 1 < units.size() && units[offset + 1] == kSeparator);
            letters.remove_prefix(std::min(starts_syllable ? length + 1 : 1, letters.size()));
        }
    });
    return output;
}

void Composition::list_syllables() {
    syllables_.clear();
    const std::size_t offset = composer_.find_unfixed_offset();
    if (method_ != InputMethod::kPinyin || offset == composer_.units().size()) return;
    converter_.for_each_syllable(offset, [&](std::string_view letters) {
        if (syllables_.full()) return;
        char* const copy = &syllable_letters_[syllables_.size() * kMaxSyllableLength];
        syllables_.push_back({copy, letters.copy(copy, kMaxSyllableLength)});
    });
}

Session::Reading Composition::get_reading() {
    list_syllables();
    return {make_string_view(reading_.data(), write_reading(0, reading_.data())),
            {syllables_.begin(), syllables_.size()},
            syllables_.empty() ? 0 : selected_syllable_ % syllables_.size()};
}

bool Composition::fix_syllable(std::size_t index) {
    list_syllables();
    if (index >= syllables_.size() || composer_.full()) return false;
    const Composer before = composer_;
    composer_.fix_syllable(syllables_[index]);
    push_undo_step(before, 0);
    return true;
}

}  // namespace ninekey
