// Applies an imported contact to the stored contact of the same person. Thread-safe.
#pragma once

#include <cstddef>
#include <optional>

#include "storage/contact_record.hpp"

namespace ninekey {

enum class UpdateMode {
    kAppend,   ///< The stored names and numbers stay first.
    kPrepend,  ///< The imported ones come first, and their labels win.
    kReplace   ///< Only the imported ones remain.
};

struct UpdateResult {
    ContactRecord contact;
    std::size_t dropped_name_count = 0;  ///< imported names for which there was no capacity
};

/// Every mode keeps the stored star, and the higher of two call scores, so that importing an export
/// neither loses nor doubles calls. A stored number keeps its country unless `corrects_country`.
/// Returns nullopt if the numbers would exceed kMaxFieldCount.
[[nodiscard]] std::optional<UpdateResult> update_contact(const ContactRecord& stored,
                                                         const ContactRecord& imported,
                                                         UpdateMode mode, bool corrects_country);

}  // namespace ninekey
