#include "ninekey/pack.hpp"

#include "core/pack/pack_view.hpp"

namespace ninekey {
namespace {

using Status = Pack::Status;

Status check_sections(const SectionTable& table, std::size_t loaded_size) {
    const std::size_t file_size = table.header().file_size;
    std::size_t offset = table.get_data_offset();
    for (std::size_t index = 0; index < table.size(); ++index) {
        const SectionEntry& entry = table[index];
        const SectionTag tag = table.get_tag(index);
        if (tag >= SectionTag::kFirstUnknown && (entry.flags & SectionEntry::kRequired) != 0)
            return Status::kNewer;
        if (entry.size % 8 != 0 || entry.size > file_size - offset) return Status::kDamaged;
        offset += entry.size;
        if (tag <= SectionTag::kWords && offset > loaded_size) return Status::kCut;
    }
    return offset == file_size ? Status::kOk : Status::kDamaged;
}

Status check_header(std::span<const std::byte> bytes, Pack::Parts parts) {
    const std::size_t magic_size = std::min(bytes.size(), PackHeader::kMagic.size());
    if (bytes.empty() || std::memcmp(bytes.data(), PackHeader::kMagic.data(), magic_size) != 0)
        return Status::kNotAPack;
    if (bytes.size() < sizeof(PackHeader)) return Status::kCut;
    if (reinterpret_cast<std::uintptr_t>(bytes.data()) % 8 != 0) return Status::kMisaligned;
    const SectionTable table(bytes.data());
    const PackHeader& header = table.header();
    if (header.version > PackHeader::kMaxVersion) return Status::kNewer;
    if (header.version == 0 || header.file_size < bytes.size() ||
        table.size() > PackHeader::kMaxSectionCount)
        return Status::kDamaged;
    if ((parts == Pack::Parts::kAll && bytes.size() < header.file_size) ||
        bytes.size() < table.get_data_offset())
        return Status::kCut;
    return check_sections(table, bytes.size());
}

}  // namespace

Pack::Pack(std::span<const std::byte> bytes, Parts parts)
    : bytes_(bytes), status_(check_header(bytes, parts)) {
    if (status_ == Status::kOk && !PackView(bytes).is_valid) status_ = Status::kDamaged;
}

Pack::Parts Pack::parts() const {
    const bool is_prefix = bytes_.size() < SectionTable(bytes_.data()).header().file_size;
    return is_prefix ? Parts::kWords : Parts::kAll;
}

std::string_view Pack::language() const {
    return PackView(bytes_).language;
}

std::string_view Pack::credits() const {
    return PackView(bytes_).credits;
}

bool Pack::has_keymap() const {
    return PackView(bytes_).layout->has_keymap();
}

std::size_t Pack::key_count() const {
    return PackView(bytes_).layout->get_last_key();
}

Pack::Key Pack::key(std::size_t index) const {
    const Layout& layout = *PackView(bytes_).layout;
    const std::size_t key = kPunctuationKey + index;
    const KeymapKey description = layout.describe_key(key);
    return {description.label, layout.get_characters(key), static_cast<float>(description.row),
            static_cast<float>(description.column) / KeymapKey::kColumnsPerKey};
}

bool Packs::have_same_keymap() const {
    return std::all_of(begin(), end(), [&](const Pack& pack) {
        return PackView(pack).layout->has_same_keymap(*PackView(front()).layout);
    });
}

bool Packs::are_usable(Pack::Parts parts) const {
    return !empty() && size() <= kMostLanguages &&
           std::all_of(begin(), end(), [&](const Pack& pack) {
               return pack.status() == Status::kOk && pack.parts() >= parts;
           });
}

const char* describe(Pack::Status status) {
    switch (status) {
        case Status::kOk:
            return "the pack is valid";
        case Status::kNotAPack:
            return "not a Ninekey language pack";
        case Status::kNewer:
            return "the pack is in a newer format; upgrade Ninekey, or build the pack again";
        case Status::kCut:
            return "the pack is truncated; copy or build it again";
        case Status::kDamaged:
            return "the pack is corrupt; copy or build it again";
        case Status::kMisaligned:
            return "the pack's bytes must be aligned to 8";
    }
    return "";
}

}  // namespace ninekey
