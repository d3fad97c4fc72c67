#include "builder/trainer.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "builder/hyphenated_words.hpp"
#include "builder/ngram_counts.hpp"
#include "builder/spelling_edits.hpp"
#include "core/text/offensive_words.hpp"
#include "core/text/tokenizer.hpp"
#include "unicode/lines.hpp"
#include "word_list/keyboard_lists.hpp"
#include "word_list/word_list.hpp"

namespace ninekey {
namespace {

constexpr std::size_t kOrder = 3;
/// Replaces a count of zero, which still creates a word.
constexpr double kMinCount = 0.01;
/// Multiplies a list's votes on a word's case, since chat text often ignores case.
constexpr double kListVoteWeight = 4;
/// A word that is in no list is kDoubtful below this count.
constexpr double kMinTrustedCount = 20;
/// A word is common from this count in the lists or, without a reference list, in the text.
constexpr double kMinCommonListCount = 0.5;
constexpr double kMinCommonTextCount = 3;
/// The rarer case of a word needs this fraction and this count of votes to be a separate word.
constexpr double kMinCaseVoteFraction = 0.1;
constexpr double kMinCaseVoteCount = 3;
/// A hyphenated word needs this count of occurrences, and this ratio to the occurrences of its
/// parts with spaces between them. Below either, the hyphen is taken for a dash.
constexpr std::size_t kMinHyphenatedCount = 2;
constexpr double kMinHyphenatedRatio = 0.04;
/// A typo's correction is at least this many times as frequent.
constexpr double kMinCorrectionRatio = 10;
/// A shorter word is a typo only by transposition.
constexpr std::size_t kMinEditedLength = 5;
/// A word is jargon if context-only texts multiply its count by more than this.
constexpr double kMaxContextFactor = 4;

bool is_all_caps(const Spelling& spelling) {
    return spelling.size > 1 && spelling.back() >= kUpper;
}

std::string format_word(const Layout& layout, const Spelling& spelling) {
    return std::string(WordText(layout, spelling).view());
}

}  // namespace

Token Trainer::add_form(const Spelling& spelling, double list_count, double votes) {
    const Token token =
        tokens_.try_emplace(fold_case(spelling), Model::kFirstWord + entries_.size()).first->second;
    if (token == Model::kFirstWord + entries_.size()) entries_.emplace_back();
    Entry& entry = entries_[token - Model::kFirstWord];
    auto form = std::ranges::find_if(entry.forms,
                                     [&](const Form& other) { return other.spelling == spelling; });
    if (form == entry.forms.end()) form = entry.forms.insert(form, {spelling, 0, 0});
    form->list_count += list_count;
    form->votes += votes;
    entry.list_count += list_count;
    return token;
}

Token Trainer::add_occurrence(const Spelling& spelling, double weight, TextRole role,
                              bool is_case_informative) {
    const double votes = role == TextRole::kVocabulary ? weight : 0;
    const Token token =
        add_form(spelling, 0, is_case_informative || !is_capitalized(spelling) ? votes : 0);
    // A word that occurs only at the start of sentences is probably not a name.
    if (!is_case_informative && !is_all_caps(spelling))
        add_form(fold_case(spelling), 0, votes / 100);
    Entry& entry = entries_[token - Model::kFirstWord];
    entry.text_count += weight;
    if (role == TextRole::kVocabulary) {
        entry.vocabulary_count += weight;
        ++entry.occurrence_count;
    }
    if (std::exchange(entry.last_source, source_count_) != source_count_) ++entry.source_count;
    return token;
}

const Trainer::Entry* Trainer::find_entry(const Spelling& spelling) const {
    const auto found = tokens_.find(fold_case(spelling));
    return found == tokens_.end() ? nullptr : &entries_[found->second - Model::kFirstWord];
}

void Trainer::add_list(std::string_view text, double weight, ListRole role) {
    const auto add_word = [&](std::string_view word, std::optional<double> count,
                              bool is_offensive = false) {
        auto spelling = layout_.spell(word);
        if (!spelling) spelling = layout_.spell(normalize_nfc(word));
        if (!spelling) return skipped_.add(word);
        has_reference_list_ = has_reference_list_ || role == ListRole::kReference;
        has_counts_ = has_counts_ || count;
        const double list_count = std::max(count.value_or(1), kMinCount) * weight;
        const Token token =
            add_form(*spelling, list_count,
                     list_count * kListVoteWeight * (fold_case(*spelling) == *spelling ? 2 : 1));
        if (is_offensive) entries_[token - Model::kFirstWord].is_offensive = true;
    };
    if (!is_combined_list(text)) return read_word_list(text, add_word);
    read_combined_list(text, [&](const CombinedEntry& entry) {
        add_word(entry.word, entry.count, entry.is_offensive);
    });
}

void Trainer::add_text(std::string_view text, double weight, TextRole role) {
    ++source_count_;
    std::vector<TextToken> tokens;
    for_each_line(text, [&](std::string_view raw_line) {
        const std::string line = normalize_nfc(raw_line);
        tokens.clear();
        for (Tokenizer tokenizer(layout_, line); const auto token = tokenizer.next();)
            tokens.push_back(*token);
        text_.push_back(static_cast<Token>(SpecialToken::kStart));
        has_capital_.push_back(false);
        bool is_case_informative = false;  // false at a sentence start and after an all-caps word
        for (std::size_t index = 0; index < tokens.size(); ++index) {
            if (const auto word = match_hyphenated_word(layout_, tokens, index)) {
                const Token id = add_occurrence(*word, weight, role, is_case_informative);
                entries_[id - Model::kFirstWord].is_hyphenated = true;
            }
            const TextToken& token = tokens[index];
            text_.push_back(token.spelling.empty() ? static_cast<Token>(token.special)
                                                   : add_occurrence(token.spelling, weight, role,
                                                                    is_case_informative));
            has_capital_.push_back(is_case_informative && is_capitalized(token.spelling));
            is_case_informative = token.is_word && !is_all_caps(token.spelling);
        }
        sentences_.push_back({text_.size(), static_cast<float>(weight), role});
    });
}

void Trainer::add_offensive(std::string_view text) {
    read_word_list(text, [&](std::string_view word, std::optional<double> /*count*/) {
        const auto spelling = layout_.spell(normalize_nfc(word));
        if (!spelling) return;
        // Adds it to the pack, so that it stays offensive when a user types it.
        const Entry* entry = find_entry(*spelling);
        add_form(fold_case(*spelling), entry != nullptr && entry->list_count > 0 ? 0 : kMinCount,
                 0);
        offensive_words_.push_back(format_word(layout_, fold_case(*spelling)));
    });
}

bool Trainer::is_common(const Entry& entry) const {
    return has_reference_list_ ? entry.list_count >= kMinCommonListCount
                               : entry.text_count >= kMinCommonTextCount;
}

/// A listed word extends to all words that contain it, unless it occurs by chance inside a common
/// one, as in "peacock". It then extends only to its uncommon inflections.
void Trainer::mark_offensive_entries() {
    if (offensive_words_.empty()) return;
    const auto get_text = [&](const Entry& entry) {
        return format_word(layout_, fold_case(entry.forms[0].spelling));
    };
    std::vector<OffensivePattern> inflections;
    inflections.reserve(offensive_words_.size());
    for (const std::string& word : offensive_words_)
        inflections.push_back(OffensivePattern::match_inflections(word));
    std::ranges::sort(inflections, std::less());

    std::string unrelated_words;
    for (const Entry& entry : entries_) {
        if (is_common(entry) && !matches_any(inflections, get_text(entry)))
            (unrelated_words += get_text(entry)) += '\n';
    }
    std::vector<OffensivePattern> patterns;
    patterns.reserve(offensive_words_.size());
    for (const std::string& word : offensive_words_)
        patterns.push_back(unrelated_words.contains(word)
                               ? OffensivePattern{word}
                               : OffensivePattern::match_compounds(word));
    std::ranges::sort(patterns, std::less());

    for (Entry& entry : entries_) {
        const std::string text = get_text(entry);
        entry.is_offensive = entry.is_offensive || matches_any(patterns, text) ||
                             (!is_common(entry) && matches_any(inflections, text));
    }
}

WordStatus Trainer::get_status(const Entry& entry) const {
    if (entry.is_offensive) return WordStatus::kOffensive;
    return has_reference_list_ && entry.list_count == 0 && entry.vocabulary_count < kMinTrustedCount
               ? WordStatus::kDoubtful
               : WordStatus::kGood;
}

/// Without text to determine a word's default case, each listed form is a separate word.
Model Trainer::finish_list() {
    tokens_ = {};
    Model model;
    model.words.reserve(entries_.size());
    double total = 0;
    for (const Entry& entry : entries_) total += entry.list_count;
    for (const Entry& entry : entries_) {
        for (const Form& form : entry.forms) {
            const auto count = static_cast<std::uint64_t>(
                has_counts_ ? std::llround(std::min(form.list_count, 9e17)) : 0);
            model.words.push_back({format_word(layout_, form.spelling),
                                   quantize_probability(form.list_count / total), get_status(entry),
                                   count});
        }
    }
    return model;
}

/// Turns jargon in context-only texts into unknown words, even where a list has it.
void Trainer::remove_jargon() {
    std::vector<bool> is_jargon(Model::kFirstWord);
    for (Entry& entry : entries_) {
        is_jargon.push_back(entry.text_count >
                            kMaxContextFactor * (entry.vocabulary_count + entry.list_count));
        if (is_jargon.back()) entry.text_count = entry.vocabulary_count;
    }
    std::size_t begin = 0;
    for (const Sentence& sentence : sentences_) {
        const auto tokens =
            std::span(text_).first(sentence.end).subspan(std::exchange(begin, sentence.end));
        if (sentence.role == TextRole::kVocabulary) continue;
        std::ranges::replace_if(
            tokens, [&](Token token) -> bool { return is_jargon[token]; },
            static_cast<Token>(SpecialToken::kUnknown));
    }
}

/// Returns, for each entry, whether it is words around a dash, as in "well-I think".
std::vector<bool> Trainer::find_dash_uses() const {
    std::vector<std::size_t> indices;
    std::vector<std::vector<Token>> phrases;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        if (!entries_[index].is_hyphenated) continue;
        indices.push_back(index);
        std::vector<Token>& phrase = phrases.emplace_back();
        for (const Spelling& part : split_at_hyphens(layout_, entries_[index].forms[0].spelling))
            phrase.push_back(tokens_.at(fold_case(part)));
    }
    std::vector<bool> is_dash_use(entries_.size());
    for (const auto& [index, spaced_count] :
         std::views::zip(indices, count_phrases(text_, phrases))) {
        const std::size_t count = entries_[index].occurrence_count;
        is_dash_use[index] =
            count < kMinHyphenatedCount ||
            static_cast<double>(count) < kMinHyphenatedRatio * static_cast<double>(spaced_count);
    }
    return is_dash_use;
}

