// The file `user.image`, which holds a model image of the store, so that a start-up need not query
// the store. Only a writer of the store updates it, under the store's lock. Readers take no lock:
// they ignore an image that is stale, corrupt or being overwritten.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "base/function_ref.hpp"
#include "hosted/owned_user_model.hpp"
#include "platform/descriptor.hpp"
#include "storage/database.hpp"
#include "storage/model_image.hpp"

namespace ninekey {

/// Returns the page size for a model that will be loaded from the store in `directory`.
[[nodiscard]] PageSize choose_page_size(const std::filesystem::path& directory);

/// One access to the file. Its content is derived, so I/O failures only leave it stale or absent.
/// Not thread-safe.
class ModelCache {
public:
    /// A writer must construct this within its transaction, before it changes the store.
    explicit ModelCache(const std::filesystem::path& directory);

    /// Null unless the image matches the store.
    [[nodiscard]] const ImageHeader* get_header() const { return header_ ? &*header_ : nullptr; }

    /// Loads an empty `model` and `names`. Returns false, leaving them empty, if the image is stale
    /// or corrupt. Call it at most once.
    [[nodiscard]] bool read(UserModel model, ContactVocabulary& names);

    /// Call this just before the commit. If `should_erase`, or if the image is stale, it is durably
    /// overwritten with zeros and unlinked, so that no kill leaves removed text in it. Throws as
    /// Database does.
    void prepare_commit(Database& database, bool should_erase);

    /// Call this after the commit, as the last use of `database`. Unless another writer has
    /// intervened, it locks the store, calls `update` to bring `model` and `names` up to date, and
    /// writes them. Exceptions are discarded, since the commit has succeeded.
    void write(Database& database, std::uint64_t rows_hash, UserModel model,
               ContactVocabulary& names, FunctionRef<void()> update) noexcept;

private:
    void erase() const;

    std::filesystem::path directory_;
    std::filesystem::path path_;
    Descriptor file_;
    std::optional<ImageHeader> header_;
    std::int64_t data_version_ = 0;
};

}  // namespace ninekey
