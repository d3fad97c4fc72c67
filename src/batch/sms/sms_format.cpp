#include <algorithm>
#include <array>
#include <cstring>
#include <optional>

#include "base/bytes.hpp"
#include "base/parallel.hpp"
#include "batch/formats.hpp"
#include "batch/scanner/section_reader.hpp"
#include "batch/sms/dictionary_syntax.hpp"
#include "batch/sms/frequency_list.hpp"
#include "batch/sms/key_line.hpp"
#include "unicode/lines.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

std::string_view read_keys(SectionReader& reader, std::string_view dictionary) {
    if (!trim(reader.get_remaining()).empty()) return reader.read_line("the keys");
    // Keys such as `228 2` would parse as a word and its frequency.
    const std::string_view words = trim_end(dictionary);
    const std::string_view last_line = words.substr(words.rfind('\n') + 1);
    if (!last_line.empty() &&
        last_line.find_first_not_of("0123456789*# ") == std::string_view::npos) {
        throw TextError(last_line.data(),
                        "these are keys, not a word; is the number of words right?");
    }
    // Spaces are key presses, so the keys are the first line that is not empty.
    const std::string_view remaining = reader.get_remaining();
    return get_first_line(
        remaining.substr(std::min(remaining.find_first_not_of("\r\n"), remaining.size())));
}

/// Types as ClassicTyping does, but a selection at a time instead of a key at a time.
class Message {
public:
    /// Throws TextError if `dictionary` is malformed.
    Message(std::string_view dictionary, EncodedPrefix& prefix, std::size_t word_count,
            std::string_view presses)
        : dictionary_(dictionary),
          keys_(presses, std::min(word_count, estimate_max_word_count(dictionary))),
          words_(dictionary, prefix, keys_.get_sequences(), keys_.get_depths(),
                 get_thread_count()) {}

    [[nodiscard]] std::size_t get_word_count() const { return words_.get_word_count(); }

    /// Throws TextError for the first invalid press, before writing anything.
    void write(Output& output) {
        for (std::uint32_t sequence = 0; sequence < keys_.get_sequences().size(); ++sequence) {
            if (words_.get_candidates(sequence).empty())
                throw TextError(keys_.find_first_use(sequence),
                                "no word in the dictionary matches the keys that start here");
        }
        if (!keys_.get_unparsed().empty())
            throw TextError(keys_.get_unparsed().data(),
                            "invalid key; expected 1 to 9, * or space");
        keys_.for_each_batch([&](std::span<const Selection> selections) {
            write_batch(selections, select_words(selections), output);
        });
        output.write("\n");
    }

private:
    static constexpr std::size_t kCopySize = 32;

    /// The position in the dictionary of the word of each selection that has one.
    using WordOffsets = std::array<std::uint32_t, KeyLine::kMaxBatchSize>;

    static std::size_t estimate_max_word_count(std::string_view dictionary) {
        return dictionary.size() / std::string_view("a 1\n").size() + 1;
    }

    /// Each loop prefetches what the next one reads, so that the cache misses of a batch overlap.
    WordOffsets select_words(std::span<const Selection> selections) {
        for (const Selection& selection : selections) {
            if (selection.is_word()) prefetch(words_.get_candidates(selection.sequence).data(), 0);
        }
        WordOffsets offsets;
        for (std::size_t index = 0; index < selections.size(); ++index) {
            const Selection& selection = selections[index];
            if (!selection.is_word()) continue;
            const auto candidates = words_.get_candidates(selection.sequence);
            const std::size_t rank = selection.star_count < candidates.size()
                                         ? selection.star_count
                                         : selection.star_count % candidates.size();
            offsets[index] = candidates[rank].offset;
            prefetch(dictionary_.data(), offsets[index]);
            FrequencyList::promote(candidates, rank);
        }
        return offsets;
    }

    void write_batch(std::span<const Selection> selections, const WordOffsets& offsets,
                     Output& output) const {
        const std::string_view dictionary = dictionary_;
        std::array<char, (kCopySize + 1) * KeyLine::kMaxBatchSize> buffer;
        char* end = buffer.data();
        for (std::size_t index = 0; index < selections.size(); ++index) {
            const Selection selection = selections[index];
            if (selection.is_word()) {
                const std::string_view word =
                    get_word(dictionary, offsets[index],
                             keys_.get_sequences().get_key_count(selection.sequence));
                if (word.size() <= kCopySize && offsets[index] + kCopySize <= dictionary.size()) {
                    std::memcpy(end, word.data(), kCopySize);  // A fixed size needs no branch.
                    end += word.size();
                } else {
                    output.write({buffer.data(), std::exchange(end, buffer.data())});
                    output.write(word);
                }
            } else if (selection.sequence == Selection::kPunctuationMark) {
                *end++ = kPunctuation[selection.star_count % kPunctuation.size()];
            }
            *end = ' ';
            end += selection.has_space ? 1 : 0;
        }
        output.write({buffer.data(), end});
    }

    std::string_view dictionary_;
    KeyLine keys_;
    FrequencyList words_;
};

Message read_message(std::string_view dictionary, EncodedPrefix& prefix, std::size_t word_count,
                     SectionReader& reader) {
    const std::string_view keys = read_keys(reader, dictionary);
    reader.expect_end("the keys");
    return {dictionary, prefix, word_count, keys};
}

/// The keys are nearly always the last non-blank line, and assuming so saves a pass over the words.
/// Returns `nullopt` if they are not, or if the input is malformed.
std::optional<Message> try_read_from_end(SectionReader reader, EncodedPrefix& prefix,
                                         std::size_t word_count) {
    try {
        Message message = read_message(reader.read_until_last_line(), prefix, word_count, reader);
        if (message.get_word_count() == word_count) return message;
    } catch (const TextError&) {
        // The forward parse reports the actual cause.
    }
    return std::nullopt;
}

void answer_sms(std::string_view input, EncodedPrefix& prefix, Output& output) {
    SectionReader reader(input);
    const SectionCount count = reader.read_count("words");
    std::optional<Message> message = try_read_from_end(reader, prefix, count.value);
    if (!message) message = read_message(reader.read_lines(count), prefix, count.value, reader);
    output.omit_bidi_formatting();
    message->write(output);
}

}  // namespace

constexpr LineFormat kSmsFormat = {&kDictionarySyntax, answer_sms};

}  // namespace ninekey
