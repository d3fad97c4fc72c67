// Splits text into fields and maps them to keys, in chunks that fit the L1 cache.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "base/huge_page_vector.hpp"
#include "batch/scanner/kernels.hpp"
#include "ninekey/keypad.hpp"
#include "unicode/strings.hpp"

namespace ninekey {

/// A field and its keys. At least kBlockSize bytes are readable past `keys`.
struct KeyedText {
    std::string_view text;
    std::string_view keys;
};

/// Does not own the text. Keys and delimiters are valid until the next `scan_next_chunk`.
/// Not thread-safe.
class Scanner {
public:
    /// `key_padding` more bytes are readable past the keys. Throws TextError if `text` is longer
    /// than kMaxTextBytes.
    Scanner(std::string_view text, Separators separators, std::size_t key_padding = 0);

    /// Scans the next chunk of whole lines, or returns false at the end. Throws TextError if the
    /// chunk fails `check_text` or a line is longer than kMaxLineBytes.
    bool scan_next_chunk();

    [[nodiscard]] std::string_view get_chunk() const { return chunk_; }

    /// Whether the chunk has only printable ASCII and line terminators.
    [[nodiscard]] bool is_ascii() const { return is_ascii_; }

    /// A field's keys start at the same offset as its text, and are padded with kNoKey to its size.
    [[nodiscard]] const char* get_keys() const { return keys_.data(); }

    /// The offset that ends each field: a separator, a line feed, or the end of the text.
    [[nodiscard]] std::span<const std::uint32_t> get_delimiters() const {
        return {delimiters_.data(), field_count_};
    }

    [[nodiscard]] bool is_line_end(std::uint32_t offset) const {
        return offset == chunk_.size() || chunk_[offset] == '\n';
    }

    [[nodiscard]] KeyedText get_field(std::uint32_t begin, std::uint32_t end) const {
        KeyedText field = {{chunk_.data() + begin, end - begin}, {get_keys() + begin, end - begin}};
        while (!is_ascii_ && field.keys.ends_with(kNoKey)) field.keys.remove_suffix(1);
        return field;
    }

    /// Calls `visit(KeyedText)` for each non-blank field of the chunk, trimmed.
    template <class Visit>
    void for_each_field(Visit visit) const;

private:
    void rescan_slow_path_fields();

    std::string_view remaining_;
    std::string_view chunk_;
    Separators separators_;
    std::size_t padding_;
    HugePageVector<char> keys_;
    HugePageVector<std::uint32_t> delimiters_;
    HugePageVector<std::uint64_t> slow_path_;
    std::size_t field_count_ = 0;
    bool is_ascii_ = true;
};

[[nodiscard]] inline KeyedText trim_end(KeyedText field) {
    while (!field.keys.empty() && is_whitespace(field.text.back())) {
        field.text.remove_suffix(1);
        field.keys.remove_suffix(1);
    }
    return field;
}

[[nodiscard]] inline KeyedText trim(KeyedText field) {
    while (!field.keys.empty() && is_whitespace(field.text.front())) {
        field.text.remove_prefix(1);
        field.keys.remove_prefix(1);
    }
    return trim_end(field);
}

template <class Visit>
void Scanner::for_each_field(Visit visit) const {
    // Local copies, because the stores of `visit` could alias the members.
    const char* const text = chunk_.data();
    const char* const keys = get_keys();
    const bool is_ascii = is_ascii_;
    std::uint32_t next_begin = 0;
    for (const std::uint32_t end : get_delimiters()) {
        const std::uint32_t begin = std::exchange(next_begin, end + 1);
        KeyedText field = {{text + begin, end - begin}, {keys + begin, end - begin}};
        if (!is_ascii || begin == end || is_whitespace(field.text.front()) ||
            is_whitespace(field.text.back())) [[unlikely]] {
            field = trim(get_field(begin, end));
            if (field.text.empty()) continue;
        }
        visit(field);
    }
}

}  // namespace ninekey
