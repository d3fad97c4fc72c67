#include "message_screen.hpp"

#include <algorithm>
#include <climits>
#include <cuchar>
#include <ranges>
#include <utility>

#include "base/utf8.hpp"
#include "candidate_view.hpp"
#include "formatting/format_text.hpp"
#include "hints.hpp"
#include "unicode/strings.hpp"

namespace ninekey::phone {
namespace {

/// Returns a part of `text` around `cursor` that overfills `area`, which bounds the drawing time.
/// Its start advances in large steps, because that can move the line breaks.
std::string_view get_visible_part(std::string_view text, std::size_t cursor, Area area) {
    constexpr std::size_t kMaxBytesPerCell = 9;  // a Thai consonant, vowel and tone mark
    const int cell_count = area.height * area.width + 1;
    const std::size_t step = kMaxBytesPerCell * static_cast<std::size_t>(cell_count);
    text = utf8::truncate(text, cursor + step);
    text.remove_prefix((std::max(cursor, step) - step) / step * step);
    while (!text.empty() && utf8::is_continuation(text.front())) text.remove_prefix(1);
    return text;
}

/// Replaces each character with an asterisk.
std::string mask_text(std::string_view text) {
    std::string mask(count_characters(text), '*');
    return mask;
}

}  // namespace

void MessageScreen::handle_event(const Event& event) {
    using enum Event::Kind;
    if (event.kind == kTimeout) return buffer_.time_out();
    if (event.kind == kRedraw) return;
    notice_.clear();
    const bool is_held = std::exchange(is_holding_, false);
    const Session& session = buffer_.session();
    const bool is_symbol_page = session.mode() == Session::Mode::kSymbols;
    if (event.kind == kCharacter) type_character(event.character, is_held);
    if (event.kind == kPaste) buffer_.paste(event.pasted);
    if (event.kind == kBackspace) send_key('<', is_held);
    if (event.kind == kLeft) send_key('[', is_held);
    if (event.kind == kRight) send_key(']', is_held);
    if (event.kind == kUp) buffer_.press('^');
    if (event.kind == kDown) select_next();
    if (event.kind == kPageUp || event.kind == kPageDown) turn_page(event.kind == kPageDown);
    if (event.kind == kEnter)
        send_key('=', is_held || (buffer_.pending().empty() && !is_symbol_page));
}

/// In multi-tap, compose mode and number fields, '*' has another meaning.
void MessageScreen::select_next() {
    const Session& session = buffer_.session();
    const auto selected = session.selected();
    if (selected && session.candidate_count() != 0) {
        buffer_.select((*selected + 1) % session.candidate_count());
    } else if (session.mode() == Session::Mode::kCompose) {
        buffer_.select(0);
    } else if (field_ != Session::Field::kNumber) {
        buffer_.press('*');
    }
}

void MessageScreen::turn_page(bool is_forward) {
    const Session& session = buffer_.session();
    const char key = is_forward ? ']' : '[';
    if (session.mode() == Session::Mode::kSymbols) buffer_.press(key);
    if (session.mode() == Session::Mode::kCompose && session.selected()) buffer_.hold(key);
}

void MessageScreen::send_key(char key, bool is_held) {
    if (!is_held) return buffer_.press(key);
    if (key == '>') return forget_word();
    buffer_.hold(key);
}

void MessageScreen::forget_word() {
    using Kind = Session::WordChange::Kind;
    buffer_.hold('>');
    const auto [kind, word] = buffer_.session().word_change();
    if (kind == Kind::kNone) return;
    if (buffer_.session().mode() == Session::Mode::kCompose) {
        notice_ = format_text("Removed {0}. To undo: ninekey user unblock {0}", word);
    } else if (kind == Kind::kUnblocked) {
        notice_ = format_text("{} is no longer blocked.", word);
    } else {
        notice_ =
            format_text("Removed {}. To undo, spell it after _#; if it stays hidden, add _>", word);
    }
}

void MessageScreen::type_character(char32_t character, bool is_held) {
    if (character == '_' && !is_held) {
        is_holding_ = true;
    } else if (std::u32string_view(U"0123456789 *#<>").contains(character)) {
        send_key(static_cast<char>(character), is_held);
    } else {
        std::array<char, MB_LEN_MAX> bytes{};
        std::mbstate_t state{};
        const std::size_t size = std::c32rtomb(bytes.data(), character, &state);
        if (size <= bytes.size()) buffer_.paste({bytes.data(), size});
    }
}

Point MessageScreen::draw(Area area) const {
    const Session& session = buffer_.session();
    const Session::Mode mode = session.mode();
    draw_candidate_bar(area, session, buffer_.timer_ms() != 0);
    if (mode == Session::Mode::kCompose && method_ == InputMethod::kPinyin)
        draw_syllable_column(area, session);
    const std::string_view title =
        field_ == Session::Field::kText ? "Message" : kFieldNames[std::to_underlying(field_)];
    return draw_text(area.draw_frame(format_text("{} · {}", title, name_of(mode))));
}

Point MessageScreen::draw_text(Area area) const {
    std::string_view text = buffer_.text();
    std::string_view preedit = buffer_.pending();
    auto offset = static_cast<std::size_t>(preedit.data() - text.data());
    std::string masked;
    if (field_ == Session::Field::kPassword) {
        masked = mask_text(text.substr(0, offset));
        offset = masked.size();
        text = (masked += preedit) += mask_text(buffer_.text_after());
        preedit = text.substr(offset, preedit.size());
    }
    const char* const cursor = preedit.data() + preedit.size();
    const auto rows =
        wrap_text(get_visible_part(text, offset + preedit.size(), area), area.width - 1);
    const auto cursor_row = std::max<std::ptrdiff_t>(
        std::ranges::count_if(rows, [&](std::string_view row) { return row.data() <= cursor; }) - 1,
        0);
    const auto hidden_row_count = std::max<std::ptrdiff_t>(cursor_row + 1 - area.height, 0);
    Point position = area.get_writer(0).position();
    for (int row_index = 0;
         const std::string_view row : rows | std::views::drop(hidden_row_count)) {
        const auto get_column = [&](const char* byte) {
            return static_cast<std::size_t>(std::clamp(byte - row.data(), 0Z, std::ssize(row)));
        };
        const std::size_t begin = get_column(preedit.data());
        const std::size_t end = get_column(cursor);
        RowWriter writer = area.get_writer(row_index)
                               .write(row.substr(0, begin))
                               .write(row.substr(begin, end - begin), Style::kPreedit);
        if (hidden_row_count + row_index++ == cursor_row) position = writer.position();
        writer.write(row.substr(end));
    }
    return position;
}

std::string_view MessageScreen::get_hint() const {
    if (!notice_.empty()) return notice_;
    return is_holding_ ? "Now press the key to hold." : get_message_hint(buffer_, field_, method_);
}

}  // namespace ninekey::phone
