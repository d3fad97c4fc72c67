// Drawing in a rectangle of the screen. Text is UTF-8, and sizes are in terminal cells. Drawing
// requires a Terminal, and must happen on its thread. It never fails: output is clipped.
#pragma once

#include <string_view>
#include <vector>

namespace ninekey::phone {

enum class Style { kDefault, kDim, kBold, kPreedit, kSelected, kMatched };

struct Point {
    int row;
    int column;
};

/// Writes along one row.
class RowWriter {
public:
    RowWriter(Point start, int width) : position_(start), end_column_(start.column + width) {}

    /// A tab shows as a space, and another character that is not printable as U+FFFD.
    RowWriter& write(std::string_view text, Style style = Style::kDefault);

    [[nodiscard]] Point position() const { return position_; }

private:
    Point position_;
    int end_column_;
};

struct Area {
    /// Each removes a strip, clamped to the size of this area, and returns it.
    Area split_top(int rows);
    Area split_bottom(int rows);
    Area split_right(int columns);

    /// Draws a border, and returns the area inside it and its padding.
    [[nodiscard]] Area draw_frame(std::string_view title, Style border = Style::kDim) const;

    [[nodiscard]] RowWriter get_writer(int row, int column = 0) const;

    int top;
    int left;
    int height;
    int width;
};

/// Enables color if the terminal supports it and NO_COLOR is unset or empty.
void initialize_styles();

[[nodiscard]] int get_display_width(std::string_view text);

/// Returns at least one row. Breaks `text` at line feeds, after spaces where possible, and
/// otherwise between grapheme clusters.
[[nodiscard]] std::vector<std::string_view> wrap_text(std::string_view text, int width);

}  // namespace ninekey::phone
