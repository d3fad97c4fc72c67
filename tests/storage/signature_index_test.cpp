#include "storage/signature_index.hpp"

#include <gtest/gtest.h>

#include "contacts/keystrokes.hpp"
#include "contacts/random_contacts.hpp"

namespace ninekey {
namespace {

std::vector<IndexRecord> make_records(const ContactMap& contacts) {
    std::vector<IndexRecord> records;
    for (const auto& [id, contact] : contacts) records.push_back(make_index_record(id, contact));
    return records;
}

void erase_stale_bits(std::string& bytes, std::span<const IndexRecord> overlay) {
    auto* base = reinterpret_cast<unsigned char*>(bytes.data());
    for (const auto& [address, mask] : SignatureIndex::open(bytes).value().find_stale_bits(overlay))
        base[address - base] &= static_cast<unsigned char>(~mask);
}

class SignatureIndexTest : public testing::TestWithParam<ContactId> {
protected:
    void SetUp() override {
        for (ContactId id = 1; id <= GetParam(); ++id) contacts[2 * id] = generate_contact(random);
        bytes = SignatureIndex::serialize(make_records(contacts));
    }

    Random random{GetParam()};
    ContactMap contacts;
    std::string bytes;
};

TEST_P(SignatureIndexTest, AgreesWithALinearScanAfterEditsAndErasure) {
    std::vector<IndexRecord> overlay;
    for (ContactId id = 0; id < 2 * GetParam() + 10; id += 3) {
        if (random.draw_one_in(2)) {
            contacts.erase(id);
            overlay.push_back({id, 0, ""});
        } else {
            overlay.push_back(make_index_record(id, contacts[id] = generate_contact(random)));
        }
    }
    for (int iteration = 0; iteration < 120; ++iteration) {
        if (iteration == 60) erase_stale_bits(bytes, overlay);
        const ContactQuery query = generate_query(random);
        ASSERT_EQ(SignatureIndex::open(bytes).value().find(encode_query(query.digits), overlay,
                                                           query.limit, query.offset),
                  scan_contacts(contacts, query))
            << query.digits;
    }
}

TEST_P(SignatureIndexTest, ErasureLeavesOnlyTheIdAndTheLength) {
    std::vector<IndexRecord> records = make_records(contacts);
    std::vector<IndexRecord> overlay;
    for (IndexRecord& record : records) {
        if (random.draw_one_in(2)) continue;
        overlay.push_back({record.id, 0, ""});
        record = {record.id, 0, std::string(record.keystrokes.size(), '\0')};
    }
    erase_stale_bits(bytes, overlay);
    EXPECT_TRUE(bytes == SignatureIndex::serialize(records));
}

TEST_P(SignatureIndexTest, RejectsTruncatedBytes) {
    EXPECT_FALSE(SignatureIndex::open(std::string_view(bytes).substr(0, bytes.size() - 8)));
}

INSTANTIATE_TEST_SUITE_P(ContactCounts, SignatureIndexTest, testing::Values(0, 1, 64, 200));

}  // namespace
}  // namespace ninekey
