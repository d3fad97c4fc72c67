#include <algorithm>
#include <bit>
#include <optional>
#include <string>
#include <utility>

#include "capi/handles.hpp"
#include "capi/structs.hpp"
#include "core/user/entries.hpp"
#include "hosted/owned_user_model.hpp"
#include "hosted/user_export.hpp"

using namespace ninekey;

namespace {

ninekey_status apply_change(ninekey_user* user, Change::Kind kind, const char* word) {
    NINEKEY_REQUIRE_POINTER(user);
    NINEKEY_REQUIRE_STRING(word);
    if (user->model.apply({kind, word})) return NINEKEY_OK;
    return report_failure(NINEKEY_WORD_REFUSED, {{"word", word}});
}

ninekey_status read_limits(const ninekey_user_limits* limits, UserModel::Limits& output) {
    if (limits == nullptr) return NINEKEY_OK;
    NINEKEY_REQUIRE_STRUCT(limits);
    const ninekey_user_limits copy = read_struct(limits);
    if (copy.words != 0) output.words = copy.words;
    if (copy.history != 0) output.history = copy.history;
    if (output.words < 16 || output.words > 65'533)
        return reject_argument("limits->words must be 0, or 16 to 65,533", {{"words", copy.words}});
    if (output.history < 16 || !std::has_single_bit(output.history)) {
        return reject_argument("limits->history must be 0, or a power of two of at least 16",
                               {{"history", copy.history}});
    }
    return NINEKEY_OK;
}

/// Creates an empty model in `output`.
ninekey_status create_data(ninekey_pack* const* packs, std::size_t count, UserModel::Limits limits,
                           std::optional<UserData>& output) {
    NINEKEY_REQUIRE_POINTER(packs);
    if (count == 0 || count > kMostLanguages)
        return reject_argument("count must be 1 to 4", {{"count", count}});
    std::vector<Pack> views;
    std::vector<std::shared_ptr<const void>> pack_bytes;
    for (std::size_t index = 0; index < count; ++index) {
        if (packs[index] == nullptr)
            return reject_argument("an element of packs is null", {{"its index", index}});
        views.push_back(packs[index]->pack);
        pack_bytes.push_back(packs[index]->bytes);
        if (Packs(views).have_same_keymap()) continue;
        return reject_argument(
            "an element of packs has other keys than the first, or a letter on another key",
            {{"its index", index},
             {"its key list", packs[index]->labels.c_str()},
             {"that of packs[0]", packs[0]->labels.c_str()}});
    }
    HeapBuffer memory(UserModel::memory_needed(limits));
    const auto model = UserModel::create(views, limits, memory.bytes());
    if (!model) return reject_argument("the layouts of packs cannot be merged", {{"count", count}});
    output = {std::move(views), std::move(pack_bytes), std::move(memory), *model};
    return NINEKEY_OK;
}

/// An empty model like the user's. A failed load or import changes its model, so it runs here
/// first.
struct ScratchModel {
    explicit ScratchModel(const ninekey_user& user)
        : memory(UserModel::memory_needed(user.limits)),
          model(UserModel::create(user.packs, user.limits, memory.bytes()).value()) {}

    HeapBuffer memory;
    UserModel model;
};

/// Moves the user's data and sessions to the languages of `data`.
void switch_languages(ninekey_user& user, UserData data) {
    std::vector<std::string> texts;
    for (ninekey_session* const handle : user.sessions) {
        texts.emplace_back(handle->session->text_before());
        handle->session->reset(texts.back());  // learns the text after the cursor again
        handle->preedit.clear();
    }
    copy_user_data(user.model, data.model);
    assign_contact_names(data, user.contact_name_lines);
    // No handle changes until every allocation has succeeded.
    std::vector<OwnedSession> sessions;
    sessions.reserve(user.sessions.size());
    for (const ninekey_session* const handle : user.sessions)
        sessions.emplace_back(data.packs, data.model, handle->options, handle->ranking);
    for (std::size_t index = 0; index < sessions.size(); ++index) {
        sessions[index]->reset(texts[index]);
        user.sessions[index]->session = std::move(sessions[index]);
    }
    static_cast<UserData&>(user) = std::move(data);
}

}  // namespace

ninekey_status ninekey_user_new(ninekey_pack* const* packs, size_t count,
                                const ninekey_user_limits* limits, ninekey_user** user) {
    NINEKEY_REQUIRE_POINTER(user);
    UserModel::Limits model_limits;
    if (const ninekey_status status = read_limits(limits, model_limits); status != NINEKEY_OK)
        return status;
    return translate_exceptions([&] {
        std::optional<UserData> data;
        const ninekey_status status = create_data(packs, count, model_limits, data);
        if (!data) return status;
        const auto created =
            std::make_shared<ninekey_user>(ninekey_user{std::move(*data), model_limits});
        created->self = created;
        *user = created.get();
        return NINEKEY_OK;
    });
}

void ninekey_user_free(ninekey_user* user) {
    if (user != nullptr) std::exchange(user->self, nullptr).reset();
}

ninekey_status ninekey_user_set_packs(ninekey_user* user, ninekey_pack* const* packs,
                                      size_t count) {
    NINEKEY_REQUIRE_POINTER(user);
    return translate_exceptions([&] {
        std::optional<UserData> data;
        const ninekey_status status = create_data(packs, count, user->limits, data);
        if (data) switch_languages(*user, std::move(*data));
        return status;
    });
}

ninekey_status ninekey_user_add(ninekey_user* user, const char* word) {
    const ninekey_status status = apply_change(user, Change::Kind::kAdd, word);
    return status == NINEKEY_OK ? apply_change(user, Change::Kind::kUnblock, word) : status;
}

ninekey_status ninekey_user_add_shortcut(ninekey_user* user, const char* text,
                                         const char* shortcut) {
    NINEKEY_REQUIRE_POINTER(user);
    NINEKEY_REQUIRE_STRING(text);
    NINEKEY_REQUIRE_STRING(shortcut);
    return translate_exceptions([&] {
        const std::string record = std::string(text) + kShortcutSeparator + shortcut;
        if (!user->model.apply({Change::Kind::kAddShortcut, record}))
            return report_failure(NINEKEY_WORD_REFUSED, {{"text", text}, {"shortcut", shortcut}});
        return apply_change(user, Change::Kind::kUnblock, text);
    });
}

ninekey_status ninekey_user_forget(ninekey_user* user, const char* word) {
    return apply_change(user, Change::Kind::kForget, word);
}

ninekey_status ninekey_user_block(ninekey_user* user, const char* word) {
    return apply_change(user, Change::Kind::kBlock, word);
}

ninekey_status ninekey_user_unblock(ninekey_user* user, const char* word) {
    return apply_change(user, Change::Kind::kUnblock, word);
}

ninekey_status ninekey_user_clear(ninekey_user* user) {
    return apply_change(user, Change::Kind::kClear, "");
}

ninekey_status ninekey_user_save(const ninekey_user* user, void* buffer, size_t capacity,
                                 size_t* size) {
    NINEKEY_REQUIRE_POINTER(user);
    NINEKEY_REQUIRE_POINTER(size);
    if (buffer == nullptr && capacity != 0)
        return reject_argument("buffer is null, but capacity is not 0", {{"capacity", capacity}});
    *size = user->model.save({static_cast<std::byte*>(buffer), capacity});
    if (*size <= capacity) return NINEKEY_OK;
    return report_failure(NINEKEY_BUFFER_TOO_SMALL, {{"capacity", capacity}, {"size", *size}});
}

ninekey_status ninekey_user_load(ninekey_user* user, const void* bytes, size_t size) {
    NINEKEY_REQUIRE_POINTER(user);
    NINEKEY_REQUIRE_POINTER(bytes);
    return translate_exceptions([&] {
        const std::span saved(static_cast<const std::byte*>(bytes), size);
        if (ScratchModel(*user).model.load(saved) && user->model.load(saved)) return NINEKEY_OK;
        return report_failure(NINEKEY_BAD_USER_DATA, {{"size", size},
                                                      {"the word limit", user->limits.words},
                                                      {"the history limit", user->limits.history}});
    });
}

ninekey_status ninekey_user_export(ninekey_user* user, const char** text) {
    NINEKEY_REQUIRE_POINTER(user);
    NINEKEY_REQUIRE_POINTER(text);
    return translate_exceptions([&] {
        *text = (user->output = export_user(user->model)).c_str();
        return NINEKEY_OK;
    });
}

ninekey_status ninekey_user_import(ninekey_user* user, const char* text) {
    NINEKEY_REQUIRE_POINTER(user);
    NINEKEY_REQUIRE_STRING(text);
    return translate_exceptions([&] {
        const ScratchModel scratch(*user);
        copy_user_data(user->model, scratch.model);
        std::optional<ImportError> error = merge_export(text, scratch.model);
        if (!error) error = merge_export(text, user->model);
        if (!error) return NINEKEY_OK;
        const std::string cause = (std::string(error->subject) += ": ") += error->constraint;
        const auto line_number = std::count(text, error->value.data(), '\n') + 1;
        return report_failure(NINEKEY_BAD_USER_DATA, {{"the line", line_number},
                                                      {"the cause", cause.c_str()},
                                                      {"the word limit", user->limits.words}});
    });
}
