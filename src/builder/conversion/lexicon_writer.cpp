#include "builder/conversion/lexicon_writer.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>

#include "core/conversion/pinyin.hpp"
#include "core/conversion/utf16.hpp"
#include "core/model/printable_text.hpp"
#include "core/text/hangul.hpp"
#include "formatting/format_text.hpp"

namespace ninekey {
namespace {

using Syllable = ConversionModel::Syllable;
namespace pinyin = conversion::pinyin;

/// The most probable words for each string of initial keys have a second path in the trie, so that
/// the decoder finds them without a search.
constexpr std::size_t kMaxWordsPerInitials = 16;
constexpr std::size_t kMaxInitialCount = 7;

struct Record {
    std::u16string labels;
    std::u16string text;
    std::u16string reading;
    ConversionModel::Entry entry;
    bool is_initials = false;
};

std::u16string to_utf16(std::string_view text) {
    std::u16string units(text.size(), 0);
    units.resize(conversion::to_utf16(text, units).size());
    return units;
}

/// Returns no syllables if one of them is malformed.
std::vector<std::string_view> split_syllables(std::string_view reading) {
    std::vector<std::string_view> syllables;
    for (const auto part : std::views::split(reading, '\'')) {
        const std::string_view letters = syllables.emplace_back(part);
        if (letters.empty() || letters.size() > Syllable::kMaxLength ||
            letters.find_first_not_of("abcdefghijklmnopqrstuvwxyz") != std::string_view::npos)
            return {};
    }
    return syllables;
}

class LexiconBuilder {
public:
    LexiconBuilder(const ConversionSource& source, const Ngrams& character_ngrams)
        : source_(source), character_ngrams_(character_ngrams) {
        for (const Ngram& ngram : source.word_ngrams) {
            if (ngram.order == 1) unigram_costs_.push_back(0);
        }
        for (const Ngram& ngram : source.word_ngrams) {
            if (ngram.order == 1) unigram_costs_[ngram.tokens[0]] = ngram.cost;
        }
    }

    ConversionLexicon build() && {
        if (source_.method == InputMethod::kPinyin) collect_syllables();
        for (const ConversionSource::Entry& entry : source_.entries) add_record(entry);
        if (records_.empty())
            throw std::runtime_error("there are no words that the keypad can type");
        if (source_.method == InputMethod::kPinyin) add_initials();
        std::ranges::stable_sort(records_, {}, [](const Record& record) {
            return std::tie(record.labels, record.entry.estimate, record.entry.cost);
        });
        const std::vector<std::uint32_t> entry_indexes = build_trie();
        index_texts(entry_indexes);
        number_tokens(entry_indexes);
        return std::move(lexicon_);
    }

private:
    void collect_syllables() {
        for (const ConversionSource::Entry& entry : source_.entries) {
            for (const std::string_view letters : split_syllables(entry.reading)) symbols_[letters];
        }
        constexpr std::size_t kMaxCount =
            ConversionModel::kMaxSyllableCount - ConversionModel::kLetterCount;
        if (symbols_.size() > kMaxCount)
            throw std::runtime_error(
                format_text("there are {} syllables; the limit is {}", symbols_.size(), kMaxCount));
        std::vector<Syllable>& syllables = lexicon_.syllables;
        for (const std::string_view letters : std::views::keys(symbols_)) {
            syllables.push_back({pinyin::encode_keys(to_utf16(letters)), 0, {}});
            std::ranges::copy(letters, syllables.back().letters.begin());
        }
        std::ranges::stable_sort(syllables, {}, &Syllable::keys);
        for (std::size_t index = 0; index < syllables.size(); ++index) {
            const bool has_same_keys =
                index > 0 && syllables[index - 1].keys == syllables[index].keys;
            const auto symbol = static_cast<char16_t>(index);
            syllables[index].label = has_same_keys ? syllables[index - 1].label : symbol;
            symbols_.at(syllables[index].get_letters()) = symbol;
        }
        for (char16_t letter = 'a'; letter <= 'z'; ++letter) {
            const bool has_same_key = pinyin::get_key(letter - 1) == pinyin::get_key(letter);
            syllables.push_back(
                {UINT32_MAX,
                 has_same_key ? syllables.back().label : static_cast<char16_t>(syllables.size()),
                 {static_cast<char>(letter)}});
        }
    }

