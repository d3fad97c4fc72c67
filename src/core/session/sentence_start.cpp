#include "core/session/sentence_start.hpp"

#include "base/utf8.hpp"
#include "core/session/symbol_pages.hpp"
#include "core/text/graphemes.hpp"
#include "core/text/tokenizer.hpp"

namespace ninekey {
namespace {

/// Bounds the backward scan.
constexpr unsigned kMaxSkippedEmojiCount = 32;

/// A chunk that is longer than any word is truncated.
std::string_view get_last_chunk(std::string_view text) {
    if (!kIsSmall && text.size() > kMaxWordBytes) text.remove_prefix(text.size() - kMaxWordBytes);
    text.remove_prefix(find_last_chunk(text));
    return text;
}

/// Removes one trailing emoji or smiley. Returns false if there is none.
bool drop_emoji(std::string_view& text) {
    std::string_view last = get_last_chunk(text);
    if (!is_smiley(last)) {
        last = get_last_grapheme(last);
        if (!is_emoji(last)) return false;
    }
    text.remove_suffix(last.size());
    return true;
}

bool is_initial(std::string_view chunk) {
    return chunk.ends_with('.') && chunk.size() > 1 && utf8::drop_last(chunk, 2).empty();
}

/// `text` ends in a full stop.
bool ends_in_abbreviation(const Vocabulary& vocabulary, std::string_view text) {
    const std::string_view chunk = get_last_chunk(text);
    text.remove_suffix(chunk.size());
    // Spaced initials, as in "z. B."
    if (!kIsSmall && is_initial(chunk) && is_initial(get_last_chunk(trim_whitespace_end(text))))
        return true;
    const Layout& layout = vocabulary.layout();
    Spelling spelling = vocabulary.alphabets().spell(chunk).value_or(Spelling());
    while (!spelling.empty() && layout.has_role(spelling[0], Layout::kEncloses))
        spelling = spelling.slice(1);
    // Initials, as in "U.S."
    if (spelling.size >= 4 && spelling[1] == spelling.back() &&
        spelling[spelling.size - 3U] == spelling.back())
        return true;
    return spelling.size > 1 && vocabulary.find_word(spelling).is_known;
}

}  // namespace

bool starts_sentence(const Vocabulary& vocabulary, std::string_view text) {
    const Layout& layout = vocabulary.layout();
    const auto ends_in = [&](Layout::Role role) {
        return !text.empty() && layout.has_role(layout.find_letter(utf8::get_last(text)), role);
    };
    const auto drop_enclosing = [&] {
        while (ends_in(Layout::kEncloses)) text = utf8::drop_last(text, 1);
    };
    drop_enclosing();
    const std::string_view whole = text;
    bool is_separated = false;
    for (unsigned count = 0; count <= kMaxSkippedEmojiCount; ++count) {
        const std::size_t size = text.size();
        text = trim_whitespace_end(text);
        is_separated = is_separated || text.size() != size;
        if (kIsSmall || !drop_emoji(text)) break;
        is_separated = true;
    }
    if (text.empty() || whole.find('\n', text.size()) != std::string_view::npos) return true;
    if (!is_separated) return false;
    const bool ends_in_full_stop = text.back() == '.';
    drop_enclosing();
    text = trim_whitespace_end(text);  // French has a space before a closing quote.
    return !text.ends_with("..") && ends_in(Layout::kEndsSentence) &&
           !(ends_in_full_stop && ends_in_abbreviation(vocabulary, text));
}

}  // namespace ninekey
