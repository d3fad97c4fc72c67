#include "builder/dictionary.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "builder/oov_model.hpp"
#include "builder/spelling_map.hpp"
#include "core/text/offensive_words.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

/// The probability mass of all added words.
constexpr double kNewWordMass = 0.05;
/// A new word's weight is its letter-model probability and the mean count of its family (the forms
/// on its line), raised to these exponents.
constexpr double kSpellingExponent = 0.6;
constexpr double kFamilyExponent = 0.6;
constexpr double kFamilyPseudoCount = 0.5;
/// A word is rare if its cost is within this many steps of a singleton's, which occurred once.
constexpr int kRareCostMargin = 14;
/// A new word costs at least this many steps more than a singleton.
constexpr int kMinNewWordPenalty = 4;
constexpr std::size_t kMaxLetterNgramCount = 300'000;

bool starts_with_elision(const Layout& layout, const Spelling& word) {
    const auto joiner_index =
        static_cast<std::size_t>(std::ranges::find(word, layout.joiner) - word.begin());
    return layout.is_elision(word.slice(0, joiner_index + 1));
}

class DictionaryMerger {
public:
    DictionaryMerger(const Layout& layout, Model& model)
        : layout_(layout),
          model_(model),
          original_word_count_(model.words.size()),
          is_listed_(original_word_count_),
          is_listed_in_lower_case_(original_word_count_) {
        std::vector<LexiconEntry> entries;
        for (std::uint32_t index = 0; index < original_word_count_; ++index) {
            const Model::Word& word = model.words[index];
            const auto spelling = layout.spell(word.text);
            if (!spelling) continue;
            indices_.try_emplace(fold_case(*spelling), index);
            entries.push_back({*spelling, word.cost, word.status});
            if (word.status == WordStatus::kOffensive)
                offensive_patterns_.push_back(OffensivePattern::match_inflections(
                    offensive_words_.emplace_back(WordText(layout, fold_case(*spelling)).view())));
        }
        std::ranges::sort(offensive_patterns_, std::less());
        if (entries.empty())
            throw std::runtime_error(
                "a dictionary extends a model, but the model has no words that the keypad can "
                "type");
        // Singletons are the largest group of words with one cost.
        std::array<std::size_t, 256> counts{};
        for (const LexiconEntry& entry : entries) ++counts[entry.cost];
        singleton_cost_ = static_cast<int>(std::ranges::max_element(counts) - counts.begin());
        write_ngrams(train_letter_model(entries, kMaxLetterNgramCount), letter_bytes_);
        ArrayReader reader(std::as_bytes(std::span(letter_bytes_.bytes())));
        letters_ = Ngrams(reader);
    }

    void add_family(const std::vector<Spelling>& forms) {
        double family_count = kFamilyPseudoCount;
        bool is_offensive = false;
        for (const Spelling& form : forms) {
            const Model::Word* word = find_original_word(fold_case(form));
            if (word != nullptr) family_count += dequantize_cost(word->cost - singleton_cost_);
            is_offensive = is_offensive || matches_any(offensive_patterns_,
                                                       WordText(layout_, fold_case(form)).view());
        }
        const double family_weight =
            std::pow(family_count / static_cast<double>(forms.size()), kFamilyExponent);
        for (const Spelling& form : forms) add_form(form, family_weight, is_offensive);
    }

    void finish() {
        for (std::size_t index = 0; index < original_word_count_; ++index) {
            Model::Word& word = model_.words[index];
            if (!is_listed_[index] && is_rare(word) && word.status == WordStatus::kGood)
                word.status = WordStatus::kDoubtful;
        }
        double total = 0;
        for (const double weight : weights_) total += weight;
        // Smoothing shifts a singleton's unigram cost from its word cost. New words get that shift
        // too.
        int shift = 0;
        for (const Ngram& ngram : model_.ngrams) {
            const bool is_word = ngram.order == 1 && ngram.tokens[0] >= Model::kFirstWord;
            if (is_word &&
                model_.words[ngram.tokens[0] - Model::kFirstWord].cost == singleton_cost_)
                shift = ngram.cost - singleton_cost_;
        }
        for (std::size_t index = original_word_count_; index < model_.words.size(); ++index) {
            const int cost = std::max<int>(
                quantize_probability(kNewWordMass * weights_[index - original_word_count_] / total),
                std::min(singleton_cost_ + kMinNewWordPenalty, 255));
            model_.words[index].cost = static_cast<std::uint8_t>(cost);
            if (!model_.ngrams.empty())
                model_.ngrams.push_back(
                    {{static_cast<Token>(Model::kFirstWord + index)},
                     1,
                     static_cast<std::uint8_t>(std::clamp(cost + shift, 0, 255))});
        }
    }

private:
    [[nodiscard]] bool is_rare(const Model::Word& word) const {
        return word.cost > singleton_cost_ - kRareCostMargin;
    }

