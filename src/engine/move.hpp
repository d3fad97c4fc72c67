// An edge of the planner's search, and the text that it should type. Value types.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ninekey {

struct MoveTarget {
    std::string_view text;  ///< What the screen should become.
    std::size_t offset;     ///< The screen matches this many bytes of it.
    std::size_t goal;       ///< The search ends at this offset, so no move needs to pass it.
};

/// A proposal, which may turn out to be wrong.
struct Move {
    std::string keys;
    /// If not 0, the keys should select a candidate that ends at this offset of the text. Moves
    /// that agree in this and in `commits` lead to equivalent states.
    std::size_t end_offset = 0;
    bool commits = false;  ///< It takes that candidate with a side key.
};

using Moves = std::vector<Move>;

}  // namespace ninekey