/// Requires each entry's forms to be sorted by their votes.
bool Trainer::is_typo(const Entry& entry) const {
    const Spelling& word = entry.forms[0].spelling;
    // Most acronyms are one edit from another word.
    if (is_all_caps(word)) return false;
    // People omit apostrophes on purpose, as in "dont".
    const auto is_listed = [&](const Spelling& spelling) {
        const Entry* other = find_entry(spelling);
        return other != nullptr && other->list_count > 0;
    };
    if (std::ranges::any_of(insert_letter(word, layout_.joiner), is_listed)) return false;
    const auto is_correction = [&](const Spelling& spelling) {
        const Entry* other = find_entry(spelling);
        return other != nullptr && other->text_count >= kMinCorrectionRatio * entry.text_count;
    };
    if (std::ranges::any_of(generate_transpositions(word), is_correction)) return true;
    // Other edits are often deliberate in names, in short words, and at either end, as in "lookin".
    return !is_capitalized(word) && word.size >= kMinEditedLength &&
           std::ranges::any_of(generate_inner_edits(layout_, word), is_correction);
}

/// Whether the texts suffice as evidence for a word that is in no list.
bool Trainer::is_attested(const Entry& entry, const Options& options) const {
    if (entry.occurrence_count == 0 || entry.vocabulary_count < options.min_count) return false;
    // Names depend on the topic, so most occur in only one text.
    if (entry.source_count < options.min_source_count &&
        entry.vocabulary_count < kMinTrustedCount && !is_capitalized(entry.forms[0].spelling))
        return false;
    return !options.drops_typos || !is_typo(entry);
}

