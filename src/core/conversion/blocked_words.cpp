#include "core/conversion/blocked_words.hpp"

#include "core/conversion/utf16.hpp"

namespace ninekey::conversion {

void BlockedWords::rebuild() {
    last_units_.reset();
    is_empty_ = true;
    for (const UserWords::Entry entry : words_.all()) {
        const UserWordId id = UserWords::get_id(entry);
        if ((words_[id].flags & UserWord::kBlocked) == 0) continue;
        std::array<char16_t, kMaxRecordBytes> buffer;
        last_units_[to_utf16(words_.text(id), buffer).back() % last_units_.size()] = true;
        is_empty_ = false;
    }
}

bool BlockedWords::is_blocked(std::u16string_view text, const Word& word) const {
    const auto is_blocked_slice = [&](std::size_t begin, std::size_t end) {
        std::array<char, kMaxRecordBytes> buffer;
        return words_.is_blocked(to_utf8(slice(text, begin, end), buffer));
    };
    const std::size_t word_start = text.size() - word.text.size();
    if (is_blocked_slice(word_start, text.size())) return true;
    for (std::size_t end = word_start + 1; end <= text.size(); ++end) {
        if (!may_end_in(slice(text, end - 1, end))) continue;
        const std::size_t begin_limit = word.is_phrase ? end - 1 : word_start;
        for (std::size_t begin = end - std::min(end, ConversionModel::kMaxReadingLength);
             begin < begin_limit; ++begin) {
            if (is_blocked_slice(begin, end)) return true;
        }
    }
    return false;
}

}  // namespace ninekey::conversion
