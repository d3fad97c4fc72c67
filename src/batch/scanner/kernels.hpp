// The SIMD kernels: written once in kernels.cpp, compiled for each instruction set, and selected at
// run time. Stateless and thread-safe.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/cpu_dispatch.hpp"

namespace ninekey {

/// Kernels process whole blocks. A bitmap has one word per block and one bit per byte.
inline constexpr std::size_t kBlockSize = 64;

[[nodiscard]] constexpr std::size_t count_blocks(std::size_t byte_count) {
    return (byte_count + kBlockSize - 1) / kBlockSize;
}

/// Returns eight copies of `byte`, for loops that test eight bytes at a time.
[[nodiscard]] constexpr std::uint64_t repeat_byte(std::uint8_t byte) {
    return std::uint64_t{0x0101010101010101} * byte;
}

/// The two bytes, besides the line feed, that end a field. They may be equal, but not letters.
using Separators = std::array<char, 2>;
inline constexpr Separators kWholeLines = {'\n', '\n'};

/// The output arrays of `scan`. Each must cover the size of the text plus one block.
struct ScanOutput {
    char* keys;                 ///< The key of each byte, valid only for printable ASCII.
    std::uint32_t* delimiters;  ///< The offsets of line feeds and separators.
};

struct ScanResult {
    std::size_t delimiter_count;
    bool is_printable;  ///< whether the text has only printable ASCII and line feeds
};

inline constexpr std::size_t kMinComparedSize = 16;

/// A key that a match must have at `offset` from its start.
struct Probe {
    std::size_t offset;
    char key;
};
using Probes = std::array<Probe, 4>;

struct SkipResult {
    std::size_t line_count;
    std::size_t byte_count;
};

struct Kernels {
    /// Maps `text` to keys and finds its delimiters in one pass.
    ScanResult (*scan)(std::string_view text, Separators separators, const ScanOutput& output);

    /// Writes a bitmap of the bytes that are neither printable ASCII nor LF nor CRLF. Returns
    /// whether there are any.
    bool (*find_slow_path)(std::string_view text, std::uint64_t* bitmap);

    /// Whether `text`, of at least kMinComparedSize bytes, is printable ASCII and maps to the
    /// first `text.size()` of `keys`.
    bool (*has_ascii_keys)(std::string_view text, const char* keys);

    /// Skips `line_count` non-blank lines, or all of them if `text` has fewer.
    SkipResult (*skip_lines)(std::string_view text, std::size_t line_count);

    /// Writes a bitmap of the offsets at which all `probes` match. Returns whether any does.
    /// Reads up to the largest probe offset past the last block.
    bool (*match_probes)(const char* keys, std::size_t block_count, const Probes& probes,
                         std::uint64_t* hits);
};

/// Returns the fastest build that requires no more than `instruction_set`.
[[nodiscard]] const Kernels& select_kernels(InstructionSet instruction_set);

[[nodiscard]] inline const Kernels& get_kernels() {
    static const Kernels& fastest = select_kernels(detect_instruction_set());
    return fastest;
}

}  // namespace ninekey
