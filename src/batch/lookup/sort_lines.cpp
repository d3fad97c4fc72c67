#include "batch/lookup/sort_lines.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "ninekey/keypad.hpp"

namespace ninekey {
namespace {

/// Returns the line that contains `position`, without its line feed. `first` must start a line.
std::span<char> find_line(const char* first, char* position) {
    char* begin = position;
    while (begin != first && begin[-1] != '\n') --begin;
    while (*position != '\n') ++position;
    return {begin, position};
}

char* get_next_line(std::span<char> line) {
    return line.data() + line.size() + 1;
}

std::string_view to_view(std::span<char> line) {
    return {line.data(), line.size()};
}

/// Returns the first line in [first, last) for which `is_before` is false.
template <class IsBefore>
char* partition_point(char* first, const char* last, IsBefore is_before) {
    while (first != last) {
        const std::span<char> line = find_line(first, first + (last - first) / 2);
        if (is_before(to_view(line))) {
            first = get_next_line(line);
        } else {
            last = line.data();
        }
    }
    return first;
}

/// Calls `reorder` on an index of the lines, and rewrites them in that order.
template <class Reorder>
void reorder_lines(char* first, char* last, Reorder reorder) {
    std::string copy(first, last);
    std::vector<std::string_view> lines;
    for (char* cursor = copy.data(); cursor != copy.data() + copy.size();
         cursor += lines.back().size() + 1) {
        lines.push_back(to_view(find_line(cursor, cursor)));
    }
    reorder(lines);
    for (const std::string_view line : lines)
        first = std::copy_n(line.data(), line.size() + 1, first);
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves the longer side.
void merge_runs(char* first, char* middle, char* last, std::size_t run_size) {
    if (first == middle || middle == last) return;
    if (!alphabetical(to_view(find_line(middle, middle)), to_view(find_line(first, middle - 1))))
        return;
    if (static_cast<std::size_t>(last - first) <= run_size) {
        return reorder_lines(first, last, [&](std::vector<std::string_view>& lines) {
            const auto second = lines.begin() + std::count(first, middle, '\n');
            std::ranges::inplace_merge(lines, second, alphabetical);
        });
    }
    // Move the middle line of the longer side to its final position, and merge on both sides.
    const bool is_pivot_left = middle - first >= last - middle;
    const std::span<char> pivot = is_pivot_left ? find_line(first, first + (middle - first) / 2)
                                                : find_line(middle, middle + (last - middle) / 2);
    const auto is_before = [&](std::string_view line) {
        return alphabetical(line, to_view(pivot));
    };
    char* left_split = is_pivot_left ? pivot.data() : partition_point(first, middle, is_before);
    char* right_split =
        is_pivot_left ? partition_point(middle, last, is_before) : get_next_line(pivot);
    char* new_middle = std::rotate(left_split, middle, right_split);
    char* pivot_begin = is_pivot_left ? new_middle : new_middle - pivot.size() - 1;
    merge_runs(first, left_split, pivot_begin, run_size);
    merge_runs(pivot_begin + pivot.size() + 1, right_split, last, run_size);
}

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): each call halves the text.
void sort_lines(std::span<char> text, std::size_t run_size) {
    char* first = text.data();
    char* last = first + text.size();
    if (text.size() <= run_size) {
        return reorder_lines(first, last, [](std::vector<std::string_view>& lines) {
            std::ranges::sort(lines, alphabetical);
        });
    }
    const std::span<char> line = find_line(first, first + text.size() / 2);
    char* middle = line.data() == first ? get_next_line(line) : line.data();
    if (middle == last) return;
    sort_lines({first, middle}, run_size);
    sort_lines({middle, last}, run_size);
    merge_runs(first, middle, last, run_size);
}

}  // namespace ninekey
