// The index of the stored contacts: a bit-sliced signature file.
#pragma once

#include <map>
#include <optional>

#include "contacts/record_table.hpp"

namespace ninekey {

/// A bit matrix has one column for each contact, in id order, and a fixed number of rows. Each term
/// of a contact sets a few bits in its column; a search intersects the rows of the query's term,
/// and verifies the candidates. Unlike posting lists, the layout does not depend on the terms, so
/// clearing a contact's bits leaves only its id and the length of its keystrokes.
///
/// A view of the bytes of `serialize`, which must outlive it. Thread-safe.
class SignatureIndex {
public:
    /// For each address in the viewed bytes, a mask of bits.
    using BitMasks = std::map<const unsigned char*, unsigned char>;

    /// `records` must be sorted by id.
    [[nodiscard]] static std::string serialize(std::span<const IndexRecord> records);

    /// `bytes` must be aligned to 8. Returns `nullopt` if it has the wrong structure.
    [[nodiscard]] static std::optional<SignatureIndex> open(std::string_view bytes);

    /// As ContactIndex::find, for the result of `encode_query` or `get_name_hash_keys`. Empty
    /// `keys` match the favorites and the contacts that have calls. The records of `overlay`,
    /// sorted by id, replace those with the same id.
    [[nodiscard]] std::vector<ContactIndex::Found> find(std::string_view keys,
                                                        std::span<const IndexRecord> overlay,
                                                        std::size_t limit,
                                                        std::size_t offset) const;

    /// Returns the bits to clear to erase each contact that `overlay` removes or gives other keys.
    [[nodiscard]] BitMasks find_stale_bits(std::span<const IndexRecord> overlay) const;

private:
    [[nodiscard]] std::span<const std::uint64_t> get_row(std::size_t row_index) const;

    /// Calls `visit(slot)`, in rank order and while it returns true, for the columns that have a
    /// bit in all of `row_indexes`.
    template <class Visit>
    void for_each_candidate(std::span<const std::size_t> row_indexes, Visit visit) const;

    RecordTable records_;
    std::span<const std::uint64_t> weights_;
    std::span<const std::uint64_t> matrix_;
};

}  // namespace ninekey
