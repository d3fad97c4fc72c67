// A contact as the indexes store it, and the ranking of matches.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "ninekey/contact_index.hpp"

namespace ninekey {

struct IndexRecord {
    /// The minimum `weight` of a favorite or of a contact that has calls.
    static constexpr std::uint64_t kMinFrequentWeight = std::uint64_t{1} << 33;

    ContactId id;
    std::uint64_t weight;    ///< Within a kind of match, the greater ranks first.
    std::string keystrokes;  ///< from `encode_contact`
};

/// An IndexRecord that does not own its keystrokes.
struct RecordView {
    ContactId id;
    std::uint64_t weight;
    std::string_view keystrokes;
};

[[nodiscard]] std::vector<RecordView> make_record_views(std::span<const IndexRecord> records);

/// Throws TextError if a text is not UTF-8.
[[nodiscard]] IndexRecord make_index_record(ContactId id, const Contact& contact);

/// Merges the matches of several sources into one page of results. Not thread-safe.
class ResultPage {
public:
    ResultPage(std::size_t limit, std::size_t offset)
        : offset_(offset), end_offset_(limit + std::min(offset, SIZE_MAX - limit)) {
        matches_.reserve(kInitialCapacity);
    }

    /// The maximum number of matches that a source in rank order needs to add.
    [[nodiscard]] std::size_t get_end_offset() const { return end_offset_; }

    void add_match(ContactId id, std::uint64_t weight, MatchKind kind) {
        matches_.emplace_back(kind, ~weight, id);
    }

    /// Adds the `records` that `keys` match, and whose weight is at least `min_weight`.
    void scan_records(std::span<const IndexRecord> records, std::string_view keys,
                      Tolerance tolerance = Tolerance::kExact, std::uint64_t min_weight = 0);

    [[nodiscard]] std::vector<ContactIndex::Found> rank_matches();

private:
    static constexpr std::size_t kInitialCapacity = 40;

    std::size_t offset_;
    std::size_t end_offset_;
    std::vector<std::tuple<MatchKind, std::uint64_t, ContactId>> matches_;
};

}  // namespace ninekey
