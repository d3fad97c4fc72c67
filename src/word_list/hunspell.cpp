#include "word_list/hunspell.hpp"

#include <algorithm>
#include <charconv>

#include "formatting/format_text.hpp"
#include "ninekey/text_error.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

std::uint32_t parse_integer(std::string_view field) {
    std::uint32_t number = 0;
    std::from_chars(field.begin(), field.end(), number);
    return number;
}

/// Removes and returns the text before the first `separator`, and removes that too.
std::string_view consume_until(std::string_view& text, char separator) {
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

bool has_any(std::u32string_view flags, std::u32string_view expected) {
    return flags.find_first_of(expected) != std::u32string_view::npos;
}

char32_t consume_last(std::string_view& text) {
    const char32_t character = utf8::get_last(text);
    text = utf8::drop_last(text, 1);
    return character;
}

std::string replace_affix(std::string_view text, std::size_t size, std::string_view affix,
                          bool is_prefix) {
    return std::string(text).replace(is_prefix ? 0 : text.size() - size, size, affix);
}

}  // namespace

std::string_view find_hunspell_encoding(std::string_view affix_text) {
    std::string_view encoding = "ISO8859-1";
    for_each_line(affix_text, [&](std::string_view line) {
        if (line = trim(line); consume_field(line) == "SET") encoding = consume_field(line);
    });
    return encoding;
}

HunspellAffixes::HunspellAffixes(std::string_view text) {
    // A byte of an 8-bit encoding has become a character.
    if (find_hunspell_encoding(text) != "UTF-8") flag_format_ = FlagFormat::kCharacter;
    for_each_line(text, [&](std::string_view line) {
        line = trim(line);
        const std::string_view name = consume_field(line);
        if (name == "PFX" || name == "SFX") return parse_rule(name == "PFX", line);
        const std::string_view value = consume_field(line);
        if (name == "FLAG") {
            flag_format_ = value == "long" ? FlagFormat::kLong : FlagFormat::kCharacter;
            if (value == "num") flag_format_ = FlagFormat::kNumber;
        } else if (name == "AF") {
            aliases_.push_back(parse_flags(value));
        } else if (name == "NEEDAFFIX" || name == "PSEUDOROOT") {
            incomplete_flags_ += parse_flags(value);
        } else if (name == "FORBIDDENWORD" || name == "NOSUGGEST" || name == "ONLYINCOMPOUND" ||
                   name == "CIRCUMFIX") {
            excluded_flags_ += parse_flags(value);
        }
    });
}

HunspellAffixes::Flags HunspellAffixes::parse_flags(std::string_view field) const {
    Flags flags;
    while (!field.empty()) {
        if (flag_format_ == FlagFormat::kNumber) {
            flags += static_cast<char32_t>(parse_integer(consume_until(field, ',')));
        } else if (flag_format_ == FlagFormat::kByte) {
            flags += static_cast<unsigned char>(field[0]);
            field.remove_prefix(1);
        } else {
            flags += utf8::consume(field);
            if (flag_format_ == FlagFormat::kLong && !field.empty())
                flags.back() = flags.back() << 16U | utf8::consume(field);
        }
    }
    return flags;
}

HunspellAffixes::Flags HunspellAffixes::resolve_flags(std::string_view field) const {
    if (aliases_.empty() || field.empty()) return parse_flags(field);
    const std::uint32_t number = parse_integer(field);
    if (number == 0 || number >= aliases_.size())
        throw TextError(field.data(), format_text("flag alias '{:.100}' is outside 1..{}", field,
                                                  aliases_.size() - 1));
    return aliases_[number];
}

