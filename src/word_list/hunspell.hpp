// Expands a Hunspell dictionary into its inflected forms.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace ninekey {

/// Returns the encoding of a dictionary, which the SET line of its affix file names.
[[nodiscard]] std::string_view find_hunspell_encoding(std::string_view affix_text);

/// The prefix and suffix rules of an affix file. Compounding rules are ignored. Keeps views of the
/// text. Immutable and thread-safe.
class HunspellAffixes {
public:
    /// The limit for one stem, since an agglutinative language's rules yield millions.
    static constexpr std::size_t kMaxFormCount = 120;

    /// `text` has been converted to UTF-8. Throws TextError if a rule is malformed.
    explicit HunspellAffixes(std::string_view text);

    /// Returns a line for each stem of the `.dic` file `text`, with its forms separated by spaces.
    /// Omits forbidden words and those that Hunspell never suggests. Throws TextError if an alias
    /// is undefined or the result exceeds kMaxTextBytes.
    [[nodiscard]] std::string expand(std::string_view text) const;

private:
    using Flags = std::u32string;
    enum class FlagFormat : std::uint8_t { kByte, kCharacter, kLong, kNumber };

    /// Matches one character.
    struct CharacterSet {
        std::u32string characters;
        bool is_negated = false;
    };
    struct Rule {
        std::string_view stripped;
        std::string_view added;
        Flags continuations;
        std::vector<CharacterSet> condition;  // from the edge of the word inward
    };
    struct RuleGroup {
        bool is_cross_product = false;
        std::vector<Rule> rules;
    };
    struct Form {
        std::string text;
        const Flags* flags;
        bool takes_prefix;
    };

    [[nodiscard]] Flags parse_flags(std::string_view field) const;
    [[nodiscard]] Flags resolve_flags(std::string_view field) const;
    void parse_rule(bool is_prefix, std::string_view line);
    void add_affixed_forms(const Form& base, const Flags& flags, bool is_prefix,
                           std::vector<Form>& forms) const;
    [[nodiscard]] std::vector<Form> list_forms(std::string_view stem, const Flags& flags) const;

    FlagFormat flag_format_ = FlagFormat::kByte;
    std::vector<Flags> aliases_;  // the first is the count of the others
    Flags incomplete_flags_;      // of a form that is a word only with another affix
    Flags excluded_flags_;
    std::unordered_map<char32_t, RuleGroup> prefixes_;
    std::unordered_map<char32_t, RuleGroup> suffixes_;
};

}  // namespace ninekey
