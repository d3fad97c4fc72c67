// Writes the network section of a pack.
#pragma once

#include <vector>

#include "builder/section_writers.hpp"

namespace ninekey {

/// `entries` are in word id order. Omits the embeddings of other words. Throws std::runtime_error
/// if the dimensions of `model.network` are inconsistent or exceed Network::kMaxWidth.
void write_network(const Model& model, const Layout& layout,
                   const std::vector<LexiconEntry>& entries, ArrayWriter& writer);

}  // namespace ninekey
