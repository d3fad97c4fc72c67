// A user model as bytes. docs/user-data-format.md specifies the format.
#include <cstring>

#include "base/bytes.hpp"
#include "core/user/entries.hpp"
#include "core/user/user_history.hpp"

namespace ninekey {
namespace {

struct Header {
    /// "9KU" and the version. Version 2 adds the writers, which firmware does not keep.
    /// Version 3 allows phrases and shortcuts, and is written only if there is one.
    static constexpr std::uint32_t kVersion1 = 0x01'55'4B'39;
    static constexpr std::uint32_t kVersion2 = 0x02'55'4B'39;
    static constexpr std::uint32_t kVersion3 = 0x03'55'4B'39;

    std::uint32_t magic;
    std::uint32_t checksum;  ///< of all that follows it
    std::uint16_t words;
    std::uint16_t history;
};

struct WordHeader {
    std::uint32_t age;  ///< tokens since its last use
    std::uint8_t flags;
    std::uint8_t size;
};
constexpr std::size_t kWordHeaderSize = 6;

/// Marks an entry, during a load, whose uses belong to the id in its `last_use`.
constexpr std::uint16_t kMergedEntry = UINT16_MAX;

/// A variant of FNV-1a, four bytes at a time. XXH3 would not fit in firmware.
std::uint32_t compute_saved_checksum(std::span<const std::byte> bytes) {
    std::uint32_t hash = 2166136261U;
    const auto add = [&](std::uint32_t value) { hash = std::rotl((hash ^ value) * 16777619U, 13); };
    std::size_t offset = offsetof(Header, words);
    for (; offset + 4 <= bytes.size(); offset += 4) add(load<std::uint32_t>(&bytes[offset]));
    for (; offset < bytes.size(); ++offset) add(static_cast<std::uint32_t>(bytes[offset]));
    return hash;
}

/// For a record that is not a word. Only commands store one.
bool is_valid_entry(std::string_view record, unsigned flags) {
    if (flags == UserWord::kAdded && is_shortcut_record(record)) return true;
    return flags != 0 && (flags & UserWord::kRemembered) == 0 && is_entry_text(record);
}

}  // namespace

std::size_t UserHistory::save(std::span<std::byte> bytes) const {
    const auto is_live = [&](UserWordId id) { return words_[id].is_live(); };
    Header header = {kIsSmall ? Header::kVersion1 : Header::kVersion2, 0, 0,
                     static_cast<std::uint16_t>(end_ - begin_)};
    std::size_t size = sizeof header + header.history * sizeof(UserWordId);
    for (const auto entry : words_.all()) {
        const UserWordId id = UserWords::get_id(entry);
        if (is_live(id)) size += kWordHeaderSize + words_.text(id).size();
    }
    if (!kIsSmall && begin_ != end_) {
        size += (words_[kMessageStart].use_count + (at(begin_) != kMessageStart ? 1U : 0U)) *
                sizeof(WriterId);
    }
    if (size > bytes.size()) return size;

    // Words are numbered in the order written, which is that of their keys, so loading need not
    // sort.
    std::byte* const history = bytes.data() + sizeof header;
    const auto write_occurrences = [&](UserWordId id, UserWordId number) {
        for_each_use(id, [&](Position position) {
            std::memcpy(history + (position - begin_) * sizeof number, &number, sizeof number);
            return true;
        });
    };
    write_occurrences(kMessageStart, kMessageStart);
    write_occurrences(kOtherToken, kOtherToken);
    std::byte* next = history + header.history * sizeof(UserWordId);
    for (const auto entry : words_.all()) {
        const UserWordId id = UserWords::get_id(entry);
        if (!is_live(id)) continue;
        write_occurrences(id, static_cast<UserWordId>(kFirstUserWord + header.words++));
        const std::string_view text = words_.text(id);
        if (!kIsSmall && words_[id].is_pinned() && !is_word(text)) header.magic = Header::kVersion3;
        const WordHeader word = {end_ - words_[id].last_use, words_[id].flags,
                                 static_cast<std::uint8_t>(text.size())};
        std::memcpy(next, &word, kWordHeaderSize);
        std::memcpy(next + kWordHeaderSize, text.data(), text.size());
        next += kWordHeaderSize + text.size();
    }
    for (Position position = begin_; !kIsSmall && position != end_; ++position) {
        if (!starts_saved_message(position)) continue;
        std::memcpy(next, &get_writer(position), sizeof(WriterId));
        next += sizeof(WriterId);
    }
    std::memcpy(bytes.data(), &header, sizeof header);
    header.checksum = compute_saved_checksum(bytes.first(size));
    std::memcpy(bytes.data(), &header, sizeof header);
    return size;
}

/// Version 1 distinguished words by the active layout, so it can hold one word as several entries.
bool UserHistory::load_word(std::span<const std::byte>& bytes, Position history_end) {
    WordHeader header{};
    if (bytes.size() < kWordHeaderSize) return false;
    std::memcpy(&header, bytes.data(), kWordHeaderSize);
    if (bytes.size() < kWordHeaderSize + header.size) return false;
    const std::string_view saved(reinterpret_cast<const char*>(bytes.data()) + kWordHeaderSize,
                                 header.size);
    bytes = bytes.subspan(kWordHeaderSize + header.size);
    const bool is_added = (header.flags & UserWord::kAdded) != 0;
    const unsigned flags =
        header.flags & (UserWord::kAdded | UserWord::kBlocked | UserWord::kRemembered);
    if (!is_word(saved) && (kIsSmall || !is_valid_entry(saved, flags))) return false;

    const NormalizedWord normalized(saved);
    // Normalization lengthens a few characters, and must not exceed a limit.
    const bool is_too_long = !kIsSmall && normalized.view().size() > saved.size() &&
                             normalized.view().size() > kMaxWordBytes;
    const std::string_view word = is_too_long ? saved : normalized.view();
    const std::uint32_t hash = hash_word(word);
    const UserWordId same = word.empty() ? kOtherToken : words_.find(word, hash);
    // A duplicate takes an id too, since the history refers to it by that.
    const UserWordId id = words_.append(same == kNoUserWord ? word : " ", hash, is_added);
    if (id == kNoUserWord) return false;
    if (same == kNoUserWord) {
        set_flags(id, flags);
        words_[id].last_use = history_end - header.age;
        return true;
    }
    words_[id].use_count = kMergedEntry;
    words_[id].last_use = same;
    if (same == kOtherToken) return true;
    if (is_added) respell(same, word);
    set_flags(same, words_[same].flags | flags);
    if (!kIsSmall) words_.update_reading(same);
    return true;
}

bool UserHistory::load(std::span<const std::byte> bytes) {
    const auto fail = [&] {
        clear();
        return false;
    };
    clear();
    if (bytes.size() < sizeof(Header)) return fail();
    const auto header = ninekey::load<Header>(bytes.data());
    const std::size_t history_end = sizeof header + header.history * sizeof(UserWordId);
    const bool has_writers =
        header.magic == Header::kVersion2 || (!kIsSmall && header.magic == Header::kVersion3);
    if ((header.magic != Header::kVersion1 && !has_writers) ||
        header.checksum != compute_saved_checksum(bytes) || header.history > ring_.size() ||
        history_end > bytes.size()) {
        return fail();
    }

    std::span<const std::byte> remaining = bytes.subspan(history_end);
    for (unsigned count = 0; count < header.words; ++count) {
        if (!load_word(remaining, header.history)) return fail();
    }
    for (std::size_t offset = sizeof header; offset < history_end; offset += sizeof(UserWordId)) {
        auto id = ninekey::load<UserWordId>(&bytes[offset]);
        if (id >= kFirstUserWord + header.words) return fail();
        if (words_[id].use_count == kMergedEntry) id = static_cast<UserWordId>(words_[id].last_use);
        if (!kIsSmall && id >= kFirstUserWord && words_[id].is_pinned() &&
            !is_word(words_.text(id)))
            return fail();
        push(id, kNoWriter);
        if (!has_writers || !starts_saved_message(end_ - 1)) continue;
        if (remaining.size() < sizeof(WriterId)) return fail();
        get_writer(end_ - 1) = ninekey::load<WriterId>(remaining.data());
        remaining = remaining.subspan(sizeof(WriterId));
    }
    if (!remaining.empty()) return fail();
    finish_loading();
    return true;
}

/// Sorts the words, and removes the entries that `load_word` has merged.
void UserHistory::finish_loading() {
    bool has_merged = false;
    for (const auto entry : words_.all()) {
        UserWord& word = words_[UserWords::get_id(entry)];
        if (word.use_count != kMergedEntry) continue;
        word.use_count = 0;
        has_merged = true;
    }
    words_.sort();
    if (has_merged) words_.sweep();
}

}  // namespace ninekey
