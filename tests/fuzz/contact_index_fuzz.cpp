// Each three bytes patch the stored index of a few contacts, which must then be rejected or be safe
// to search and to erase from.
#include "base/bytes.hpp"
#include "contacts/keystrokes.hpp"
#include "fuzz.hpp"
#include "storage/signature_index.hpp"

namespace ninekey {
namespace {

std::vector<IndexRecord> create_records() {
    std::vector<IndexRecord> records;
    for (const char* name : {"Ann Marie Lee", "Иван Петров", "김민준", "O'Neil 2", "Zoë"}) {
        const Contact contact = {
            .names = {{name}}, .numbers = {{"+44 20 7946 0958"}}, .is_favourite = name[0] == 'Z'};
        records.push_back(make_index_record(static_cast<ContactId>(records.size()), contact));
    }
    return records;
}

void run(std::string_view patches) {
    // The bit matrix, which follows, is valid with any content.
    constexpr std::size_t kPatchedSize = 512;
    static const std::vector<IndexRecord> records = create_records();
    static const std::string original = SignatureIndex::serialize(records);
    std::string bytes = original;
    for (; patches.size() >= 3; patches.remove_prefix(3))
        bytes[load<std::uint16_t>(patches.data()) % kPatchedSize] = patches[2];
    const std::optional<SignatureIndex> index = SignatureIndex::open(bytes);
    expect(index || bytes != original, "the original opens");
    if (!index) return;
    expect(index->find({}, {}, 3, 0).size() <= 3, "the limit holds");
    for (const char* digits : {"2", "265", "533", "7946", "44", "63452", "963"})
        expect(index->find(encode_query(digits), {}, 3, 0).size() <= 3, "the limit holds");
    const std::array<IndexRecord, 2> removals = {{{0, 0, {}}, {2, 0, {}}}};
    for (const auto& [address, mask] : index->find_stale_bits(removals)) {
        const auto* const byte = reinterpret_cast<const char*>(address);
        expect(byte >= bytes.data() && byte < bytes.data() + bytes.size(), "it erases in the file");
    }
}

}  // namespace
}  // namespace ninekey

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    ninekey::run(ninekey::to_text(data, size));
    return 0;
}
