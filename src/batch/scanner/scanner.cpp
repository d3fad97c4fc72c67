#include "batch/scanner/scanner.hpp"

#include <algorithm>
#include <bit>

namespace ninekey {
namespace {

constexpr std::size_t kChunkSize = std::size_t{8} << 10;

/// Returns whole lines of about kChunkSize bytes in total, or more if one line is longer.
std::string_view get_first_chunk(std::string_view text) {
    if (text.size() <= kChunkSize) return text;
    const std::string_view window = text.substr(0, kMaxLineBytes + 2);  // includes CRLF
    std::size_t newline = window.find('\n', kChunkSize);
    if (newline == std::string_view::npos) newline = window.rfind('\n');
    if (newline != std::string_view::npos) return text.substr(0, newline + 1);
    if (text.size() > kMaxLineBytes) throw TextError(text.data(), "the line is longer than 1 MiB");
    return text;
}

}  // namespace

Scanner::Scanner(std::string_view text, Separators separators, std::size_t key_padding)
    : remaining_(text), separators_(separators), padding_(2 * kBlockSize + key_padding) {
    check_size(text);
}

bool Scanner::scan_next_chunk() {
    if (remaining_.empty()) return false;
    chunk_ = get_first_chunk(remaining_);
    remaining_.remove_prefix(chunk_.size());
    if (keys_.size() < chunk_.size() + padding_) {
        const std::size_t capacity = chunk_.size() + chunk_.size() / 8 + kBlockSize;
        keys_.assign(capacity + padding_, kNoKey);
        delimiters_ = HugePageVector<std::uint32_t>(capacity + kBlockSize);
        slow_path_ = HugePageVector<std::uint64_t>(count_blocks(capacity) + 1);
    }
    const ScanResult result =
        get_kernels().scan(chunk_, separators_, {keys_.data(), delimiters_.data()});
    field_count_ = result.delimiter_count;
    if (chunk_.back() != '\n')
        delimiters_[field_count_++] = static_cast<std::uint32_t>(chunk_.size());
    is_ascii_ = result.is_printable || !get_kernels().find_slow_path(chunk_, slow_path_.data());
    if (!is_ascii_) rescan_slow_path_fields();
    return true;
}

void Scanner::rescan_slow_path_fields() {
    std::size_t field = 0;
    std::size_t field_end = 0;
    for (std::size_t block = 0; block < count_blocks(chunk_.size()); ++block) {
        for (std::uint64_t bits = slow_path_[block]; bits != 0; bits &= bits - 1) {
            const std::size_t offset =
                block * kBlockSize + static_cast<unsigned>(std::countr_zero(bits));
            if (offset < field_end) continue;
            while (delimiters_[field] < offset) ++field;
            const std::size_t begin = field == 0 ? 0 : delimiters_[field - 1] + 1;
            field_end = delimiters_[field];
            // Includes the delimiter, which determines whether a final CR is part of CRLF.
            check_text(chunk_.substr(begin, field_end - begin + 1));
            char* end = write_keys(chunk_.substr(begin, field_end - begin), &keys_[begin]);
            std::fill(end, &keys_[field_end], kNoKey);
        }
    }
}

}  // namespace ninekey
