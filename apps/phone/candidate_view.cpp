#include "candidate_view.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "core/session/composition.hpp"
#include "core/text/graphemes.hpp"
#include "engine/key_legends.hpp"
#include "formatting/format_text.hpp"

namespace ninekey::phone {
namespace {

using Mode = Session::Mode;

constexpr std::size_t kPageSize = Composition::kPageSize;
/// The cells on both sides of a candidate, for its brackets or arrows.
constexpr int kMarkerWidth = 2;

std::vector<std::string> read_candidates(const Session& session, std::size_t begin,
                                         std::size_t end) {
    std::vector<std::string> texts;
    for (std::size_t index = begin; index < std::min(end, session.candidate_count()); ++index)
        texts.push_back(make_visible(session.candidate(index).text()));
    return texts;
}

/// The positions of the leading `texts` that fit in `area`, which are at least one.
std::vector<Point> lay_out_rows(std::span<const std::string> texts, Area area, int padding) {
    std::vector<Point> positions;
    for (Point position = {0, 0}; const std::string& text : texts) {
        const int width = get_display_width(text) + padding;
        if (position.column != 0 && position.column + width > area.width)
            position = {position.row + 1, 0};
        if (position.row != 0 && position.row >= area.height) break;
        positions.push_back(position);
        position.column += width;
    }
    return positions;
}

void draw_symbols(Area area, const Session& session) {
    constexpr int kSpacing = 2;
    const std::vector<std::string> symbols = read_candidates(session, 0, kPageSize);
    area.width += kSpacing;  // which the last symbol of a row does not need
    const std::vector<Point> positions = lay_out_rows(symbols, area, 2 + kSpacing);
    area.width -= kSpacing;
    for (std::size_t index = 0; index < positions.size(); ++index) {
        area.get_writer(positions[index].row, positions[index].column)
            .write(format_text("{} ", (index + 1) % kPageSize), Style::kBold)
            .write(symbols[index]);
    }
}

/// Draws the candidates from `begin` to `end`, scrolled to the selected one.
void draw_candidates(Area area, const Session& session, std::size_t begin, std::size_t end) {
    const Area overflow_indicator = area.split_right(1);
    const std::vector<std::string> page = read_candidates(session, begin, end);
    const auto selected = session.selected();
    const auto left = session.find_side_candidate(Action::kLeft);
    const auto right = session.find_side_candidate(Action::kRight);
    // The side candidates follow the selected one, so they are visible if they fit.
    const std::size_t last_index =
        std::min(std::max(selected.value_or(0), right.value_or(0)), end - 1);

    std::span<const std::string> texts = page;
    std::vector<Point> positions = lay_out_rows(texts, area, kMarkerWidth);
    for (; !texts.empty() && begin < selected && begin + positions.size() <= last_index; ++begin) {
        texts = texts.subspan(1);
        positions = lay_out_rows(texts, area, kMarkerWidth);
    }
    for (std::size_t index = begin; const auto& [row, column] : positions) {
        RowWriter writer = area.get_writer(row, column);
        const std::string& text = texts[index - begin];
        if (selected == index) {
            writer.write(format_text("[{}]", text), Style::kSelected);
        } else {
            writer.write(left == index ? "←" : " ", Style::kBold)
                .write(text)
                .write(right == index ? "→" : " ", Style::kBold);
        }
        ++index;
    }
    if (begin + positions.size() < session.candidate_count())
        overflow_indicator.get_writer(area.height - 1).write("›", Style::kDim);
}

/// Of a long reading, draws the end.
void draw_reading(Area area, std::string_view reading, bool is_tapping) {
    const bool is_truncated = get_display_width(reading) >= area.width;
    while (!reading.empty() && get_display_width(reading) >= area.width)
        reading.remove_prefix(get_first_grapheme(reading).size());
    const std::string_view last = is_tapping ? get_last_grapheme(reading) : "";
    reading.remove_suffix(last.size());
    area.get_writer(0)
        .write(is_truncated ? "…" : " ", Style::kDim)
        .write(reading, Style::kBold)
        .write(last, Style::kSelected);
}

/// Removes `row_count` rows and their frame from `area`, or as many as leave a row for the message.
Area split_bar(Area& area, int row_count, std::string_view title = {}) {
    constexpr int kMinMessageHeight = 3;
    const int height = std::min(row_count + 2, area.height - kMinMessageHeight);
    return area.split_bottom(height >= 3 ? height : 1).draw_frame(title);
}

}  // namespace

void draw_candidate_bar(Area& area, const Session& session, bool is_tapping) {
    constexpr int kPageRowCount = 3;
    const std::size_t count = session.candidate_count();
    if (session.mode() == Mode::kSymbols)
        return draw_symbols(split_bar(area, kPageRowCount), session);
    if (session.mode() != Mode::kCompose)
        return draw_candidates(split_bar(area, 1), session, 0, count);

    const std::size_t page = session.selected().value_or(0) / kPageSize;
    const std::size_t page_count = (count + kPageSize - 1) / kPageSize;
    Area bar = split_bar(area, 1 + kPageRowCount,
                         page_count > 1 ? format_text("{}/{}", page + 1, page_count) : "");
    if (bar.height > 1) draw_reading(bar.split_top(1), session.reading().text, is_tapping);
    draw_candidates(bar, session, page * kPageSize, (page + 1) * kPageSize);
}

void draw_syllable_column(Area& area, const Session& session) {
    constexpr int kColumnWidth = 12;
    if (area.width < 2 * kColumnWidth || area.height < 3) return;
    const Area column = area.split_right(kColumnWidth).draw_frame("#");
    const Session::Reading reading = session.reading();
    const auto row_count = static_cast<std::size_t>(column.height);
    const std::size_t begin = reading.selected_syllable / row_count * row_count;
    for (std::size_t index = begin; index < reading.syllables.size(); ++index) {
        const bool is_selected = index == reading.selected_syllable;
        const std::string_view syllable = reading.syllables[index];
        column.get_writer(static_cast<int>(index - begin))
            .write(is_selected ? format_text("[{}]", syllable) : format_text(" {}", syllable),
                   is_selected ? Style::kSelected : Style::kDefault);
    }
}

}  // namespace ninekey::phone
