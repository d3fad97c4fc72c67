#include "contacts/index_record.hpp"

#include "contacts/matching.hpp"

namespace ninekey {
namespace {

std::uint64_t compute_rank_weight(const Contact& contact) {
    constexpr std::uint64_t kCalledWeight = IndexRecord::kMinFrequentWeight;
    constexpr std::uint64_t kFavoriteWeight = 2 * kCalledWeight;
    constexpr std::uint64_t kPhoneticWeight = 1;
    // The call score and `contact.weight` share 32 bits, because both would not fit in a BitArray.
    const bool has_calls = contact.call_score != 0;
    const std::uint64_t score = has_calls ? contact.call_score : contact.weight;
    return (contact.is_favourite ? kFavoriteWeight : 0) + (has_calls ? kCalledWeight : 0) +
           2 * score + (has_overridden_reading(contact) ? kPhoneticWeight : 0);
}

}  // namespace

IndexRecord make_index_record(ContactId id, const Contact& contact) {
    return {id, compute_rank_weight(contact), encode_contact(contact)};
}

std::vector<RecordView> make_record_views(std::span<const IndexRecord> records) {
    std::vector<RecordView> views;
    for (const auto& [id, weight, keystrokes] : records) views.push_back({id, weight, keystrokes});
    return views;
}

void ResultPage::scan_records(std::span<const IndexRecord> records, std::string_view keys,
                              Tolerance tolerance, std::uint64_t min_weight) {
    for (const IndexRecord& record : records) {
        if (record.weight < min_weight) continue;
        if (const auto kind = match_contact(record.keystrokes, keys, tolerance))
            add_match(record.id, record.weight, *kind);
    }
}

std::vector<ContactIndex::Found> ResultPage::rank_matches() {
    std::sort(matches_.begin(), matches_.end());
    const std::size_t end = std::min(end_offset_, matches_.size());
    std::vector<ContactIndex::Found> results;
    results.reserve(end - std::min(offset_, end));
    for (std::size_t index = offset_; index < end; ++index) {
        const auto& [kind, inverted_weight, id] = matches_[index];
        results.push_back({id, kind});
    }
    return results;
}

}  // namespace ninekey