std::vector<Trainer::SelectedWord> Trainer::select_words(const Options& options) {
    for (Entry& entry : entries_)
        std::ranges::stable_sort(entry.forms, std::greater(), &Form::votes);
    const std::vector<bool> is_dash_use = find_dash_uses();
    std::vector<SelectedWord> words;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        const Entry& entry = entries_[index];
        if (entry.list_count == 0 && (is_dash_use[index] || !is_attested(entry, options))) continue;
        const std::span best =
            std::span(entry.forms).first(std::min<std::size_t>(entry.forms.size(), 2));
        const double votes = best.front().votes + best.back().votes;
        const bool has_both_cases =
            options.both_cases &&
            is_capitalized(best.front().spelling) != is_capitalized(best.back().spelling) &&
            best.back().votes >= std::max(kMinCaseVoteCount, kMinCaseVoteFraction * votes);
        if (!has_both_cases) {
            words.push_back({format_word(layout_, best[0].spelling), index, true, true, 1});
            continue;
        }
        for (const Form& form : best) {
            const bool has_capital = is_capitalized(form.spelling);
            words.push_back({format_word(layout_, form.spelling), index, !has_capital, has_capital,
                             form.votes / votes});
        }
    }
    std::ranges::sort(words, {}, &SelectedWord::text);
    return words;
}

