#include "ninekey/classic_typing.hpp"

#include <utility>

#include "batch/index/key_code.hpp"
#include "batch/sms/dictionary_syntax.hpp"
#include "batch/sms/frequency_list.hpp"
#include "batch/sms/key_line.hpp"
#include "ninekey/keypad.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

bool is_punctuation(std::string_view keys) {
    return !keys.empty() && keys.front() == '1';
}

bool is_key(char key) {
    return is_letter_key(key) || key == '1' || key == ' ' || key == '*';
}

}  // namespace

struct ClassicTyping::Dictionary {
    Dictionary(std::string_view text, SequenceIndex index, std::size_t thread_count,
               EncodedPrefix prefix = {})
        : sequences(std::move(index)), words(text, prefix, sequences, {}, thread_count) {}

    std::span<FrequencyList::Word> find_candidates(std::string_view keys) {
        padded_keys.assign(keys).append(kMaxExactKeyCount, kNoKey);
        const std::uint32_t sequence =
            sequences.find(encode_keys({padded_keys.data(), keys.size()}), keys);
        if (sequence == SequenceIndex::kAbsent) return {};
        return words.get_candidates(sequence);
    }

    SequenceIndex sequences;
    FrequencyList words;
    std::string padded_keys;
};

ClassicTyping::ClassicTyping(std::string_view dictionary)
    : dictionary_(std::make_unique<Dictionary>(dictionary, index_dictionary(dictionary), 1)) {}

ClassicTyping::ClassicTyping(std::string_view dictionary, std::string_view presses,
                             std::size_t thread_count) {
    check_size(presses);
    // `press` ignores an invalid key, at which a KeyLine would stop.
    std::string valid_presses(presses);
    std::erase_if(valid_presses, [](char key) { return !is_key(key); });
    const std::size_t word_count = get_kernels().skip_lines(dictionary, SIZE_MAX).line_count;
    dictionary_ = std::make_unique<Dictionary>(
        dictionary, KeyLine(valid_presses, word_count).release_sequences(), thread_count);
}

ClassicTyping::ClassicTyping(ClassicTyping&& other) noexcept = default;
ClassicTyping& ClassicTyping::operator=(ClassicTyping&& other) noexcept = default;
ClassicTyping::~ClassicTyping() = default;

ClassicTyping::Outcome ClassicTyping::press(char key, std::string& message) {
    if (key == '*') {
        ++star_count_;
        return Outcome::kDone;
    }
    if (!is_key(key)) return Outcome::kNoSuchKey;
    if ((!is_letter_key(key) || is_punctuation(pending())) && !accept(message))
        return Outcome::kNoSuchWord;
    star_count_ = 0;
    if (key == ' ') {
        message.push_back(key);
    } else {
        keys_.push_back(key);
    }
    return Outcome::kDone;
}

std::size_t ClassicTyping::offered_count() {
    if (pending().empty()) return 0;
    return is_punctuation(pending()) ? kPunctuation.size()
                                     : dictionary_->find_candidates(pending()).size();
}

std::string_view ClassicTyping::offered(std::size_t index) {
    return is_punctuation(pending())
               ? kPunctuation.substr(index, 1)
               : dictionary_->words.get_spelling(dictionary_->find_candidates(pending())[index]);
}

std::optional<std::string_view> ClassicTyping::shown() {
    if (pending().empty()) return "";
    const std::size_t count = offered_count();
    if (count == 0) return std::nullopt;
    return offered(star_count_ % count);
}

void ClassicTyping::count_use(std::string_view word) {
    const auto candidates = dictionary_->find_candidates(keys_of(word));
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        if (dictionary_->words.get_spelling(candidates[index]) == word)
            return FrequencyList::promote(candidates, index);
    }
}

bool ClassicTyping::accept(std::string& message) {
    if (is_punctuation(pending())) {
        message += kPunctuation[star_count_ % kPunctuation.size()];
    } else if (!pending().empty()) {
        const auto candidates = dictionary_->find_candidates(pending());
        if (candidates.empty()) return false;
        const std::size_t index = star_count_ % candidates.size();
        message += dictionary_->words.get_spelling(candidates[index]);
        FrequencyList::promote(candidates, index);
    }
    keys_.clear();
    return true;
}

}  // namespace ninekey
