// Finds one key sequence in the fields of a scanned chunk.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "batch/scanner/kernels.hpp"

namespace ninekey {

/// A SIMD prefilter tests four keys of the query at every offset, and only the offsets that pass
/// are compared in full. After a false positive, the mismatching key replaces the oldest probe, so
/// the filter adapts to repetitive text that defeats any fixed choice. Not thread-safe.
class KeyFinder {
public:
    static constexpr std::size_t kNotFound = std::string_view::npos;

    /// `query` must not be empty and must outlive the finder.
    explicit KeyFinder(std::string_view query);

    /// Prefilters `keys`. Two blocks plus the query's length must be readable past their end.
    void set_keys(std::string_view keys);

    /// Returns the first offset at or after `offset` that passed the prefilter, or kNotFound.
    [[nodiscard]] std::size_t find_candidate(std::size_t offset) const;

    /// Returns the query's first offset in `field`, a view of the keys, or kNotFound. O(size).
    [[nodiscard]] std::size_t find_in_field(std::string_view field);

private:
    [[nodiscard]] std::size_t find_candidate(std::size_t offset, std::size_t end) const;

    std::string_view query_;
    std::string_view keys_;
    Probes probes_{};
    std::size_t oldest_probe_ = 0;
    bool has_replaced_probe_ = false;  // once per chunk, whose candidates use the old probes
    std::vector<std::uint64_t> candidates_;
};

}  // namespace ninekey
