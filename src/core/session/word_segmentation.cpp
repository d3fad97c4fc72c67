#include "core/session/word_segmentation.hpp"

#include "base/bytes.hpp"
#include "base/utf8.hpp"
#include "core/text/graphemes.hpp"
#include "core/text/scripts.hpp"

namespace ninekey {
namespace {

/// The size of the longest word of the packs or the user that starts `text`; 0 if there is none.
std::size_t measure_word(const Vocabulary& vocabulary, const Converter* converter,
                         std::string_view text) {
    std::size_t size = 0;
    const bool is_converted = is_han_or_kana(utf8::get_first(text));
    if (is_converted && converter == nullptr) return 0;
    if (is_converted) {
        converter->for_each_prefix_word(
            text, [&](const Converter::Segment& word) { size = std::max(size, word.text.size()); });
    }
    for (std::string_view rest = text; is_unspaced(utf8::get_first(rest));) {
        rest.remove_prefix(get_first_grapheme(rest).size());
        const std::string_view prefix = make_string_view(text.data(), rest.data());
        if (is_converted) {
            if (prefix.size() > kMaxPhraseBytes) break;
            const UserWords& words = vocabulary.user().words();
            const UserWordId id = prefix.size() > size ? words.find(prefix) : kNoUserWord;
            if (id != kNoUserWord && words[id].is_learned()) size = prefix.size();
        } else {
            const auto spelling = vocabulary.alphabets().spell(prefix);
            if (!spelling || !vocabulary.has_prefix(vocabulary.layout().get_keys(*spelling))) break;
            if (vocabulary.find_word(*spelling).is_known) size = prefix.size();
        }
    }
    return size;
}

}  // namespace

void for_each_unspaced_word(const Vocabulary& vocabulary, const Converter* converter,
                            std::string_view text, FunctionRef<void(std::string_view)> visit) {
    const char* unknown_begin = text.data();
    const auto flush_unknown = [&] {
        if (unknown_begin != text.data()) visit(make_string_view(unknown_begin, text.data()));
    };
    while (!text.empty()) {
        std::string_view rest = text;
        const bool is_in_run = is_unspaced(utf8::consume(rest));
        const std::size_t size = is_in_run ? measure_word(vocabulary, converter, text) : 0;
        if (is_in_run && size == 0) {
            text.remove_prefix(get_first_grapheme(text).size());
            continue;
        }
        flush_unknown();
        if (is_in_run) visit({text.data(), size});
        text.remove_prefix(is_in_run ? size : text.size() - rest.size());
        unknown_begin = text.data();
    }
    flush_unknown();
}

}  // namespace ninekey
