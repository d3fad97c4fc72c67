// Prunes a model to fit a size limit.
#pragma once

#include "builder/pack_writer.hpp"

namespace ninekey {

/// As `write_pack`, but drops the least useful words and n-grams until the pack fits in `budget`
/// bytes. Drops the network if it exceeds a third of `budget`, and the emoji if they exceed a
/// twentieth. Throws std::runtime_error if no pack fits.
[[nodiscard]] std::string write_pack_within(std::size_t budget, Model model, const Layout& layout,
                                            const PackMetadata& metadata, SkippedWords& skipped);

}  // namespace ninekey
