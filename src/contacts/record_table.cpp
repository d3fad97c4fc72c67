#include "contacts/record_table.hpp"

namespace ninekey {

void RecordTable::write(std::span<const RecordView> records, ArrayWriter& writer) {
    std::vector<ContactId> ids;
    std::vector<std::uint64_t> offsets = {0};
    std::string keystrokes;
    for (const RecordView& record : records) {
        ids.push_back(record.id);
        keystrokes += record.keystrokes;
        offsets.push_back(keystrokes.size());
    }
    writer.write_bits(ids);
    writer.write_bits(offsets);
    writer.write_array(keystrokes);
}

RecordTable::RecordTable(ArrayReader& reader)
    : ids_(reader.read_bits()),
      offsets_(reader.read_bits()),
      keystrokes_(reader.read_array<char>()) {
    reader.expect(offsets_.size() == size() + 1);
}

}  // namespace ninekey
