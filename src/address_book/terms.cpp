#include "address_book/terms.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>
#include <stdexcept>
#include <unordered_map>
#include <vector>

#include "unicode/strings.hpp"

namespace ninekey {
namespace {

constexpr std::string_view kTermTable =
#include "csv_headers.inc"
    ;

/// Indexed by bit position.
constexpr auto kKindNames = std::to_array<std::string_view>(
    {"given",     "family",   "middle", "prefix", "suffix",    "name",         "full-name",
     "nickname",  "phonetic", "groups", "email",  "label",     "country-code", "area-code",
     "phone",     "number",   "owner",  "filler", "unrelated", "total",        "assistant",
     "emergency", "company",  "home",   "work",   "car",       "other",        "main",
     "primary",   "callback", "mobile", "fax",    "pager",     "telex",        "isdn",
     "tty",       "extension"});
static_assert(std::ssize(kKindNames) == std::bit_width(TermKinds{term::kExtension}));

constexpr std::size_t kMaxTitleSize = 200;

/// A word, a run of digits, or one character of a script that is written without spaces.
struct Token {
    std::string_view text;
    std::string key;  ///< case-folded, without accents
};

/// Thai, or an East Asian script.
bool is_unspaced(char32_t character) {
    return (character >= 0x0E00 && character <= 0x0E7F) || character >= 0x2E80;
}

bool is_token_boundary(char32_t previous, char32_t next) {
    const bool is_camel_case = to_lower(previous) == previous && to_lower(next) != next;
    return get_category(previous) != get_category(next) || is_camel_case || is_unspaced(previous) ||
           is_unspaced(next);
}

std::vector<Token> split_tokens(std::string_view text) {
    std::vector<Token> tokens;
    char32_t previous = ' ';
    while (!text.empty()) {
        const char* begin = text.data();
        const char32_t character = consume_composed(text);
        const Category category = get_category(character);
        if (category == Category::kLetter || category == Category::kDigit) {
            if (is_token_boundary(previous, character)) tokens.push_back({{begin, begin}, {}});
            tokens.back().text = {tokens.back().text.data(), text.data()};
        }
        previous = character;
    }
    for (Token& token : tokens) token.key = fold_text(token.text);
    return tokens;
}

TermKinds parse_kinds(std::string_view text) {
    TermKinds kinds = 0;
    for (const auto name : std::views::split(text, '+')) {
        const auto found = std::ranges::find(kKindNames, std::string_view(name));
        if (found == kKindNames.end())
            throw std::logic_error("csv-headers.txt has an unknown kind: " + std::string(text));
        kinds |= TermKinds{1} << (found - kKindNames.begin());
    }
    return kinds;
}

/// Maps the concatenated keys of a term's tokens to its kinds.
std::unordered_map<std::string, TermKinds> load_terms() {
    std::unordered_map<std::string, TermKinds> terms;
    for (const auto range : std::views::split(kTermTable, '\n')) {
        const std::string_view line(range);
        const std::size_t colon = line.find(':');
        if (line.starts_with('#') || colon == std::string_view::npos) continue;
        const TermKinds kinds = parse_kinds(line.substr(0, colon));
        for (const auto text : std::views::split(line.substr(colon + 1), ',')) {
            std::string key;
            for (const Token& token : split_tokens(std::string_view(text))) key += token.key;
            terms[key] |= kinds;
        }
    }
    return terms;
}

}  // namespace

std::string Title::make_label() const {
    // A company's primary number is its switchboard, and must not be dialed first.
    const TermKinds qualifiers =
        kinds & term::kAnyQualifier & ~(has_any(term::kCompany) ? TermKinds{term::kPrimary} : 0);
    std::string label = unknown_words;
    for (std::size_t bit = 0; bit < kKindNames.size(); ++bit) {
        if (((qualifiers >> bit) & 1) == 0) continue;
        if (!label.empty()) label += ' ';
        label += kKindNames[bit];
    }
    return label;
}

Title parse_title(std::string_view text) {
    static const auto terms = load_terms();
    Title title;
    if (text.size() > kMaxTitleSize) return title;
    const std::vector<Token> tokens = split_tokens(text);
    const char* unknown_end = nullptr;
    for (std::size_t begin = 0; begin < tokens.size();) {
        std::size_t end = begin + 1;
        TermKinds kinds = 0;
        std::string key;
        for (std::size_t index = begin; index < tokens.size(); ++index) {
            if (const auto found = terms.find(key += tokens[index].key); found != terms.end()) {
                end = index + 1;
                kinds = found->second;
            }
        }
        const Token& token = tokens[begin];
        if (kinds != 0) {
            title.kinds |= kinds & ~TermKinds{term::kFiller};
        } else if (std::ranges::all_of(token.key, is_digit)) {
            title.ordinal += token.key;
        } else {
            if (!title.unknown_words.empty() && token.text.data() != unknown_end)
                title.unknown_words += ' ';
            title.unknown_words += to_lower_case(token.text);
            unknown_end = std::to_address(token.text.end());
        }
        begin = end;
    }
    return title;
}

TermKinds classify_label(const std::string& label) {
    constexpr std::size_t kMaxCachedCount = 1024;
    thread_local std::unordered_map<std::string, TermKinds> cache;
    if (const auto found = cache.find(label); found != cache.end()) return found->second;
    if (cache.size() == kMaxCachedCount) cache.clear();
    return cache.emplace(label, parse_title(label).kinds).first->second;
}

}  // namespace ninekey
