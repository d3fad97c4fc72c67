#include "builder/conversion/japanese_source.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "builder/conversion/character_model.hpp"
#include "builder/number_field.hpp"
#include "formatting/format_text.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

constexpr std::uint16_t kClassCount = IpadicEntry::kClassCount;

/// A difference in IPADIC's cost that divides a word's probability by e.
constexpr double kCostScale = 1200;
/// The cost of a word that occurs in the training text but not in IPADIC.
constexpr double kUnlistedCost = 7000;
/// The pseudo-count of a class's prior, for each distinct word of it in the training text.
constexpr double kPriorCountPerWord = 3;
/// The share of an inflected word's prior that follows the count of its lemma, and that count's
/// exponent.
constexpr double kLemmaShare = 0.5;
constexpr double kLemmaExponent = 0.7;
/// MeCab always reports a word's least costly reading, so the others get at least this share.
constexpr double kMinReadingShare = 1.0 / 32;
/// The pseudo-count of a class's independent successors, for each distinct successor.
constexpr double kPriorCountPerSuccessor = 2;
constexpr double kMinClassCount = 0.1;
constexpr double kKanjiCount = 0.002;

/// The margin is wide because a particle or an ending is improbable without its context.
constexpr ConversionWeights kWeights = {.word_weight = 154,
                                        .character_weight = 102,
                                        .class_weight = 102,
                                        .adaptation_weight = 100,
                                        .literal_penalty = 18 * kBit,
                                        .literal_unit_penalty = 5 * kBit / 2,
                                        .beam_margin = 23 * kBit};

/// Returns an empty string unless `kana` is hiragana, katakana and 'ー'.
std::string convert_to_hiragana(std::string_view kana) {
    std::string hiragana(kana.size(), '\0');
    for (char* output = hiragana.data(); !kana.empty();) {
        char32_t character = utf8::consume(kana);
        if (character >= U'ァ' && character <= U'ヴ') character -= U'ァ' - U'ぁ';
        if ((character < U'ぁ' || character > U'ゔ') && character != U'ー') return {};
        output = utf8::encode(static_cast<char16_t>(character), output);
    }
    return hiragana;
}

std::uint16_t consume_class(std::string_view& line) {
    return parse_number<std::uint16_t>(consume_field(line), "class", 0, kClassCount - 1);
}

/// Files have counts in tenths, since the texts are weighted.
double consume_count(std::string_view& line) {
    return parse_number<std::uint32_t>(consume_field(line), "count") / 10.0;
}

}  // namespace

JapaneseSourceBuilder::JapaneseSourceBuilder(std::span<const IpadicEntry> dictionary)
    : is_dependent_class_(kClassCount) {
    word_indexes_.reserve(dictionary.size());
    for (const IpadicEntry& row : dictionary) {
        std::string reading = convert_to_hiragana(row.reading);
        if (reading.empty()) continue;
        Entry& entry = add_entry(row.text, row.word_class, std::move(reading));
        entry.lemma = row.lemma;
        entry.prior = std::exp(-row.cost / kCostScale);
        is_dependent_class_[row.word_class] = row.is_dependent;
    }
}

JapaneseSourceBuilder::Entry& JapaneseSourceBuilder::add_entry(std::string_view text,
                                                               std::uint16_t word_class,
                                                               std::string reading) {
    const auto [found, is_new] =
        word_indexes_.try_emplace({text, word_class}, static_cast<std::uint32_t>(words_.size()));
    if (is_new) words_.push_back({text, word_class});
    return entries_.emplace_back(found->second, std::move(reading));
}

void JapaneseSourceBuilder::add_word_counts(std::string_view text) {
    check_text(text);
    for_each_line(text, [&](std::string_view line) {
        const std::string_view word = consume_field(line);
        const WordKey key = {word, consume_class(line)};
        const double count = consume_count(line);
        if (!word_indexes_.contains(key)) {
            std::string reading = convert_to_hiragana(word);
            if (reading.empty()) return;
            add_entry(word, key.second, std::move(reading)).prior =
                std::exp(-kUnlistedCost / kCostScale);
        }
        words_[word_indexes_[key]].count += count;
    });
    estimate_counts();
}

/// Interpolates each class's counts with its prior, by Witten-Bell smoothing.
void JapaneseSourceBuilder::estimate_counts() {
    struct ClassTotals {
        double count = 0;
        double prior_count = kPriorCountPerWord;
        double prior = 0;
        double lemma_prior = 0;
    };
    std::vector<ClassTotals> totals(kClassCount);
    std::vector<double> word_priors(words_.size());
    for (const Word& word : words_) {
        totals[word.word_class].count += word.count;
        totals[word.word_class].prior_count += kPriorCountPerWord * std::min(word.count, 1.0);
    }
    for (const Entry& entry : entries_) word_priors[entry.word] += entry.prior;

    std::unordered_map<std::string_view, double> lemma_counts;
    for (Entry& entry : entries_) {
        entry.expected_count = words_[entry.word].count *
                               std::max(entry.prior / word_priors[entry.word], kMinReadingShare);
        if (!entry.lemma.empty()) lemma_counts[entry.lemma] += entry.expected_count;
    }
    const auto compute_lemma_prior = [&](const Entry& entry) {
        const double count =
            entry.lemma.empty() ? 0 : lemma_counts[entry.lemma] - entry.expected_count;
        return count > 0 ? std::pow(count, kLemmaExponent) : 0;
    };
    for (const Entry& entry : entries_) {
        ClassTotals& total = totals[words_[entry.word].word_class];
        total.prior += entry.prior;
        total.lemma_prior += compute_lemma_prior(entry);
    }
    for (Entry& entry : entries_) {
        const ClassTotals& total = totals[words_[entry.word].word_class];
        double prior = entry.prior / total.prior;
        if (total.lemma_prior > 0)
            prior = std::lerp(prior, compute_lemma_prior(entry) / total.lemma_prior, kLemmaShare);
        entry.expected_count = (entry.expected_count + total.prior_count * prior) *
                               (total.count + kMinClassCount) / (total.count + total.prior_count);
    }
}

