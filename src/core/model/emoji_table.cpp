#include "core/model/emoji_table.hpp"

#include <algorithm>

#include "core/model/printable_text.hpp"

#ifndef NINEKEY_SMALL

namespace ninekey {

EmojiTable::EmojiTable(ArrayReader& reader)
    : text_(reader.read_array<char>()),
      ends_(reader.read_array<std::uint16_t>()),
      keywords_(reader.read_array<WordId>()),
      matches_(reader.read_array<std::uint16_t>()) {
    if (!reader.expect(keywords_.size() == matches_.size())) keywords_ = {};
}

// Entries are validated on access, so that opening a pack does not scan them all.
std::string_view EmojiTable::operator[](std::size_t index) const {
    constexpr std::string_view kReplacement = "\uFFFD";
    if (index >= size()) return kReplacement;
    const std::size_t begin = index == 0 ? 0 : ends_[index - 1];
    const std::size_t end = ends_[index];
    if (begin >= end || end > text_.size() || end - begin > kMaxEmojiBytes) return kReplacement;
    const std::string_view emoji(&text_[begin], end - begin);
    const bool has_space = std::count(emoji.begin(), emoji.end(), ' ') != 0;
    return !has_space && is_printable_text(emoji) ? emoji : kReplacement;
}

EmojiTable::Matches EmojiTable::find(WordId keyword) const {
    const auto count = static_cast<std::uint32_t>(keywords_.size());
    std::uint32_t index =
        partition_point(0, count, [&](std::uint32_t item) { return keywords_[item] < keyword; });
    Matches matches{};
    for (; index < count && keywords_[index] == keyword && !matches.full(); ++index) {
        if (matches_[index] < size()) matches.push_back(matches_[index]);
    }
    return matches;
}

}  // namespace ninekey

#endif
