// Computes a model from word lists and running text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "builder/model.hpp"
#include "builder/skipped_words.hpp"
#include "builder/spelling_map.hpp"

namespace ninekey {

/// Keeps a reference to the layout. Not thread-safe. The `add_` functions throw TextError on
/// malformed text.
class Trainer {
public:
    struct Options {
        double min_count = 0;  ///< for a word that is in no list
        /// The count of texts in which a rare lower-case word that is in no list must occur.
        std::size_t min_source_count = 1;
        /// Whether to drop a word that is in no list and one edit from a far more frequent word.
        bool drops_typos = false;
        std::size_t max_ngram_count = 500'000;
        bool both_cases =
            false;  ///< Whether a word that is frequent in both cases gets two entries.
    };

    enum class ListRole {
        kReference,   ///< Has the language's spellings, so a rare word outside it is doubtful.
        kSupplement,  ///< Implies nothing about other words.
    };
    enum class TextRole {
        kVocabulary,
        kContextOnly,  ///< Adds no words, and does not affect letter case.
    };

    explicit Trainer(const Layout& layout) : layout_(layout) {}

    /// Each word counts as `weight` occurrences, times its count if it has one.
    void add_list(std::string_view text, double weight, ListRole role = ListRole::kReference);

    /// `text` has one message or paragraph per line.
    void add_text(std::string_view text, double weight, TextRole role = TextRole::kVocabulary);

    /// Marks the words of the list `text`, and words derived from them, as offensive. Call it
    /// after `add_list` and `add_text`.
    void add_offensive(std::string_view text);

    [[nodiscard]] const SkippedWords& skipped() const { return skipped_; }

    /// Consumes the counts, so call it only once.
    Model finish(const Options& options);

private:
    struct Form {
        Spelling spelling;
        double list_count;
        double votes;  // for this being the word's default case
    };
    struct Entry {
        std::vector<Form> forms;
        double text_count = 0;
        double list_count = 0;
        // The next two cover only TextRole::kVocabulary.
        double vocabulary_count = 0;
        std::size_t occurrence_count = 0;  // unweighted
        std::size_t source_count = 0;
        std::size_t last_source = 0;  // numbered from 1
        bool is_hyphenated = false;   // occurs in text, but as several tokens
        bool is_offensive = false;
    };
    /// A word of the model: an entry, or one case of it.
    struct SelectedWord {
        std::string text;
        std::size_t entry_index;
        bool covers_lower_case;  // the entry's occurrences without `has_capital_`
        bool covers_capitalized;
        double fraction;  // of the entry's counts
    };
    struct Sentence {
        std::size_t end;
        float weight;
        TextRole role;
    };

    Token add_form(const Spelling& spelling, double list_count, double votes);
    Token add_occurrence(const Spelling& spelling, double weight, TextRole role,
                         bool is_case_informative);
    [[nodiscard]] const Entry* find_entry(const Spelling& spelling) const;
    [[nodiscard]] bool is_common(const Entry& entry) const;
    void mark_offensive_entries();
    [[nodiscard]] WordStatus get_status(const Entry& entry) const;
    [[nodiscard]] Model finish_list();
    void remove_jargon();
    [[nodiscard]] std::vector<bool> find_dash_uses() const;
    [[nodiscard]] bool is_typo(const Entry& entry) const;
    [[nodiscard]] bool is_attested(const Entry& entry, const Options& options) const;
    [[nodiscard]] std::vector<SelectedWord> select_words(const Options& options);
    [[nodiscard]] Model finish_text(const Options& options);

    const Layout& layout_;
    SpellingMap<Token> tokens_;  // by folded spelling
    std::vector<Entry> entries_;
    std::vector<Token> text_;
    std::vector<bool> has_capital_;  // by token of text_: capitalized in mid-sentence
    std::vector<Sentence> sentences_;
    std::vector<std::string> offensive_words_;  // in lower case
    SkippedWords skipped_;
    std::size_t source_count_ = 0;
    bool has_reference_list_ = false;
    bool has_counts_ = false;
};

}  // namespace ninekey
