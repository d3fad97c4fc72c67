#include "contacts/segment.hpp"

#include <numeric>

#include "contacts/typos.hpp"

namespace ninekey {

std::string Segment::serialize(std::vector<RecordView> records) {
    std::sort(records.begin(), records.end(), [](const RecordView& a, const RecordView& b) {
        return std::tie(b.weight, a.id) < std::tie(a.weight, b.id);
    });
    std::vector<std::uint64_t> weights;
    for (const RecordView& record : records) {
        if (record.weight != 0) weights.push_back(record.weight);
    }
    std::vector<RecordSlot> slots_by_id(records.size());
    std::iota(slots_by_id.begin(), slots_by_id.end(), 0);
    std::stable_sort(slots_by_id.begin(), slots_by_id.end(),
                     [&](RecordSlot a, RecordSlot b) { return records[a].id < records[b].id; });

    ArrayWriter writer;
    writer.write_array(std::array{kIndexFormatVersion});
    RecordTable::write(records, writer);
    writer.write_bits(weights);
    writer.write_bits(slots_by_id);
    std::vector<IndexTerm> terms;
    for (std::size_t kind_index = 0; kind_index <= kMatchKindCount; ++kind_index) {
        NgramIndex::Builder builder(IndexTerm::kTagBits, UINT64_MAX);
        for (RecordSlot slot = 0; slot < records.size(); ++slot) {
            extract_terms(records[slot].keystrokes, static_cast<MatchKind>(kind_index), terms);
            for (const IndexTerm term : terms) builder.prefetch_list(term.ngram);
            for (const IndexTerm term : terms) builder.add(term.ngram, slot, term.tag);
        }
        builder.write(writer);
    }
    return writer.bytes();
}

std::optional<Segment> Segment::open(std::string_view bytes) {
    if (reinterpret_cast<std::uintptr_t>(bytes.data()) % 8 != 0) return std::nullopt;
    ArrayReader reader(std::as_bytes(std::span(bytes.data(), bytes.size())));
    const auto version = reader.read_array<std::uint32_t>();
    if (version.size() != 1 || version[0] != kIndexFormatVersion) return std::nullopt;
    Segment segment;
    segment.records_ = RecordTable(reader);
    segment.weights_ = reader.read_bits();
    segment.slots_by_id_ = reader.read_bits();
    for (NgramIndex& index : segment.indexes_by_kind_)
        index = NgramIndex(reader, IndexTerm::kTagBits);
    if (!reader.is_valid() || segment.slots_by_id_.size() != segment.records_.size())
        return std::nullopt;
    return segment;
}

bool Segment::contains(ContactId id) const {
    const auto get_nth_id = [&](std::uint32_t index) {
        return records_.get_id(static_cast<RecordSlot>(slots_by_id_[index]));
    };
    const std::uint32_t lower_bound = partition_point(
        0, records_.size(), [&](std::uint32_t index) { return get_nth_id(index) < id; });
    return lower_bound < records_.size() && get_nth_id(lower_bound) == id;
}

void Segment::find(std::string_view keys, Tolerance tolerance,
                   const std::function<bool(RecordSlot, MatchKind)>& visit) const {
    if (keys.empty()) {
        for (RecordSlot slot = 0; slot < records_.size() && visit(slot, MatchKind::kStart);) ++slot;
        return;
    }
    bool should_continue = true;
    for (std::size_t kind_index = 0; kind_index < kMatchKindCount && should_continue;
         ++kind_index) {
        const auto kind = static_cast<MatchKind>(kind_index);
        const auto verify_candidate = [&](std::uint64_t value) {
            const auto slot = static_cast<RecordSlot>(value);
            if (value < records_.size() &&
                match_contact(records_.get_keystrokes(slot), keys) == kind)
                should_continue = visit(slot, kind);
            return should_continue;
        };
        const NgramIndex& index = indexes_by_kind_[kind_index];
        const IndexTerm term = make_query_term(keys, kind);
        if (kind != MatchKind::kWhole && keys.size() < kNgramLength) {
            index.for_each_with_prefix(term.ngram, keys.size(), verify_candidate);
        } else {
            index.for_each(term.ngram, [&](std::uint64_t value, unsigned tag) {
                return (tag & term.tag) != term.tag || verify_candidate(value);
            });
        }
    }
    if (should_continue && allows_typo(keys, tolerance)) find_typos(keys, visit);
}

void Segment::find_typos(std::string_view keys,
                         const std::function<bool(RecordSlot, MatchKind)>& visit) const {
    // A bitmap merges the posting lists, of which there are about 100.
    std::vector<std::uint64_t> candidates(records_.size() / 64 + 1);
    for (const IndexTerm term : list_typo_query_terms(keys)) {
        indexes_by_kind_.back().for_each(term.ngram, [&](std::uint64_t slot, unsigned tag) {
            if ((tag & term.tag) == term.tag && slot < records_.size())
                candidates[static_cast<RecordSlot>(slot) / 64] |= std::uint64_t{1} << slot % 64;
            return true;
        });
    }
    for (RecordSlot word_index = 0; word_index < candidates.size(); ++word_index) {
        for (std::uint64_t word = candidates[word_index]; word != 0; word &= word - 1) {
            const RecordSlot slot = 64 * word_index + static_cast<unsigned>(std::countr_zero(word));
            const auto kind =
                match_contact(records_.get_keystrokes(slot), keys, Tolerance::kOneTypo);
            if (kind == MatchKind::kTypo && !visit(slot, MatchKind::kTypo)) return;
        }
    }
}

}  // namespace ninekey