    [[nodiscard]] const Model::Word* find_original_word(const Spelling& word) const {
        const auto found = indices_.find(word);
        return found != indices_.end() && found->second < original_word_count_
                   ? &model_.words[found->second]
                   : nullptr;
    }

    [[nodiscard]] double compute_spelling_weight(const Spelling& word) const {
        Ngrams::State state = letters_.advance({}, kWordStart);
        Cost cost = 0;
        for (const Letter letter : fold_case(word)) {
            cost += letters_.cost(state, letter);
            state = letters_.advance(state, letter);
        }
        return std::exp2(-kSpellingExponent * (cost + letters_.cost(state, kWordEnd)) / kBit);
    }

    void add_form(const Spelling& form, double family_weight, bool is_offensive) {
        const std::string text(WordText(layout_, form).view());
        const auto [position, is_new] = indices_.try_emplace(fold_case(form), model_.words.size());
        if (is_new) {
            model_.words.push_back(
                {text, 0, is_offensive ? WordStatus::kOffensive : WordStatus::kGood});
            weights_.push_back(family_weight * compute_spelling_weight(form));
            return;
        }
        // A word listed in both cases becomes lower case. A rare word may have occurred only at the
        // start of sentences, so the dictionary's capitalization overrides the text's.
        const std::size_t index = position->second;
        Model::Word& word = model_.words[index];
        if (index >= original_word_count_) {
            if (form == fold_case(form)) word.text = text;
            return;
        }
        if (is_rare(word) && !is_listed_in_lower_case_[index] &&
            (is_listed_[index] || is_capitalized(form)))
            word.text = text;
        is_listed_[index] = true;
        is_listed_in_lower_case_[index] =
            is_listed_in_lower_case_[index] || form == fold_case(form);
    }

    const Layout& layout_;
    Model& model_;
    std::size_t original_word_count_;  // before the dictionary was added
    std::vector<bool> is_listed_;
    std::vector<bool> is_listed_in_lower_case_;
    std::vector<double> weights_;              // of the new words
    SpellingMap<std::size_t> indices_;         // by folded spelling
    std::deque<std::string> offensive_words_;  // owns the patterns' stems
    std::vector<OffensivePattern> offensive_patterns_;
    int singleton_cost_ = 0;
    ArrayWriter letter_bytes_;
    Ngrams letters_;
};

}  // namespace

void add_dictionary(std::string_view text, const Layout& layout, Model& model,
                    SkippedWords& skipped) {
    check_text(text);
    DictionaryMerger merger(layout, model);
    std::vector<Spelling> forms;
    for_each_line(text, [&](std::string_view raw_line) {
        const std::string line = normalize_nfc(trim(raw_line));
        forms.clear();
        for (std::string_view remaining = line; !remaining.empty();) {
            const std::string_view word = consume_field(remaining);
            const auto form = layout.spell(word);
            if (!form) {
                skipped.add(word);
            } else if (!starts_with_elision(layout, *form)) {
                forms.push_back(*form);
            }
        }
        merger.add_family(forms);
    });
    merger.finish();
}

std::string abridge_dictionary(std::string_view text, std::size_t max_form_count,
                               const std::function<bool(std::string_view)>& is_attested) {
    struct Family {
        std::string_view line;
        std::size_t form_count = 0;
        double attested_count = 0;
    };
    std::vector<Family> families;
    for_each_line(text, [&](std::string_view line) {
        Family& family = families.emplace_back(trim(line));
        for (line = family.line; !line.empty(); ++family.form_count)
            family.attested_count += is_attested(consume_field(line)) ? 1 : 0;
    });
    std::ranges::stable_sort(families, std::greater(), [](const Family& family) {
        return family.attested_count / static_cast<double>(family.form_count);
    });
    std::string lines;
    std::size_t form_count = 0;
    for (Family& family : families) {
        if (form_count >= max_form_count) break;
        const bool is_whole = form_count < max_form_count * 3 / 4;
        (lines += is_whole ? family.line : consume_field(family.line)) += '\n';
        form_count += is_whole ? family.form_count : 1;
    }
    return lines;
}

}  // namespace ninekey