    /// Returns an empty string if the reading cannot be typed.
    [[nodiscard]] std::u16string encode_reading(std::string_view reading) const {
        std::u16string symbols;
        if (source_.method == InputMethod::kPinyin) {
            for (const std::string_view letters : split_syllables(reading))
                symbols += symbols_.at(letters);
            return symbols;
        }
        for (const char16_t character : to_utf16(reading)) {
            if (source_.method == InputMethod::kHangul && hangul::is_hangul(character)) {
                hangul::for_each_unit(character, [&](char16_t unit) { symbols += unit; });
            } else if (source_.method == InputMethod::kKana &&
                       (conversion::is_hiragana(character) || character == u'ー')) {
                symbols += character;
            } else {
                return {};
            }
        }
        return symbols;
    }

    [[nodiscard]] std::uint8_t estimate_cost(const Record& record) const {
        Cost character_cost = 0;
        Ngrams::State state;
        for (const char16_t unit : record.text) {
            const auto found = source_.character_tokens.find(unit);
            const Token token = found != source_.character_tokens.end()
                                    ? found->second
                                    : ConversionSource::kUnknown;
            character_cost += conversion::apply_weight(source_.weights.character_weight,
                                                       character_ngrams_.cost(state, token));
            state = character_ngrams_.advance(state, token);
        }
        const Cost word_cost = (unigram_costs_[record.entry.token] + record.entry.cost) * kCostStep;
        const Cost cost =
            conversion::apply_weight(source_.weights.word_weight, word_cost) + character_cost;
        return static_cast<std::uint8_t>(
            std::clamp(cost / ConversionModel::kEstimateStep, 0, ConversionModel::kNoEstimate - 1));
    }

    void add_record(const ConversionSource::Entry& entry) {
        const ConversionSource::Word& word = source_.words[entry.word];
        const bool is_own_reading = source_.method == InputMethod::kHangul && entry.reading.empty();
        Record record = {{},
                         to_utf16(word.text),
                         encode_reading(is_own_reading ? word.text : entry.reading),
                         {}};
        const auto is_valid_length = [](const std::u16string& string) {
            return !string.empty() && string.size() <= ConversionModel::kMaxReadingLength;
        };
        if (!is_valid_length(record.text) || !is_valid_length(record.reading) ||
            !is_printable_text(word.text))
            return;
        for (const char16_t symbol : record.reading)
            record.labels += lexicon_.syllables.empty() ? symbol : lexicon_.syllables[symbol].label;
        const unsigned flags =
            (word.is_offensive ? unsigned{ConversionModel::Entry::kOffensive} : 0) |
            (word.is_dependent ? unsigned{ConversionModel::Entry::kDependent} : 0);
        record.entry = {.offset = 0,
                        .token = word.token & 0xFFFFFFU,
                        .flags = flags & 0xFFU,
                        .left_class = word.left_class,
                        .right_class = word.right_class,
                        .text_length = static_cast<std::uint8_t>(record.text.size()),
                        .reading_length = static_cast<std::uint8_t>(record.reading.size()),
                        .cost = entry.cost,
                        .estimate = 0};
        record.entry.estimate = estimate_cost(record);
        records_.push_back(std::move(record));
    }

    void add_initials() {
        std::ranges::stable_sort(records_, {},
                                 [](const Record& record) { return record.entry.estimate; });
        const std::span letters = std::span(lexicon_.syllables).last(ConversionModel::kLetterCount);
        std::map<std::u16string, std::size_t> word_counts;
        for (std::size_t index = 0, end = records_.size(); index < end; ++index) {
            Record record = records_[index];
            if (record.reading.size() < 2 || record.reading.size() > kMaxInitialCount ||
                (record.entry.flags & ConversionModel::Entry::kOffensive) != 0)
                continue;
            for (char16_t& label : record.labels)
                label =
                    letters[static_cast<std::size_t>(lexicon_.syllables[label].letters[0] - 'a')]
                        .label;
            record.is_initials = true;
            if (++word_counts[record.labels] <= kMaxWordsPerInitials)
                records_.push_back(std::move(record));
        }
    }

