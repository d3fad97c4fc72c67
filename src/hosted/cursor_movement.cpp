#include "hosted/cursor_movement.hpp"

#include "base/utf8.hpp"
#include "core/text/graphemes.hpp"
#include "core/text/tokenizer.hpp"

namespace ninekey {

std::size_t find_cursor_offset(const Layout& layout, std::string_view text, std::size_t offset,
                               CursorStep step) {
    while (offset != (step.is_forward ? text.size() : 0)) {
        offset = step.is_forward ? offset + get_first_grapheme(text.substr(offset)).size()
                                 : offset - get_last_grapheme(text.substr(0, offset)).size();
        if (!step.is_by_word || (is_in_word(layout, utf8::get_last(text.substr(0, offset))) &&
                                 !continues_word(layout, text.substr(offset))))
            break;
    }
    return offset;
}

}  // namespace ninekey
