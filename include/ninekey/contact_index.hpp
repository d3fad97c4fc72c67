// An in-memory index for incremental search of contacts, or of any other list.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ninekey/contact.hpp"

namespace ninekey {

/// Assigned by the caller. Among equal ranks, the lower id is first.
using ContactId = std::uint32_t;

/// Stores only keys; the caller owns the contacts. Concurrent calls of `find` are safe while no
/// thread modifies the index. Calls that take a contact or digits throw TextError as `highlight`
/// does.
class ContactIndex {
public:
    struct Found {
        ContactId id;
        MatchKind kind;

        bool operator==(const Found&) const = default;
    };

    /// Writes an index that can be saved, and opened later without indexing.
    class Builder {
    public:
        Builder();
        Builder(const Builder&) = delete;
        Builder& operator=(const Builder&) = delete;
        ~Builder();

        /// Each `id` must be unique.
        void add(ContactId id, const Contact& contact);

        /// The serialized index, which `open` of the same library version accepts.
        [[nodiscard]] std::string bytes() const;

    private:
        struct Records;
        std::unique_ptr<Records> records_;
    };

    ContactIndex();
    ContactIndex(ContactIndex&& other) noexcept;
    ContactIndex& operator=(ContactIndex&& other) noexcept;
    ~ContactIndex();

    /// Uses a builder's `bytes` in place: they must be aligned to 8, and outlive the index. Returns
    /// `nullopt` if their structure is invalid. Other corruption can cause wrong results, but no
    /// undefined behavior.
    [[nodiscard]] static std::optional<ContactIndex> open(std::string_view bytes);

    /// Adds a contact, or replaces the one with this id. The next `find` indexes it, in amortized
    /// logarithmic time.
    void put(ContactId id, const Contact& contact);
    void remove(ContactId id);

    /// Returns each matching contact once, ordered by kind of match, favorite flag, call score and
    /// weight. Empty `digits` match every contact.
    [[nodiscard]] std::vector<Found> find(std::string_view digits, std::size_t limit = 20,
                                          std::size_t offset = 0,
                                          Tolerance tolerance = Tolerance::kExact) const;

private:
    struct Layers;
    std::unique_ptr<Layers> layers_;
};

}  // namespace ninekey
