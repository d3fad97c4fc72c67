#include "storage/index_file.hpp"

#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <memory>

#include "platform/files.hpp"

namespace ninekey {
namespace {

namespace fs = std::filesystem;

/// A checksum of the whole file would be too slow to verify. So the file gets this modification
/// time, and any other shows that it was modified, or that an erasure was interrupted.
const fs::file_time_type kValidTime = std::chrono::file_clock::from_sys(
    std::chrono::system_clock::time_point(std::chrono::years(50)));

}  // namespace

std::optional<SignatureIndex> IndexFile::open_index(std::string_view generation) {
    std::error_code ignored;
    if (generation.size() != kGenerationSize || fs::last_write_time(path_, ignored) != kValidTime)
        return std::nullopt;
    try {
        const std::string_view bytes = mapping_.emplace(path_).bytes();
        if (bytes.starts_with(generation))
            return SignatureIndex::open(bytes.substr(kGenerationSize));
    } catch (const std::runtime_error&) {
        // The caller rebuilds it.
    }
    return std::nullopt;
}

SignatureIndex IndexFile::build_index(std::string_view generation,
                                      std::span<const IndexRecord> records) {
    built_bytes_ = generation;
    built_bytes_.resize(kGenerationSize);
    built_bytes_ += SignatureIndex::serialize(records);
    try {
        fs::remove(path_);
        if (generation.size() == kGenerationSize) {
            replace_file(path_, built_bytes_, /*is_private=*/true);
            fs::last_write_time(path_, kValidTime);
        }
    } catch (const std::system_error&) {
        // On a full or read-only disk, each search builds the index in memory.
    }
    return SignatureIndex::open(std::string_view(built_bytes_).substr(kGenerationSize)).value();
}

bool IndexFile::erase_stale_keys(std::string_view generation,
                                 std::span<const IndexRecord> overlay) {
    const std::optional<SignatureIndex> index = open_index(generation);
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path_.c_str(), "r+be"),
                                                               std::fclose);
    if (!index || !file) return false;
    const int descriptor = fileno(file.get());
    const auto* base = reinterpret_cast<const unsigned char*>(mapping_.value().bytes().data());
    // A shared mapping would write back a whole page cache folio, of up to 2 MB, for each bit.
    for (const auto& [address, mask] : index->find_stale_bits(overlay)) {
        const auto value = static_cast<unsigned char>(*address & ~mask);
        if (pwrite(descriptor, &value, 1, address - base) != 1) return false;
    }
    if (fdatasync(descriptor) != 0) return false;
    std::error_code error;
    fs::last_write_time(path_, kValidTime, error);
    return !error;
}

}  // namespace ninekey
