// Decompiles a pack, so that it can be rebuilt with another layout or size.
#pragma once

#include "builder/model.hpp"

namespace ninekey {

/// Requires a whole pack with status kOk. Throws std::runtime_error if its n-grams are
/// inconsistent. The model does not include a conversion section.
[[nodiscard]] Model extract_model(const Pack& pack);

}  // namespace ninekey
