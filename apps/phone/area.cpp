#include "area.hpp"

#include <curses.h>

#include <algorithm>
#include <cstdlib>
#include <cwchar>

#include "base/utf8.hpp"
#include "core/text/graphemes.hpp"

namespace ninekey::phone {
namespace {

constexpr short kAccentPair = 1;
attr_t accent_attributes = A_NORMAL;

attr_t get_attributes(Style style) {
    switch (style) {
        case Style::kDim:
            return A_DIM;
        case Style::kBold:
            return A_BOLD | accent_attributes;
        case Style::kPreedit:
            return A_UNDERLINE;
        case Style::kSelected:
            return A_REVERSE | accent_attributes;
        case Style::kMatched:
            return A_BOLD | A_UNDERLINE | accent_attributes;
        default:
            return A_NORMAL;
    }
}

wchar_t consume_printable(std::string_view& text) {
    const auto character = static_cast<wchar_t>(utf8::consume(text));
    if (character == L'\t') return L' ';
    return character == 0 || wcwidth(character) < 0 ? L'\uFFFD' : character;
}

std::size_t get_first_row_size(std::string_view text, int width) {
    std::size_t break_offset = 0;
    for (std::string_view remaining = text; !remaining.empty();) {
        const std::size_t size = text.size() - remaining.size();
        if (remaining.front() == '\n') return size;
        if (remaining.front() == ' ' && width >= 0) break_offset = size + 1;
        const std::string_view grapheme = get_first_grapheme(remaining);
        remaining.remove_prefix(grapheme.size());
        width -= get_display_width(grapheme);
        if (width < 0 && size > 0) return break_offset != 0 ? break_offset : size;
    }
    return text.size();
}

}  // namespace

RowWriter& RowWriter::write(std::string_view text, Style style) {
    wattrset(stdscr, static_cast<int>(get_attributes(style)));
    while (!text.empty() && position_.column <= end_column_) {
        const wchar_t character = consume_printable(text);
        const int column = position_.column;
        position_.column += wcwidth(character);
        if (position_.column <= end_column_)
            mvwaddnwstr(stdscr, position_.row, column, &character, 1);
    }
    return *this;
}

Area Area::split_top(int rows) {
    rows = std::min(rows, height);
    top += rows;
    height -= rows;
    return {top - rows, left, rows, width};
}

Area Area::split_bottom(int rows) {
    rows = std::min(rows, height);
    height -= rows;
    return {top + height, left, rows, width};
}

Area Area::split_right(int columns) {
    columns = std::min(columns, width);
    width -= columns;
    return {top, left + width, height, columns};
}

Area Area::draw_frame(std::string_view title, Style border) const {
    if (height < 3 || width < 5) return *this;
    for (int row = 0; row < height; ++row) {
        const bool is_top = row == 0;
        if (!is_top && row < height - 1) {
            get_writer(row).write("│", border);
            get_writer(row, width - 1).write("│", border);
            continue;
        }
        RowWriter border_writer = get_writer(row).write(is_top ? "╭" : "╰", border);
        for (int column = 2; column < width; ++column) border_writer.write("─", border);
        border_writer.write(is_top ? "╮" : "╯", border);
    }
    if (!title.empty())
        RowWriter({top, left + 1}, width - 2).write(" ").write(title, Style::kBold).write(" ");
    return {top + 1, left + 2, height - 2, width - 4};
}

RowWriter Area::get_writer(int row, int column) const {
    return {{top + row, left + column}, row < height ? width - column : -1};
}

void initialize_styles() {
    const char* no_color = std::getenv("NO_COLOR");
    if ((no_color != nullptr && *no_color != '\0') || !has_colors()) return;
    start_color();
    use_default_colors();
    if (init_pair(kAccentPair, COLOR_CYAN, -1) == OK)
        accent_attributes = static_cast<attr_t>(COLOR_PAIR(kAccentPair));
}

int get_display_width(std::string_view text) {
    int width = 0;
    while (!text.empty()) width += wcwidth(consume_printable(text));
    return width;
}

std::vector<std::string_view> wrap_text(std::string_view text, int width) {
    std::vector<std::string_view> rows;
    for (;;) {
        rows.push_back(text.substr(0, get_first_row_size(text, width)));
        text.remove_prefix(rows.back().size());
        if (text.empty()) return rows;
        if (text.front() == '\n') text.remove_prefix(1);
    }
}

}  // namespace ninekey::phone
