#include "storage/signature_index.hpp"

#include <algorithm>
#include <ranges>

#include "contacts/index_terms.hpp"

namespace ninekey {
namespace {

// Each kind of match has a row for every prefix of up to two keys. Longer prefixes and tags share
// the hashed rows. The last row marks the contacts whose weight is not 0.
constexpr std::size_t kShortPrefixCount = kNgramSpans[0] / kNgramSpans[2];
constexpr std::size_t kFirstHashedRow = kMatchKindCount * kShortPrefixCount;
constexpr unsigned kHashBits = 10;
constexpr std::size_t kWeightedRow = kFirstHashedRow + (1U << kHashBits);
constexpr std::size_t kRowCount = kWeightedRow + 1;

constexpr std::size_t count_row_words(std::size_t column_count) {
    return (column_count + 63) / 64;
}

/// Calls `visit(row_index)` for each prefix of the n-gram, and for each bit of the tag.
template <class Visit>
void for_each_term_row(MatchKind kind, IndexTerm term, Visit visit) {
    const auto kind_index = static_cast<std::size_t>(kind);
    const auto visit_hashed_row = [&](std::size_t ngram, std::size_t salt) {
        std::uint64_t hash = (salt * kMatchKindCount + kind_index) * kNgramSpans[0] + ngram;
        hash *= 0x9E3779B97F4A7C15U;
        visit(kFirstHashedRow + ((hash ^ hash >> 32) * 0x9E3779B97F4A7C15U >> (64 - kHashBits)));
    };
    for (std::size_t length = 1; length <= kNgramLength; ++length) {
        const std::size_t prefix = term.ngram - term.ngram % std::size_t{kNgramSpans[length]};
        if (prefix % kNgramSpans[2] == 0)
            visit(kind_index * kShortPrefixCount + prefix / kNgramSpans[2]);
        else
            visit_hashed_row(prefix, 0);
    }
    for_each_set_bit(term.tag, [&](unsigned bit) { visit_hashed_row(term.ngram, 1 + bit); });
}

/// `terms` is scratch space.
template <class Visit>
void for_each_contact_row(std::string_view keystrokes, std::vector<IndexTerm>& terms, Visit visit) {
    for (std::size_t kind_index = 0; kind_index < kMatchKindCount; ++kind_index) {
        const auto kind = static_cast<MatchKind>(kind_index);
        extract_terms(keystrokes, kind, terms);
        for (const IndexTerm term : terms) for_each_term_row(kind, term, visit);
    }
}

}  // namespace

std::string SignatureIndex::serialize(std::span<const IndexRecord> records) {
    const std::size_t word_count = count_row_words(records.size());
    std::vector<std::uint64_t> weights;
    std::vector<std::uint64_t> matrix(kRowCount * word_count);
    std::vector<IndexTerm> terms;
    // The columns of one word are collected in a contiguous buffer, which stays in the cache.
    for (std::size_t word_index = 0; word_index < word_count; ++word_index) {
        std::array<std::uint64_t, kRowCount> words{};
        std::uint64_t bit = 1;
        for (const IndexRecord& record : records.subspan(64 * word_index) | std::views::take(64)) {
            for_each_contact_row(record.keystrokes, terms,
                                 [&](std::size_t row) { words[row] |= bit; });
            if (record.weight != 0) words[kWeightedRow] |= bit;
            weights.push_back(record.weight);
            bit <<= 1;
        }
        for (std::size_t row = 0; row < kRowCount; ++row)
            matrix[row * word_count + word_index] = words[row];
    }
    ArrayWriter writer;
    RecordTable::write(make_record_views(records), writer);
    writer.write_array(weights);
    writer.write_array(matrix);
    return writer.bytes();
}

std::optional<SignatureIndex> SignatureIndex::open(std::string_view bytes) {
    ArrayReader reader(std::as_bytes(std::span(bytes)));
    SignatureIndex index;
    index.records_ = RecordTable(reader);
    index.weights_ = reader.read_array<std::uint64_t>();
    index.matrix_ = reader.read_array<std::uint64_t>();
    if (!reader.is_valid() || index.weights_.size() != index.records_.size() ||
        index.matrix_.size() != kRowCount * count_row_words(index.records_.size()))
        return std::nullopt;
    return index;
}

std::span<const std::uint64_t> SignatureIndex::get_row(std::size_t row_index) const {
    const std::size_t word_count = count_row_words(records_.size());
    return matrix_.subspan(row_index * word_count, word_count);
}

template <class Visit>
void SignatureIndex::for_each_candidate(std::span<const std::size_t> row_indexes,
                                        Visit visit) const {
    std::vector<std::uint64_t> candidates(std::from_range, get_row(row_indexes[0]));
    for (const std::size_t row_index : row_indexes.subspan(1))
        std::ranges::transform(candidates, get_row(row_index), candidates.begin(), std::bit_and());

    const std::span weighted_row = get_row(kWeightedRow);
    std::vector<std::pair<std::uint64_t, RecordSlot>> heap;  // inverted weight, slot
    for (RecordSlot word_index = 0; word_index < candidates.size(); ++word_index) {
        for_each_set_bit(candidates[word_index] & weighted_row[word_index], [&](unsigned bit) {
            const RecordSlot slot = 64 * word_index + bit;
            if (slot < records_.size()) heap.emplace_back(~weights_[slot], slot);
        });
    }
    for (std::ranges::make_heap(heap, std::greater()); !heap.empty(); heap.pop_back()) {
        std::ranges::pop_heap(heap, std::greater());
        if (!visit(heap.back().second)) return;
    }
    for (RecordSlot word_index = 0; word_index < candidates.size(); ++word_index) {
        for (auto word = candidates[word_index] & ~weighted_row[word_index]; word != 0;
             word &= word - 1) {
            const RecordSlot slot = 64 * word_index + static_cast<unsigned>(std::countr_zero(word));
            if (slot < records_.size() && !visit(slot)) return;
        }
    }
}

std::vector<ContactIndex::Found> SignatureIndex::find(std::string_view keys,
                                                      std::span<const IndexRecord> overlay,
                                                      std::size_t limit, std::size_t offset) const {
    ResultPage page(limit, offset);
    std::size_t remaining_count = page.get_end_offset();
    const auto add_match = [&](RecordSlot slot, MatchKind kind) {
        const ContactId id = records_.get_id(slot);
        if (remaining_count == 0 || std::ranges::binary_search(overlay, id, {}, &IndexRecord::id))
            return;
        page.add_match(id, weights_[slot], kind);
        --remaining_count;
    };
    if (keys.empty()) {
        for_each_candidate(std::array{kWeightedRow}, [&](RecordSlot slot) {
            if (weights_[slot] >= IndexRecord::kMinFrequentWeight)
                add_match(slot, MatchKind::kStart);
            return remaining_count != 0;
        });
    } else {
        for (std::size_t index = 0; index < kMatchKindCount && remaining_count != 0; ++index) {
            const auto kind = static_cast<MatchKind>(index);
            std::vector<std::size_t> row_indexes;
            for_each_term_row(kind, make_query_term(keys, kind),
                              [&](std::size_t row) { row_indexes.push_back(row); });
            for_each_candidate(row_indexes, [&](RecordSlot slot) {
                if (match_contact(records_.get_keystrokes(slot), keys) == kind)
                    add_match(slot, kind);
                return remaining_count != 0;
            });
        }
    }
    page.scan_records(overlay, keys, Tolerance::kExact,
                      keys.empty() ? IndexRecord::kMinFrequentWeight : 0);
    return page.rank_matches();
}

SignatureIndex::BitMasks SignatureIndex::find_stale_bits(
    std::span<const IndexRecord> overlay) const {
    BitMasks masks;
    const auto add_bits = [&](const void* array, std::size_t byte_offset, unsigned mask) {
        const unsigned char* address = static_cast<const unsigned char*>(array) + byte_offset;
        if ((*address & mask) != 0) masks[address] |= static_cast<unsigned char>(mask);
    };
    std::vector<IndexTerm> terms;
    for (const IndexRecord& record : overlay) {
        const RecordSlot slot = partition_point(0, records_.size(), [&](RecordSlot other) {
            return records_.get_id(other) < record.id;
        });
        if (slot == records_.size() || records_.get_id(slot) != record.id) continue;
        const std::string_view keystrokes = records_.get_keystrokes(slot);
        if (keystrokes == record.keystrokes && !keystrokes.empty()) continue;
        const auto add_row = [&](std::size_t row) {
            add_bits(get_row(row).data(), slot / 8, 1U << slot % 8);
        };
        for_each_contact_row(keystrokes, terms, add_row);
        add_row(kWeightedRow);
        for (std::size_t offset = 0; offset < sizeof(std::uint64_t); ++offset)
            add_bits(&weights_[slot], offset, 0xFF);
        for (const char& stroke : keystrokes) add_bits(&stroke, 0, 0xFF);
    }
    return masks;
}

}  // namespace ninekey
