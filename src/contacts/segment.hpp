// An immutable inverted index of contacts: one block of bytes, used in place.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "contacts/index_terms.hpp"
#include "contacts/record_table.hpp"

namespace ninekey {

/// Slots are in rank order, so each posting list is ranked and a search can stop early. A view of
/// the bytes of `serialize`, which must outlive it. Thread-safe.
class Segment {
public:
    [[nodiscard]] static std::string serialize(std::vector<RecordView> records);

    /// Returns `nullopt` if `bytes` is not aligned to 8, or has the wrong version or structure.
    [[nodiscard]] static std::optional<Segment> open(std::string_view bytes);

    [[nodiscard]] const RecordTable& records() const { return records_; }
    [[nodiscard]] std::uint64_t get_weight(RecordSlot slot) const {
        return slot < weights_.size() ? weights_[slot] : 0;
    }
    [[nodiscard]] bool contains(ContactId id) const;

    /// Calls `visit(slot, kind)` for each match of `keys`, best first, while it returns true.
    void find(std::string_view keys, Tolerance tolerance,
              const std::function<bool(RecordSlot, MatchKind)>& visit) const;

private:
    void find_typos(std::string_view keys,
                    const std::function<bool(RecordSlot, MatchKind)>& visit) const;

    RecordTable records_;
    BitArray weights_;  // without the trailing zeros
    BitArray slots_by_id_;
    std::array<NgramIndex, kMatchKindCount + 1> indexes_by_kind_;  // the last is for kTypo
};

}  // namespace ninekey
