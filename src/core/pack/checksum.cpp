// A separate translation unit, so that firmware that never verifies does not link the hash.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/bytes.hpp"
#include "base/cpu_dispatch.hpp"
#include "core/pack/checksum_avx2.hpp"
#include "core/pack/pack_header.hpp"
#include "ninekey/pack.hpp"

namespace ninekey {

std::uint64_t compute_checksum(std::span<const std::byte> bytes) {
#ifdef NINEKEY_DISPATCH_X86
    if (detect_instruction_set() >= InstructionSet::kAvx2)
        return compute_checksum_with_avx2(bytes.data(), bytes.size());
#endif
    return XXH3_64bits(bytes.data(), bytes.size());
}

Pack::Status Pack::verify(Parts parts) const {
    if (status_ != Status::kOk) return status_;
    const SectionTable table(bytes_.data());
    const std::size_t checksum_offset = table.get_data_offset() - sizeof(std::uint64_t);
    if (compute_checksum(bytes_.first(checksum_offset)) !=
        load<std::uint64_t>(&bytes_[checksum_offset]))
        return Status::kDamaged;
    if (parts > this->parts()) return Status::kCut;
    std::size_t offset = table.get_data_offset();
    for (std::size_t index = 0; index < table.size(); ++index) {
        const SectionEntry& entry = table[index];
        const bool is_requested =
            parts == Parts::kAll || table.get_tag(index) <= SectionTag::kWords;
        if (is_requested && compute_checksum(bytes_.subspan(offset, entry.size)) != entry.checksum)
            return Status::kDamaged;
        offset += entry.size;
    }
    return Status::kOk;
}

}  // namespace ninekey
