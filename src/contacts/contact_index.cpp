#include "ninekey/contact_index.hpp"

#include <atomic>
#include <deque>
#include <mutex>
#include <unordered_set>

#include "contacts/segment.hpp"

namespace ninekey {
namespace {

/// Up to this many edits are scanned linearly. A search compacts more than that into a segment, so
/// a series of edits is indexed once.
constexpr std::size_t kMaxUnindexedCount = 64;
constexpr std::size_t kGrowthFactor = 4;

struct Layer {
    std::string owned_bytes;  ///< empty if the caller owns the segment's bytes
    Segment segment;
    std::unordered_set<ContactId> deleted_ids;
};

}  // namespace

/// A log-structured merge tree: an edit marks the old record as deleted, and goes to `unindexed`.
struct ContactIndex::Layers {
    /// Moves `unindexed`, if it is too long to scan, into a new layer, merged with those that are
    /// up to kGrowthFactor larger.
    void compact() {
        if (!needs_compaction) return;
        const std::scoped_lock lock(compaction_mutex);
        if (!needs_compaction) return;
        std::vector<RecordView> records = make_record_views(unindexed);
        std::size_t kept_count = indexed.size();
        for (; kept_count > 0; --kept_count) {
            const Layer& layer = indexed[kept_count - 1];
            const RecordTable& table = layer.segment.records();
            if (table.size() > kGrowthFactor * records.size()) break;
            for (RecordSlot slot = 0; slot < table.size(); ++slot) {
                if (layer.deleted_ids.contains(table.get_id(slot))) continue;
                records.push_back({table.get_id(slot), layer.segment.get_weight(slot),
                                   table.get_keystrokes(slot)});
            }
        }
        std::string bytes = Segment::serialize(std::move(records));
        indexed.resize(kept_count);
        Layer& layer = indexed.emplace_back();
        layer.owned_bytes = std::move(bytes);
        layer.segment = Segment::open(layer.owned_bytes).value();
        unindexed = std::vector<IndexRecord>();
        unindexed_ids = std::unordered_set<ContactId>();
        needs_compaction = false;
    }

    std::deque<Layer> indexed;  ///< oldest and largest first
    std::vector<IndexRecord> unindexed;
    std::unordered_set<ContactId> unindexed_ids;
    /// Concurrent searches lock the mutex only while this is set, and one of them compacts.
    std::atomic<bool> needs_compaction = false;
    std::mutex compaction_mutex;
};

struct ContactIndex::Builder::Records : std::vector<IndexRecord> {};

ContactIndex::Builder::Builder() : records_(std::make_unique<Records>()) {}
ContactIndex::Builder::~Builder() = default;

void ContactIndex::Builder::add(ContactId id, const Contact& contact) {
    records_->push_back(make_index_record(id, contact));
}

std::string ContactIndex::Builder::bytes() const {
    return Segment::serialize(make_record_views(*records_));
}

ContactIndex::ContactIndex() : layers_(std::make_unique<Layers>()) {}
ContactIndex::ContactIndex(ContactIndex&& other) noexcept = default;
ContactIndex& ContactIndex::operator=(ContactIndex&& other) noexcept = default;
ContactIndex::~ContactIndex() = default;

std::optional<ContactIndex> ContactIndex::open(std::string_view bytes) {
    const std::optional<Segment> segment = Segment::open(bytes);
    if (!segment) return std::nullopt;
    ContactIndex index;
    index.layers_->indexed.emplace_back().segment = *segment;
    return index;
}

void ContactIndex::put(ContactId id, const Contact& contact) {
    IndexRecord record = make_index_record(id, contact);
    remove(id);
    layers_->unindexed_ids.insert(id);
    layers_->unindexed.push_back(std::move(record));
    layers_->needs_compaction = layers_->unindexed.size() > kMaxUnindexedCount;
}

void ContactIndex::remove(ContactId id) {
    if (layers_->unindexed_ids.erase(id) != 0) {
        layers_->compact();
        std::erase_if(layers_->unindexed,
                      [&](const IndexRecord& record) { return record.id == id; });
    }
    for (Layer& layer : layers_->indexed) {
        if (layer.segment.contains(id)) layer.deleted_ids.insert(id);
    }
}

std::vector<ContactIndex::Found> ContactIndex::find(std::string_view digits, std::size_t limit,
                                                    std::size_t offset, Tolerance tolerance) const {
    const std::string keys = encode_query(digits);
    layers_->compact();
    ResultPage page(limit, offset);
    for (const Layer& layer : layers_->indexed) {
        std::size_t match_count = 0;
        layer.segment.find(keys, tolerance, [&](RecordSlot slot, MatchKind kind) {
            const ContactId id = layer.segment.records().get_id(slot);
            if (layer.deleted_ids.contains(id)) return true;
            page.add_match(id, layer.segment.get_weight(slot), kind);
            return ++match_count < page.get_end_offset();
        });
    }
    page.scan_records(layers_->unindexed, keys, tolerance);
    return page.rank_matches();
}

}  // namespace ninekey