Model Trainer::finish_text(const Options& options) {
    remove_jargon();
    double total = 0;
    for (const Entry& entry : entries_) total += entry.text_count + entry.list_count;

    // The model's token for each entry.
    std::vector<Token> lower_case_tokens(entries_.size(),
                                         static_cast<Token>(SpecialToken::kUnknown));
    std::vector<Token> capitalized_tokens = lower_case_tokens;
    std::vector<double> prior(Model::kFirstWord, 1);
    Model model;
    for (SelectedWord& word : select_words(options)) {
        const Entry& entry = entries_[word.entry_index];
        const auto token = static_cast<Token>(prior.size());
        if (word.covers_lower_case) lower_case_tokens[word.entry_index] = token;
        if (word.covers_capitalized) capitalized_tokens[word.entry_index] = token;
        // The n-grams count only the parts of a hyphenated word.
        const double prior_count = entry.list_count + (entry.is_hyphenated ? entry.text_count : 0);
        prior.push_back(word.fraction * prior_count + kMinCount / 10);
        model.words.push_back(
            {std::move(word.text),
             quantize_probability(word.fraction * (entry.text_count + entry.list_count) / total),
             get_status(entry)});
    }
    for (std::size_t i = 0; i < text_.size(); ++i) {
        if (text_[i] < Model::kFirstWord) continue;
        const std::vector<Token>& tokens = has_capital_[i] ? capitalized_tokens : lower_case_tokens;
        text_[i] = tokens[text_[i] - Model::kFirstWord];
    }
    NgramCounts counts(kOrder);
    std::size_t begin = 0;
    for (const auto& [end, weight, role] : sentences_) {
        counts.add(std::span(text_).first(end).subspan(std::exchange(begin, end)), weight);
    }
    model.ngrams = counts.estimate(prior, options.max_ngram_count);
    return model;
}

Model Trainer::finish(const Options& options) {
    mark_offensive_entries();
    return sentences_.empty() ? finish_list() : finish_text(options);
}

}  // namespace ninekey