void JapaneseSourceBuilder::add_class_counts(std::string_view text) {
    check_text(text);
    std::vector<std::vector<double>> pair_counts(kClassCount, std::vector<double>(kClassCount));
    std::vector<double> counts(kClassCount, kMinClassCount);
    for_each_line(text, [&](std::string_view line) {
        const std::uint16_t previous = consume_class(line);
        const std::uint16_t next = consume_class(line);
        const double count = consume_count(line);
        pair_counts[previous][next] += count;
        counts[next] += count;
    });
    const double total_count = std::reduce(counts.begin(), counts.end());
    source_.class_count = kClassCount;
    for (const std::vector<double>& row : pair_counts) {
        const auto successor_count = static_cast<double>(kClassCount - std::ranges::count(row, 0));
        const double prior_count = kPriorCountPerSuccessor * (successor_count + 1);
        const double row_count = std::reduce(row.begin(), row.end());
        for (std::size_t next = 0; next < kClassCount; ++next) {
            // P(next | previous) / P(next)
            const double ratio =
                (row[next] * total_count / counts[next] + prior_count) / (row_count + prior_count);
            source_.connection_costs.push_back(static_cast<std::int8_t>(
                std::clamp(std::round(-std::log2(ratio) * kBit / kCostStep), -127.0, 127.0)));
        }
    }
}

void JapaneseSourceBuilder::add_supplement(std::string_view text) {
    check_text(text);
    for_each_line(text, [&](std::string_view line) {
        if (line.starts_with('#')) return;
        const std::uint16_t word_class = consume_class(line);
        const auto count = parse_number<std::uint32_t>(consume_field(line), "count", 1);
        while (!line.empty()) {
            const std::string_view field = consume_field(line);
            // Without a slash, both are the whole field.
            const std::string_view word = field.substr(0, field.find('/'));
            std::string reading = convert_to_hiragana(field.substr(field.find('/') + 1));
            if (word.empty() || reading.empty())
                throw TextError(field.data(), format_text("'{}' is not TEXT/KANA or KANA", field));
            add_entry(word, word_class, std::move(reading)).expected_count = count;
        }
    });
}

void JapaneseSourceBuilder::add_kanji(std::span<const CharacterReading> readings) {
    for (const auto& [character, reading] : readings)
        add_entry(character, IpadicEntry::kCommonNounClass, reading).expected_count = kKanjiCount;
}

void JapaneseSourceBuilder::add_word_model(std::string_view text) {
    const std::vector<Model::Word> names = read_word_model(text, source_);
    std::unordered_map<std::string_view, Token> tokens;
    for (Token token = ConversionSource::kFirstToken; const Model::Word& name : names)
        tokens.emplace(name.text, token++);
    for (const Word& word : words_) {
        const std::string name = format_text("{}/{}", word.text, word.word_class);
        auto found = tokens.find(name);
        if (found == tokens.end()) found = tokens.find(name.substr(word.text.size()));
        source_.words.push_back(
            {.text = std::string(word.text),
             .token = found != tokens.end() ? found->second : ConversionSource::kUnknown,
             .left_class = word.word_class,
             .right_class = word.word_class,
             .is_dependent = is_dependent_class_[word.word_class]});
    }
}

ConversionSource JapaneseSourceBuilder::finish() {
    std::unordered_map<Token, double> token_counts;
    for (std::size_t index = 0; index < words_.size(); ++index)
        token_counts[source_.words[index].token] += words_[index].count;
    std::ranges::sort(entries_, {},
                      [](const Entry& entry) { return std::tie(entry.word, entry.reading); });
    double expected_count = 0;
    for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
        expected_count += entry->expected_count;
        if (const auto next = entry + 1;
            next != entries_.end() && next->word == entry->word && next->reading == entry->reading)
            continue;
        const double token_count = token_counts[source_.words[entry->word].token];
        source_.entries.push_back({entry->word, std::move(entry->reading),
                                   quantize_probability(std::exchange(expected_count, 0) /
                                                        std::max(token_count, kMinClassCount))});
    }
    source_.method = InputMethod::kKana;
    source_.unknown_class = IpadicEntry::kCommonNounClass;
    source_.weights = kWeights;
    return std::move(source_);
}

}  // namespace ninekey
