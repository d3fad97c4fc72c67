// The ids and keystrokes of index records, as packed arrays.
#pragma once

#include "base/array_writer.hpp"
#include "contacts/index_record.hpp"

namespace ninekey {

/// The position of a record in a RecordTable.
using RecordSlot = std::uint32_t;

/// A view of the bytes of `write`, which must outlive it. Corrupt bytes cause wrong values, but no
/// out-of-bounds read. Thread-safe.
class RecordTable {
public:
    static void write(std::span<const RecordView> records, ArrayWriter& writer);

    RecordTable() = default;
    explicit RecordTable(ArrayReader& reader);

    [[nodiscard]] RecordSlot size() const { return ids_.size(); }
    [[nodiscard]] ContactId get_id(RecordSlot slot) const {
        return static_cast<ContactId>(ids_[slot]);
    }

    [[nodiscard]] std::string_view get_keystrokes(RecordSlot slot) const {
        const auto end = std::min<std::uint64_t>(offsets_[slot + 1], keystrokes_.size());
        return make_string_view(keystrokes_.data() + std::min<std::uint64_t>(offsets_[slot], end),
                                keystrokes_.data() + end);
    }

private:
    BitArray ids_;
    BitArray offsets_;
    std::span<const char> keystrokes_;
};

}  // namespace ninekey
