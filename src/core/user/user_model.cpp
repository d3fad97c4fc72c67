#include "ninekey/user_model.hpp"

#include "core/pack/pack_view.hpp"
#include "core/user/user_history.hpp"

namespace ninekey {

std::size_t UserModel::memory_needed(Limits limits) {
    return Arena::get_size<UserHistory>() +
           Arena::get_size<Layout>(kMostLanguages > 1 ? kMostLanguages : 0) +
           UserHistory::memory_needed(limits);
}

std::optional<UserModel> UserModel::create(Packs packs, Limits limits,
                                           std::span<std::byte> memory) {
    const bool are_limits_valid = limits.words >= 16 &&
                                  limits.words <= kNoUserWord - kFirstUserWord &&
                                  limits.history >= 16 && std::has_single_bit(limits.history);
    if (!packs.are_usable() || !are_limits_valid || memory.size() < memory_needed(limits)) {
        return std::nullopt;
    }
    Arena arena(memory);
    std::array<const Layout*, kMostLanguages> layouts{};
    std::transform(packs.begin(), packs.end(), layouts.begin(),
                   [](const Pack& pack) { return PackView(pack).layout; });
    std::optional<Alphabets> alphabets = *layouts[0];
    if (kMostLanguages > 1 && packs.size() > 1)
        alphabets =
            Alphabets::merge({layouts.data(), packs.size()}, arena.allocate<Layout>(packs.size()));
    if (!alphabets) return std::nullopt;
    return UserModel(arena.make<UserHistory>(*alphabets, limits, arena));
}

bool UserModel::apply(const Change& change) {
    return memory_->apply(change);
}

void UserModel::report_to(ChangeSink* sink) {
    memory_->report_to(sink);
}

void UserModel::describe(ChangeSink& sink) const {
    memory_->describe(sink);
}

std::size_t UserModel::save(std::span<std::byte> bytes) const {
    return memory_->save(bytes);
}

bool UserModel::load(std::span<const std::byte> bytes) {
    return memory_->load(bytes);
}

}  // namespace ninekey
