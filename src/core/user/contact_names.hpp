// The words of the contacts' names. They are a table apart from the user's words, so that they are
// never saved or exported, and are removed with their contact.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "base/arena.hpp"
#include "core/pack/pack_view.hpp"
#include "core/text/alphabets.hpp"
#include "core/user/user_words.hpp"

namespace ninekey {

/// Keeps views of the packs and of the arena's memory. Immutable, and thread-safe.
class ContactNames {
public:
    /// With the default UserModel::Limits, the ids of both tables together fit in a UserWordId.
    static constexpr std::size_t kCapacity = 5000;

    static std::size_t memory_needed() { return UserWords::memory_needed(kCapacity); }

    /// `lines` has one word per line, in order of preference, which becomes the order of the ids.
    /// Duplicates, invalid words and those beyond kCapacity are skipped.
    ContactNames(Alphabets alphabets, std::span<const PackView> packs, std::string_view lines,
                 Arena& arena);

    [[nodiscard]] const UserWords& words() const { return words_; }
    /// Only to restore the table from an image, before it is used.
    [[nodiscard]] UserWords& get_mutable_words() { return words_; }

    /// Whether `word` is a name that no pack lists, alone or before an apostrophe.
    [[nodiscard]] bool is_unlisted_name(std::string_view word) const;

private:
    [[nodiscard]] bool is_listed(std::string_view word) const;

    UserWords words_;
    std::span<const PackView> packs_;
};

}  // namespace ninekey
