// A language pack: a layout, a lexicon and a language model in one buffer that is used in place.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "ninekey/features.hpp"

namespace ninekey {

/// A view of bytes that the caller owns, and keeps unchanged while anything made from the pack is
/// in use. Copies are cheap, and it is thread-safe. No member throws.
class Pack {
public:
    enum class Status { kOk, kNotAPack, kNewer, kCut, kDamaged, kMisaligned };

    /// kWords is the header, credits, layout and lexicon, which are a prefix of the file.
    enum class Parts { kWords, kAll };

    struct Key {
        char label;                   ///< For Session::press.
        std::u16string_view letters;  ///< In multi-tap order; a view of the pack.
        /// From 1, in key sizes. Both are 0 for the punctuation key of a keymap.
        float row;
        float column;
    };

    /// Checks the structure, in constant time, and sets `status()`.
    /// `bytes` must be aligned to 8. With kWords they may end after that prefix; such a pack is
    /// enough for a UserModel, and Session rejects it.
    explicit Pack(std::span<const std::byte> bytes, Parts parts = Parts::kAll);

    /// The accessors below, and the classes that take a pack, require kOk. kCut means truncated,
    /// and kNewer a later format version or an unknown required section.
    [[nodiscard]] Status status() const { return status_; }

    /// Compares the checksums of the header and of `parts`. An unverified corrupt pack can produce
    /// wrong words, but never an out-of-bounds access.
    [[nodiscard]] Status verify(Parts parts = Parts::kAll) const;

    /// The parts that `bytes()` contains.
    [[nodiscard]] Parts parts() const;

    [[nodiscard]] std::string_view language() const;

    /// The sources of the pack's data, and their licenses.
    [[nodiscard]] std::string_view credits() const;

    /// Whether the letter keys are those of a keymap (docs/keymaps.md), and not a phone's 2 to 9.
    [[nodiscard]] bool has_keymap() const;

    /// Key 0 is the punctuation key '1', and the letter keys follow.
    [[nodiscard]] std::size_t key_count() const;
    /// Requires `index < key_count()`.
    [[nodiscard]] Key key(std::size_t index) const;

    [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }

private:
    std::span<const std::byte> bytes_;
    Status status_;
};

inline constexpr std::size_t kMostLanguages = kIsSmall ? 1 : 4;

/// A view of the packs of a session's languages, the primary language first.
struct Packs : std::span<const Pack> {
    using span::span;
    Packs(const Pack& only) : span(&only, 1) {}

    /// Whether there are 1 to kMostLanguages packs, all kOk and with at least `parts`.
    [[nodiscard]] bool are_usable(Pack::Parts parts = Pack::Parts::kWords) const;

    /// Whether all have one keymap, or none has any. Requires `are_usable()`.
    [[nodiscard]] bool have_same_keymap() const;
};

/// Returns a static error message that names the cause and the remedy.
[[nodiscard]] const char* describe(Pack::Status status);

}  // namespace ninekey
