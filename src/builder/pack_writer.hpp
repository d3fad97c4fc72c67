// Compiles a model into a pack.
#pragma once

#include <string>
#include <vector>

#include "builder/model.hpp"
#include "builder/skipped_words.hpp"

namespace ninekey {

struct PackMetadata {
    std::string language;
    std::string credits;
};

/// Returns the bytes of a pack, deterministically. Words that `layout` cannot type are added to
/// `skipped`. The credits gain Unicode's notice if `model` has emoji. Throws std::runtime_error if
/// no word remains or `model` is inconsistent. With `is_size_limited`, the word index is omitted.
[[nodiscard]] std::string write_pack(const Model& model, const Layout& layout,
                                     const PackMetadata& metadata, SkippedWords& skipped,
                                     bool is_size_limited = false);

struct PackSection {
    SectionTag tag;
    std::uint16_t flags;
    std::string bytes;  ///< The size is a multiple of 8.
};

/// Returns the flags of a SectionEntry.
[[nodiscard]] std::uint16_t get_section_flags(SectionTag tag);

/// Returns a header and section table, followed by `sections`.
[[nodiscard]] std::string assemble_pack(const std::vector<PackSection>& sections,
                                        std::uint16_t version = PackHeader::kVersion);

}  // namespace ninekey
