#include "storage/contact_vocabulary.hpp"

#include "base/arena.hpp"
#include "core/user/user_history.hpp"
#include "core/user/user_words.hpp"

namespace ninekey {

static_assert(2 * kFirstUserWord + UserModel::Limits().words + ContactNames::kCapacity <=
              kNoUserWord);

ContactVocabulary::~ContactVocabulary() {
    model_.memory().set_contact_names(nullptr);
}

void ContactVocabulary::assign(std::string_view lines) {
    model_.memory().set_contact_names(nullptr);
    names_.reset();
    hash_ = hash_lines(lines);
    if (hash_ != 0) create_names(lines);
}

std::uint64_t ContactVocabulary::hash_lines(std::string_view lines) {
    return lines.empty() ? 0 : compute_checksum(std::as_bytes(std::span(lines))) | 1;
}

void ContactVocabulary::create_names(std::string_view lines) {
    UserHistory& user = model_.memory();
    Arena arena(memory_.emplace(ContactNames::memory_needed()).bytes());
    user.set_contact_names(&names_.emplace(user.words().alphabets(), packs_, lines, arena));
}

}  // namespace ninekey
