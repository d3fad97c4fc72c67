// Combines IPADIC's words with the statistics of the training text.
#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "builder/conversion/conversion_source.hpp"
#include "builder/conversion/ipadic.hpp"
#include "builder/conversion/unihan.hpp"

namespace ninekey {

/// Most of IPADIC's words do not occur in the training text. Their probabilities come from their
/// class, their cost in IPADIC, and the counts of their other inflections.
///
/// Call the functions once each, in their order here. The text of every word must outlive it.
/// Those that parse text throw TextError if it is malformed. Not thread-safe.
class JapaneseSourceBuilder {
public:
    explicit JapaneseSourceBuilder(std::span<const IpadicEntry> dictionary);

    /// Each line is `TEXT CLASS COUNT`. A word in katakana is added if IPADIC lacks it.
    void add_word_counts(std::string_view text);

    /// Each line is `PREVIOUS_CLASS NEXT_CLASS COUNT`, where class 0 is a clause boundary.
    void add_class_counts(std::string_view text);

    /// `text` is in the format of data/ja/words.txt.
    void add_supplement(std::string_view text);

    /// Makes each kanji a rare word.
    void add_kanji(std::span<const CharacterReading> readings);

    /// The tokens of the model are `TEXT/CLASS` for a frequent word and `/CLASS` for the others.
    void add_word_model(std::string_view text);

    /// Returns a source without a character model or credits.
    [[nodiscard]] ConversionSource finish();

private:
    struct Word {
        std::string_view text;
        std::uint16_t word_class;
        double count = 0;
    };
    struct Entry {
        std::uint32_t word;
        std::string reading;
        std::string_view lemma;
        double prior = 0;           // proportional to its probability in its class
        double expected_count = 0;  // in text of the size of the training text
    };
    using WordKey = std::pair<std::string_view, std::uint16_t>;
    struct WordKeyHash {
        std::size_t operator()(const WordKey& key) const {
            return std::hash<std::string_view>()(key.first) + key.second;
        }
    };

    Entry& add_entry(std::string_view text, std::uint16_t word_class, std::string reading);
    void estimate_counts();

    std::vector<Word> words_;
    std::vector<Entry> entries_;
    std::unordered_map<WordKey, std::uint32_t, WordKeyHash> word_indexes_;
    std::vector<bool> is_dependent_class_;
    ConversionSource source_;
};

}  // namespace ninekey
