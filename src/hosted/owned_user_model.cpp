#include "hosted/owned_user_model.hpp"

#include <stdexcept>

#include "core/user/user_history.hpp"
#include "hosted/keymap_checks.hpp"
#include "hosted/page_memory.hpp"

namespace ninekey {
namespace {

std::shared_ptr<std::byte> allocate_memory(PageSize page_size) {
    return allocate_pages(UserModel::memory_needed({}), page_size == PageSize::kHuge);
}

UserModel create_model(Packs packs, std::byte* memory) {
    if (const auto model = UserModel::create(packs, {}, {memory, UserModel::memory_needed({})}))
        return *model;
    require_same_keymap(packs);
    throw std::runtime_error(
        "the layouts of these languages together exceed the limit of 127 characters; "
        "choose fewer languages");
}

UserModel create_model(const Alphabets& alphabets, std::byte* memory) {
    Arena arena({memory, UserModel::memory_needed({})});
    return UserModel(arena.make<UserHistory>(alphabets, UserModel::Limits(), arena));
}

}  // namespace

OwnedUserModel::OwnedUserModel(Packs packs, PageSize page_size)
    : memory_(allocate_memory(page_size)), model_(create_model(packs, memory_.get())) {}

OwnedUserModel::OwnedUserModel(const Alphabets& alphabets, PageSize page_size)
    : memory_(allocate_memory(page_size)), model_(create_model(alphabets, memory_.get())) {}

}  // namespace ninekey