    /// Returns the index of the entry for each record.
    std::vector<std::uint32_t> build_trie() {
        struct Subtree {
            std::size_t begin;
            std::size_t end;
            std::size_t depth;
        };
        std::vector<std::uint32_t> entry_indexes(records_.size());
        std::vector<Subtree> queue = {{0, records_.size(), 0}};
        for (std::size_t node_index = 0; node_index < queue.size(); ++node_index) {
            auto [index, end, depth] = queue[node_index];
            ConversionModel::Node node = {static_cast<std::uint32_t>(queue.size()),
                                          static_cast<std::uint32_t>(lexicon_.entries.size()),
                                          depth == 0 ? u'\0' : records_[index].labels[depth - 1],
                                          ConversionModel::kNoEstimate,
                                          ConversionModel::kNoEstimate};
            for (; index < end && records_[index].labels.size() == depth; ++index) {
                Record& record = records_[index];
                node.entry_estimate = std::min(node.entry_estimate, record.entry.estimate);
                record.entry.offset = static_cast<std::uint32_t>(lexicon_.strings.size());
                lexicon_.strings += record.text + record.reading;
                entry_indexes[index] = static_cast<std::uint32_t>(lexicon_.entries.size());
                lexicon_.entries.push_back(record.entry);
            }
            for (const std::size_t first = index; index < end; ++index) {
                if (index == first ||
                    records_[index].labels[depth] != records_[index - 1].labels[depth])
                    queue.push_back({index, index, depth + 1});
                ++queue.back().end;
                node.descendant_estimate =
                    std::min(node.descendant_estimate, records_[index].entry.estimate);
            }
            lexicon_.nodes.push_back(node);
        }
        lexicon_.nodes.push_back({static_cast<std::uint32_t>(queue.size()),
                                  static_cast<std::uint32_t>(lexicon_.entries.size()), 0, 0, 0});
        return entry_indexes;
    }

    void index_texts(const std::vector<std::uint32_t>& entry_indexes) {
        std::vector<std::uint32_t>& order = lexicon_.entries_by_text;
        for (std::uint32_t index = 0; index < records_.size(); ++index) {
            if (!records_[index].is_initials) order.push_back(index);
        }
        std::ranges::stable_sort(order, {}, [&](std::uint32_t index) {
            const Record& record = records_[index];
            return std::tie(record.text, record.entry.estimate, record.entry.cost);
        });
        for (std::uint32_t& index : order) index = entry_indexes[index];
    }

    void number_tokens(const std::vector<std::uint32_t>& entry_indexes) {
        constexpr Token kFirstToken = ConversionSource::kFirstToken;
        std::vector<std::size_t> best_records(unigram_costs_.size(), SIZE_MAX);
        for (std::size_t index = 0; index < records_.size(); ++index) {
            if (records_[index].is_initials) continue;
            std::size_t& best = best_records[records_[index].entry.token];
            if (best == SIZE_MAX || records_[index].entry.cost < records_[best].entry.cost)
                best = index;
        }
        std::vector<Token> order(best_records.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(std::span(order).subspan(kFirstToken), {},
                                 [&](Token token) { return best_records[token]; });
        lexicon_.tokens.resize(order.size());
        for (Token token = 0; token < order.size(); ++token) {
            lexicon_.tokens[order[token]] = token;
            if (token >= kFirstToken && best_records[order[token]] != SIZE_MAX)
                lexicon_.entries_by_token.push_back(entry_indexes[best_records[order[token]]]);
        }
        for (ConversionModel::Entry& entry : lexicon_.entries)
            entry.token = lexicon_.tokens[entry.token] & 0xFFFFFFU;
    }

    const ConversionSource& source_;
    const Ngrams& character_ngrams_;
    std::vector<std::uint8_t> unigram_costs_;
    std::map<std::string_view, char16_t> symbols_;
    std::vector<Record> records_;
    ConversionLexicon lexicon_;
};

}  // namespace

ConversionLexicon build_conversion_lexicon(const ConversionSource& source,
                                           const Ngrams& character_ngrams) {
    return LexiconBuilder(source, character_ngrams).build();
}

}  // namespace ninekey
