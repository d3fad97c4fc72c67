#include "hosted/pack_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>

#include "core/pack/pack_header.hpp"
#include "hosted/page_memory.hpp"

namespace ninekey {
namespace {

constexpr std::size_t kMaxHeaderSize = PackHeader::get_data_offset(PackHeader::kMaxSectionCount);

/// If not, Pack needs the whole file to report the error.
bool can_end_after_words(const SectionTable& table, std::uint64_t file_size) {
    return table.header().file_size == file_size && table.size() <= PackHeader::kMaxSectionCount;
}

std::uint64_t get_words_end(const SectionTable& table) {
    const SectionExtent words = table.find_extent(SectionTag::kWords);
    return std::uint64_t{words.offset} + words.size;
}

/// Fills `buffer` unless the input ends first. Returns the byte count, or `nullopt` on an error.
std::optional<std::size_t> read_into(int descriptor, std::span<std::byte> buffer) {
    std::size_t size = 0;
    while (size < buffer.size()) {
        const ssize_t count = read(descriptor, &buffer[size], buffer.size() - size);
        if (count == 0) break;
        if (count < 0 && errno != EINTR) return std::nullopt;
        if (count > 0) size += static_cast<std::size_t>(count);
    }
    return size;
}

}  // namespace

Pack view_pack_parts(std::span<const std::byte> file, Pack::Parts parts) {
    const SectionTable table(file.data());
    if (parts == Pack::Parts::kAll || file.size() < kMaxHeaderSize ||
        !can_end_after_words(table, file.size()))
        return Pack(file);
    const std::uint64_t size =
        std::clamp<std::uint64_t>(get_words_end(table), kMaxHeaderSize, file.size());
    return Pack(file.first(static_cast<std::size_t>(size)), parts);
}

std::optional<LoadedPack> load_pack(int descriptor, Pack::Parts parts) {
    struct stat status{};
    if (fstat(descriptor, &status) != 0) return std::nullopt;
    alignas(8) std::array<std::byte, kMaxHeaderSize> header_bytes{};
    const auto header_size = read_into(descriptor, header_bytes);
    if (!header_size) return std::nullopt;
    const SectionTable table(header_bytes.data());
    const PackHeader& header = table.header();

    // Reading one byte more than file_size lets Pack detect data after the end.
    std::uint64_t limit = std::uint64_t{header.file_size} + 1;
    if (!can_end_after_words(table, static_cast<std::uint64_t>(status.st_size)))
        parts = Pack::Parts::kAll;
    if (parts == Pack::Parts::kWords) limit = get_words_end(table);
    if (S_ISREG(status.st_mode))
        limit = std::min(limit, static_cast<std::uint64_t>(status.st_size));
    if (header.magic != PackHeader::kMagic) limit = 0;
    const std::size_t capacity = std::max(static_cast<std::size_t>(limit), *header_size);

    // Faulting in small pages costs more than the copy.
    const std::shared_ptr<std::byte> storage =
        allocate_pages(capacity, capacity > kHugePageSize / 4);
    const std::span bytes(storage.get(), capacity);
    std::memcpy(bytes.data(), header_bytes.data(), *header_size);
    const auto body_size = read_into(descriptor, bytes.subspan(*header_size));
    if (!body_size) return std::nullopt;
    return LoadedPack{Pack(bytes.first(*header_size + *body_size), parts), storage};
}

}  // namespace ninekey
