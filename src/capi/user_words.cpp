// Lists a user's words and the words for keys, and offers the words of contact names.
#include <algorithm>
#include <string>

#include "base/arena.hpp"
#include "capi/errors.hpp"
#include "capi/handles.hpp"
#include "core/user/contact_names.hpp"
#include "core/user/user_history.hpp"
#include "hosted/word_listing.hpp"
#include "unicode/strings.hpp"

using namespace ninekey;

namespace {

struct OwnedContactNames {
    OwnedContactNames(const UserData& user, std::string_view lines)
        : packs(user.packs.begin(), user.packs.end()),
          names(user.model.memory().words().alphabets(), packs, lines, arena) {}

    HeapBuffer memory{ContactNames::memory_needed()};
    Arena arena{memory.bytes()};
    std::vector<PackView> packs;
    ContactNames names;
};

}  // namespace

void ninekey::assign_contact_names(UserData& data, std::string_view lines) {
    const auto owned = lines.empty() ? nullptr : std::make_shared<OwnedContactNames>(data, lines);
    data.model.memory().set_contact_names(owned ? &owned->names : nullptr);
    data.contact_names = owned;
}

ninekey_status ninekey_user_set_contact_names(ninekey_user* user, const char* names) {
    NINEKEY_REQUIRE_POINTER(user);
    NINEKEY_REQUIRE_STRING(names);
    if (user->limits.words > UserModel::Limits().words)
        return reject_argument("contact names require a limit of at most 60,000 words",
                               {{"the limit", user->limits.words}});
    return translate_exceptions([&] {
        std::string lines = names;
        std::replace_if(lines.begin(), lines.end(), is_whitespace, '\n');
        assign_contact_names(*user, lines);
        user->contact_name_lines = std::move(lines);
        return NINEKEY_OK;
    });
}

ninekey_status ninekey_user_visit_words(const ninekey_user* user, ninekey_word_visitor visit,
                                        void* context) {
    NINEKEY_REQUIRE_POINTER(user);
    NINEKEY_REQUIRE_POINTER(visit);
    return translate_exceptions([&] {
        for_each_user_word(user->model, [&](const ListedWord& listed) {
            const std::string text(listed.text);
            const std::string shortcut(listed.shortcut);
            const ninekey_word word = {sizeof word, static_cast<ninekey_word_kind>(listed.kind),
                                       text.c_str(), shortcut.c_str()};
            visit(&word, context);
        });
        return NINEKEY_OK;
    });
}

ninekey_status ninekey_user_find_words(ninekey_user* user, const char* keys,
                                       ninekey_word_order order, const char** words) {
    NINEKEY_REQUIRE_POINTER(user);
    NINEKEY_REQUIRE_STRING(keys);
    NINEKEY_REQUIRE_ENUM(order, ninekey_word_order, NINEKEY_ORDER_ALPHABETICAL);
    NINEKEY_REQUIRE_POINTER(words);
    return translate_exceptions([&] {
        user->output = list_words(user->packs, user->model, keys, static_cast<WordOrder>(order));
        *words = user->output.c_str();
        return NINEKEY_OK;
    });
}
