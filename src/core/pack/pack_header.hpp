// The header and section table of a pack. docs/pack-format.md specifies them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "ninekey/features.hpp"

namespace ninekey {

/// The file format has these values, in 16 bits. The tags up to kWords make up Pack::Parts::kWords.
// NOLINTNEXTLINE(performance-enum-size, readability-enum-initial-value, cert-int09-c)
enum class SectionTag : std::uint16_t {
    kMetadata,
    kLayout,
    kWords,
    kCounts,
    kContexts,
    kNetwork,
    kLetters,
    kAffixes,
    kBounds,
    kNumberSuffixes,
    kEmoji,
    kConversion,
    kWordIndex,
    kFirstUnknown = kHasConversion ? kWordIndex + 1 : kConversion,
};

/// Version 1 has the section's offset in place of `tag` and `flags`; its tags are the indices.
struct SectionEntry {
    /// A reader that does not know `tag` must reject the pack.
    static constexpr std::uint16_t kRequired = 1;

    SectionTag tag;
    std::uint16_t flags;
    std::uint32_t size;
    std::uint64_t checksum;
};

/// Followed by one SectionEntry per section, the checksum of all preceding bytes, and then the
/// sections in table order, without gaps.
struct PackHeader {
    static constexpr std::array<char, 8> kMagic = {'9', 'K', 'E', 'Y', 'P', 'A', 'C', 'K'};
    static constexpr std::uint16_t kVersion = 2;
    /// Only for a layout with a keymap, whose lexicons have wider keys.
    static constexpr std::uint16_t kKeymapVersion = 3;
    static constexpr std::uint16_t kMaxVersion = kHasKeymaps ? kKeymapVersion : kVersion;
    static constexpr std::size_t kMaxSectionCount = 64;

    /// Returns the offset of the first section.
    static constexpr std::size_t get_data_offset(std::size_t section_count) {
        return sizeof(PackHeader) + section_count * sizeof(SectionEntry) + sizeof(std::uint64_t);
    }

    std::array<char, 8> magic;
    std::uint16_t version;
    std::uint16_t section_count;  ///< 0 in version 1
    std::uint32_t file_size;
};

struct SectionExtent {
    std::size_t offset;
    std::size_t size;
};

/// A view of the section table of any version. It owns and validates nothing, and is
/// thread-safe.
class SectionTable {
public:
    /// `pack` is aligned to 8 and starts with a PackHeader. Reading the entries requires
    /// `get_data_offset()` bytes.
    explicit SectionTable(const void* pack) : header_(static_cast<const PackHeader*>(pack)) {}

    [[nodiscard]] const PackHeader& header() const { return *header_; }

    [[nodiscard]] std::size_t size() const {
        return has_tags() ? header_->section_count : kVersion1SectionCount;
    }

    [[nodiscard]] std::size_t get_data_offset() const {
        return PackHeader::get_data_offset(size());
    }

    /// Read the entry's tag through `get_tag`.
    [[nodiscard]] const SectionEntry& operator[](std::size_t index) const {
        return reinterpret_cast<const SectionEntry*>(header_ + 1)[index];
    }

    [[nodiscard]] SectionTag get_tag(std::size_t index) const {
        return has_tags() ? (*this)[index].tag : static_cast<SectionTag>(index);
    }

    /// Returns the extent of the first section with `tag`, or an empty extent if there is none.
    [[nodiscard]] SectionExtent find_extent(SectionTag tag) const {
        std::size_t offset = get_data_offset();
        for (std::size_t index = 0; index < size(); ++index) {
            if (get_tag(index) == tag) return {offset, (*this)[index].size};
            offset += (*this)[index].size;
        }
        return {};
    }

private:
    static constexpr std::size_t kVersion1SectionCount = 9;

    [[nodiscard]] bool has_tags() const { return header_->version > 1; }

    const PackHeader* header_;
};

/// Returns the XXH3 64-bit hash of `bytes`, with seed 0.
[[nodiscard]] std::uint64_t compute_checksum(std::span<const std::byte> bytes);

}  // namespace ninekey
