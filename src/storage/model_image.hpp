// The format of a model image: the used memory of a loaded user model and of the contact names, so
// that reading it replaces parsing, hashing and sorting each word. docs/user-data-format.md
// describes it. The calls use the descriptor's offset, and throw only std::bad_alloc.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/text/alphabets.hpp"
#include "ninekey/user_model.hpp"
#include "storage/contact_vocabulary.hpp"
#include "storage/store_file.hpp"

namespace ninekey {

struct ImageHeader {
    /// "9KIMAGE" and the version, in native byte order. The version must change with whatever
    /// `transfer_image` copies, with how it is computed, and with StoreVersion.
    static constexpr std::uint64_t kMagic = 0x01'45'47'41'4D'49'4B'39;

    /// A view of this header.
    [[nodiscard]] Alphabets get_alphabets() const {
        return Alphabets(std::span(layouts).first(layout_count));
    }
    [[nodiscard]] bool has_alphabets(const Alphabets& alphabets) const;

    std::uint64_t magic;
    StoreStamp stamp;            ///< of the store that has the same content
    std::uint64_t rows_hash;     ///< of that store's table `learning`
    std::uint64_t layout_count;  ///< of the alphabets that the key index is for
    std::array<Layout, kMostLanguages> layouts;
};

/// Returns false if a write fails. The model must have no unused memory that holds removed text,
/// which is so after UserModel::load and any changes that remove nothing.
[[nodiscard]] bool write_image(int descriptor, const StoreStamp& stamp, std::uint64_t rows_hash,
                               UserModel model, ContactVocabulary& names);

/// Returns `nullopt` if the header is truncated, corrupt or of another version.
[[nodiscard]] std::optional<ImageHeader> read_image_header(int descriptor);

/// Replaces the content of `model` and `names`, whose alphabets may differ from the header's.
/// Returns false, and leaves them empty, if the image is truncated or corrupt, or is being
/// overwritten. Sizes are validated; the arrays are trusted if the checksum matches.
[[nodiscard]] bool read_image_body(int descriptor, const ImageHeader& header, UserModel model,
                                   ContactVocabulary& names);

}  // namespace ninekey
