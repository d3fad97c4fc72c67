#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "ninekey/user_model.hpp"

namespace ninekey {

class Alphabets;

/// Returns the bytes of UserModel::save.
[[nodiscard]] inline std::string save_snapshot(UserModel model) {
    std::string snapshot(model.save({}), '\0');
    (void)model.save(std::as_writable_bytes(std::span(snapshot)));
    return snapshot;
}

/// Replaces the data of `destination`, whose limits must be at least those of `source`.
inline void copy_user_data(UserModel source, UserModel destination) {
    const std::string snapshot = save_snapshot(source);
    (void)destination.load(std::as_bytes(std::span(snapshot)));
}

/// Huge pages are faster to fill with a large model, but take at least 2 MB.
enum class PageSize : std::uint8_t { kDefault, kHuge };

/// A user model on the heap, with the default limits. Not thread-safe.
class OwnedUserModel {
public:
    /// The packs must be valid, and their bytes must outlive this. Throws std::runtime_error if
    /// their keymaps differ, or their layouts cannot be merged.
    explicit OwnedUserModel(Packs packs, PageSize page_size = PageSize::kDefault);
    /// The layouts must outlive this.
    OwnedUserModel(const Alphabets& alphabets, PageSize page_size);
    OwnedUserModel(OwnedUserModel&&) = default;
    OwnedUserModel& operator=(OwnedUserModel&&) = default;
    ~OwnedUserModel() = default;

    [[nodiscard]] UserModel model() const { return model_; }

private:
    std::shared_ptr<std::byte> memory_;
    UserModel model_;
};

}  // namespace ninekey