/// A group's first line is `flag Y|N count`, and each other `flag stripped added/flags condition`.
void HunspellAffixes::parse_rule(bool is_prefix, std::string_view line) {
    const char* const start = line.data();
    const Flags flag = parse_flags(consume_field(line));
    const std::string_view stripped = consume_field(line);
    std::string_view affix = consume_field(line);
    if (affix.empty()) throw TextError(start, "expected a flag and at least two more fields");
    const auto [group, is_new] = (is_prefix ? prefixes_ : suffixes_).try_emplace(flag[0]);
    if (is_new) {
        group->second.is_cross_product = stripped == "Y";
        return;
    }
    const std::string_view added = consume_until(affix, '/');
    Rule rule = {
        stripped == "0" ? "" : stripped, added == "0" ? "" : added, resolve_flags(affix), {}};
    for (std::string_view pattern = consume_field(line); !pattern.empty();) {
        CharacterSet& set = rule.condition.emplace_back();
        if (const char32_t first = utf8::consume(pattern); first != '[') {
            set = first == '.' ? CharacterSet{{}, true} : CharacterSet{{first}, false};
            continue;
        }
        set.is_negated = pattern.starts_with('^');
        pattern.remove_prefix(set.is_negated ? 1 : 0);
        for (std::string_view members = consume_until(pattern, ']'); !members.empty();)
            set.characters += utf8::consume(members);
    }
    if (!is_prefix) std::ranges::reverse(rule.condition);
    // An elision, such as l', is a word of its own.
    const bool is_elision = is_prefix && (added.ends_with('\'') || added.ends_with("’"));
    if (!is_elision && !has_any(rule.continuations, excluded_flags_))
        group->second.rules.push_back(std::move(rule));
}

void HunspellAffixes::add_affixed_forms(const Form& base, const Flags& flags, bool is_prefix,
                                        std::vector<Form>& forms) const {
    const std::string_view text = base.text;
    const auto matches = [&](const Rule& rule) {
        if (rule.stripped.size() >= text.size() ||
            !(is_prefix ? text.starts_with(rule.stripped) : text.ends_with(rule.stripped)))
            return false;
        std::string_view rest = text;
        return std::ranges::all_of(rule.condition, [&](const CharacterSet& set) {
            return !rest.empty() &&
                   set.characters.contains(is_prefix ? utf8::consume(rest) : consume_last(rest)) !=
                       set.is_negated;
        });
    };
    const bool is_cross_product = is_prefix && &base != forms.data();
    const auto& groups = is_prefix ? prefixes_ : suffixes_;
    for (const char32_t flag : flags) {
        const auto found = groups.find(flag);
        if (found == groups.end()) continue;
        const RuleGroup& group = found->second;
        if (is_cross_product && !(base.takes_prefix && group.is_cross_product)) continue;
        for (const Rule& rule : group.rules) {
            if (forms.size() == kMaxFormCount) return;
            if (!matches(rule)) continue;
            forms.push_back({replace_affix(text, rule.stripped.size(), rule.added, is_prefix),
                             &rule.continuations, group.is_cross_product});
        }
    }
}

/// The stem takes up to two suffixes, and then a prefix.
std::vector<HunspellAffixes::Form> HunspellAffixes::list_forms(std::string_view stem,
                                                               const Flags& flags) const {
    std::vector<Form> forms;
    forms.reserve(kMaxFormCount);  // so that references to its elements stay valid
    forms.push_back({std::string(stem), &flags, true});
    add_affixed_forms(forms[0], flags, false, forms);
    for (std::size_t index = 1, end = forms.size(); index < end; ++index)
        add_affixed_forms(forms[index], *forms[index].flags, false, forms);
    for (std::size_t index = 0, end = forms.size(); index < end; ++index)
        add_affixed_forms(forms[index], flags, true, forms);
    return forms;
}

std::string HunspellAffixes::expand(std::string_view text) const {
    std::string lines;
    for_each_line(text, [&](std::string_view line) {
        // An indented line is a comment, and the first is the count of the entries.
        if (line.starts_with('\t') || line.starts_with('#') || is_digit(line[0])) return;
        line = trim(line);
        std::string_view entry = consume_field(line);
        const std::string_view stem = consume_until(entry, '/');
        const Flags flags = resolve_flags(entry);
        if (stem.empty() || has_any(flags, excluded_flags_)) return;
        for (const Form& form : list_forms(stem, flags)) {
            if (!has_any(*form.flags, incomplete_flags_)) (lines += form.text) += ' ';
        }
        if (!lines.empty()) lines.back() = '\n';
        if (lines.size() > kMaxTextBytes)
            throw TextError(stem.data(), "the expanded dictionary exceeds the limit of 1 GiB");
    });
    return lines;
}

}  // namespace ninekey
