// The file that holds a signature index, after the generation id of the store's state.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

#include "platform/input.hpp"
#include "storage/signature_index.hpp"

namespace ninekey {

/// Its content is derived, so I/O failures only leave it invalid. The caller holds the store's
/// lock. Not thread-safe.
class IndexFile {
public:
    /// A multiple of 8, to keep the index aligned.
    static constexpr std::size_t kGenerationSize = 16;

    explicit IndexFile(std::filesystem::path path) : path_(std::move(path)) {}

    /// The result is valid until the next call. Returns `nullopt` if the file is missing, was
    /// modified by another program, or is of another generation.
    [[nodiscard]] std::optional<SignatureIndex> open_index(std::string_view generation);

    /// Indexes `records`, which are sorted by id. The result is valid until the next call, even if
    /// the file cannot be written.
    SignatureIndex build_index(std::string_view generation, std::span<const IndexRecord> records);

    /// Durably clears the bits of `SignatureIndex::find_stale_bits`, in place. Returns false if the
    /// file is invalid or cannot be written. No other process may be reading it.
    [[nodiscard]] bool erase_stale_keys(std::string_view generation,
                                        std::span<const IndexRecord> overlay);

private:
    std::filesystem::path path_;
    std::optional<Input> mapping_;
    std::string built_bytes_;
};

}  // namespace ninekey
