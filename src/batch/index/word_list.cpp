#include "batch/index/word_list.hpp"

#include <algorithm>

#include "batch/scanner/section_reader.hpp"

namespace ninekey {
namespace {

/// Bounds the memory. Further words are encoded when they are matched, as those of a file are.
constexpr std::size_t kMaxEncodedWordCount = (std::size_t{8} << 20) / sizeof(EncodedWord);

}  // namespace

void PrefixEncoder::update(std::string_view input) {
    if (is_stopped_) return;
    const std::string_view new_lines =
        get_complete_lines(input.substr(std::exchange(received_size_, input.size())));
    if (new_lines.empty()) return;
    input = {input.data(), new_lines.data() + new_lines.size()};
    try {
        if (!list_offset_) {
            SectionReader reader(input);
            max_word_count_ = std::min(reader.read_count("words").value, kMaxEncodedWordCount);
            list_offset_ = input.size() - reader.get_remaining().size();
            prefix_.words.reserve(max_word_count_);
        }
        encode_lines(input.substr(*list_offset_ + prefix_.byte_count));
        is_stopped_ = prefix_.words.size() == max_word_count_;
    } catch (const TextError&) {
        is_stopped_ = true;
    }
}

void PrefixEncoder::encode_lines(std::string_view lines) {
    const std::size_t remaining_count = max_word_count_ - prefix_.words.size();
    if (lines.size() / 2 >= remaining_count)  // A non-blank line has at least two bytes.
        lines = lines.substr(0, get_kernels().skip_lines(lines, remaining_count).byte_count);
    for (Scanner scanner(lines, syntax_.separators); scanner.scan_next_chunk();) {
        const std::size_t previous_count = prefix_.words.size();
        prefix_.words.resize(
            std::min(previous_count + scanner.get_delimiters().size(), max_word_count_));
        try {
            const EncodedWord* end =
                syntax_.encode_chunk(scanner, static_cast<std::uint32_t>(prefix_.byte_count),
                                     prefix_.words.data() + previous_count);
            prefix_.words.resize(static_cast<std::size_t>(end - prefix_.words.data()));
        } catch (const TextError&) {
            prefix_.words.resize(previous_count);
            throw;
        }
        prefix_.byte_count += scanner.get_chunk().size();
        prefix_.is_ascii = prefix_.is_ascii && scanner.is_ascii();
    }
}

}  // namespace ninekey
