#include "builder/layout_text.hpp"

#include <map>

#include "base/utf8.hpp"
#include "formatting/format_text.hpp"
#include "ninekey/text_error.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

struct RoleLine {
    const char* name;
    Layout::Role role;
    std::u16string_view default_characters;
};

constexpr std::array<RoleLine, 6> kRoleLines = {{{"letters", Layout::kIsLetter, u""},
                                                 {"ends", Layout::kEndsSentence, u".?!"},
                                                 {"encloses", Layout::kEncloses, u"\"()"},
                                                 {"space-before", Layout::kSpaceBefore, u""},
                                                 {"space-after", Layout::kSpaceAfter, u""},
                                                 {"vowels", Layout::kFollowsElision, u""}}};
constexpr std::array<std::string_view, 10> kRuleNames = {
    "letters",     "joiner",   "ends",  "encloses", "space-before",
    "space-after", "capitals", "final", "elisions", "vowels"};

class LayoutParser {
public:
    explicit LayoutParser(std::string_view text) : end_(text.end()) {
        check_text(text);
        for_each_line(text, [&](std::string_view line) {
            line = trim(line);
            if (line.starts_with('#')) return;
            const char* const start = line.data();
            const std::string name = to_lower_case(consume_field(line));
            const bool is_key = name.size() == 1 && name[0] >= '1' && name[0] <= '9';
            if (!is_key && !std::ranges::contains(kRuleNames, name))
                throw TextError(start,
                                "expected a key from 1 to 9, or letters, joiner, ends, encloses, "
                                "space-before, space-after, capitals, final, elisions or vowels, "
                                "and then a space");
            if (!lines_.emplace(name, line).second)
                throw TextError(start, "there is already a line for " + name);
        });
    }

    Layout parse() {
        const std::u16string capitals = get_characters("capitals");
        if (capitals.size() % 2 != 0)
            fail("capitals", "expected pairs of a letter and its capital");
        for (std::uint8_t key = 1; key <= 9; ++key) read_key(key, capitals);
        for (const auto& [name, role, default_characters] : kRoleLines) {
            for (const char16_t character :
                 lines_.contains(name) ? get_characters(name) : std::u16string(default_characters))
                layout_.roles[get_letter(name, character)] |= role;
        }
        layout_.roles[0] = 0;
        for (Letter letter = 1; letter < layout_.first.back(); ++letter) {
            if (!layout_.is_punctuation(letter) &&
                get_category(layout_.characters[letter]) == Category::kMark)
                layout_.roles[letter] |= Layout::kIsCombining;
        }
        if (!layout_.is_punctuation(layout_.get_first_punctuation()))
            fail("letters", "key 1 needs at least one punctuation character");
        const std::u16string joiner = lines_.contains("joiner") ? get_characters("joiner") : u"'";
        layout_.joiner = joiner.empty() ? 0 : get_letter("joiner", joiner[0]);
        if (joiner.size() > 1 || !layout_.is_punctuation(layout_.joiner))
            fail("joiner", "the joiner must be one punctuation character of key 1");
        if (const std::u16string pair = get_characters("final"); !pair.empty()) {
            if (pair.size() != 2 || layout_.find_letter(pair[1]) != 0)
                fail("final", "expected a letter, and its final form, which is on no key");
            layout_.final_letter = get_letter("final", pair[0]);
            layout_.final_form = pair[1];
        }
        read_elisions();
        layout_.finish();
        return layout_;
    }

private:
    [[noreturn]] void fail(const std::string& name, const std::string& cause) const {
        throw TextError(lines_.contains(name) ? lines_.at(name).data() : end_, cause);
    }

    [[nodiscard]] std::string get_line(const std::string& name) const {
        return lines_.contains(name) ? normalize_nfc(lines_.at(name)) : "";
    }

    [[nodiscard]] std::u16string get_characters(const std::string& name) const {
        std::u16string found;
        const std::string text = get_line(name);
        for (std::string_view remaining = text; !remaining.empty();) {
            const char32_t character = consume_character(remaining);
            if (character > 0xFFFF || (character >= '0' && character <= '9'))
                fail(name, format_text("U+{:04X} is not allowed: a layout has no digits and no "
                                       "characters above U+FFFF",
                                       std::uint32_t{character}));
            if (character > ' ' && character != U'\u00A0' && !is_bidi_formatting(character))
                found += static_cast<char16_t>(character);
        }
        return found;
    }

