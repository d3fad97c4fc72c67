#pragma once

#include <cstddef>
#include <span>

namespace ninekey {

/// Sorts UTF-8 lines, each ending in a line feed, alphabetically and in place. Runs of up to
/// `run_size` bytes are sorted through an index and then merged by rotation, so the extra memory
/// does not grow with `text`.
void sort_lines(std::span<char> text, std::size_t run_size = std::size_t{256} << 10);

}  // namespace ninekey