    /// Returns 0 if `character` is on no key and the line `name` is absent, as a default may be.
    [[nodiscard]] Letter get_letter(const std::string& name, char16_t character) const {
        const Letter found = fold_case(layout_.find_letter(character));
        if (found == 0 && lines_.contains(name))
            fail(name, encode_utf8(character) + " is on no key");
        return found;
    }

    void read_key(std::uint8_t key, const std::u16string& capitals) {
        const std::string name = std::to_string(key);
        if (get_characters(name).empty()) fail(name, "key " + name + " has no letters");
        for (const char16_t character : get_characters(name)) {
            const auto lower = static_cast<char16_t>(to_lower(character));
            const std::size_t pair_index = capitals.find(lower);
            const char16_t upper = pair_index < capitals.size() && pair_index % 2 == 0
                                       ? capitals[pair_index + 1]
                                       : get_default_capital(lower);
            if (const Letter existing = layout_.find_letter(lower); existing != 0)
                fail(name, format_text("{} is already on key {}", encode_utf8(lower),
                                       layout_.get_key(existing)));
            if (!layout_.add(key, lower, upper))
                fail(name,
                     format_text("{} exceeds the limit of 127 letters and punctuation characters",
                                 encode_utf8(lower)));
        }
    }

    void read_elisions() {
        const std::string words = get_line("elisions");
        for (std::string_view remaining = words; !remaining.empty();) {
            const Spelling word =
                fold_case(layout_.spell(consume_field(remaining)).value_or(Spelling()));
            if (word.size < 2 || std::ranges::find(word, layout_.joiner) != word.end() - 1)
                fail("elisions",
                     "an elision is letters of the layout and then the joiner, as in l'");
            if (!layout_.add_elision(word))
                fail("elisions", "the elisions exceed the limit of 127 characters in total");
        }
        if (!words.empty() && get_line("vowels").empty())
            fail("elisions", "add a line of the `vowels` that can follow them");
    }

    const char* end_;
    std::map<std::string, std::string_view> lines_;
    Layout layout_ = Layout::empty();
};

}  // namespace

std::string encode_utf8(char16_t character) {
    std::array<char, 3> bytes{};
    return {bytes.data(), utf8::encode(character, bytes.data())};
}

char16_t get_default_capital(char16_t lower) {
    return lower == u'ß' ? u'ẞ' : static_cast<char16_t>(to_upper(lower));
}

void append_uncomposed(std::string& line, char16_t character) {
    if (const std::string joined = line + encode_utf8(character); normalize_nfc(joined) != joined)
        line += ' ';
    line += encode_utf8(character);
}

Layout read_layout(std::string_view text) {
    return LayoutParser(text).parse();
}

std::string write_layout(const Layout& layout) {
    std::map<std::string, std::string> lines = {{"joiner", ""}, {"ends", ""}, {"encloses", ""}};
    const auto append = [&](const std::string& name, std::initializer_list<char16_t> characters) {
        for (const char16_t character : characters) append_uncomposed(lines[name], character);
    };
    for (Letter letter = 1; letter < layout.first.back(); ++letter) {
        const char16_t lower = layout.characters[letter];
        const char16_t upper = layout.characters[letter | kUpper];
        append(std::to_string(layout.get_key(letter)), {lower});
        if (letter == layout.joiner) append("joiner", {lower});
        if (letter == layout.final_letter) append("final", {lower, layout.final_form});
        if (upper != get_default_capital(lower)) append("capitals", {lower, upper, u' '});
        for (const auto& [name, role, default_characters] : kRoleLines) {
            if (layout.has_role(letter, role)) append(name, {lower});
        }
    }
    layout.for_each_elision(
        [&](const Spelling& word) { (lines["elisions"] += WordText(layout, word).view()) += ' '; });
    std::string text;
    for (const auto& [name, line] : lines) text += format_text("{} {}\n", name, trim(line));
    return text;
}

}  // namespace ninekey
