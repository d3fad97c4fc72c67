// Each handle shares ownership of its dependencies, so that handles can be freed in any order.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "base/heap_buffer.hpp"
#include "core/text/input_method.hpp"
#include "hosted/owned_session.hpp"
#include "ninekey/ninekey.h"

namespace ninekey {

struct OwnedKey {
    char label;
    std::string letters;
    float row;
    float column;
};

/// The part of a user that depends on its languages.
struct UserData {
    std::vector<Pack> packs;
    std::vector<std::shared_ptr<const void>> pack_bytes;
    HeapBuffer memory;
    UserModel model;
    std::shared_ptr<const void> contact_names = {};  ///< The model refers to them.
};

/// Replaces the contact names of `data` with `lines`, which has one word per line.
void assign_contact_names(UserData& data, std::string_view lines);

}  // namespace ninekey

struct ninekey_pack {
    ninekey::Pack pack;
    std::shared_ptr<const void> bytes;  ///< null if the caller owns them
    std::string language;
    std::string credits;
    std::vector<ninekey::OwnedKey> keys;
    std::string labels;                           ///< of `keys`
    std::array<std::string, 10> compose_letters;  ///< by digit
    ninekey::InputMethod input_method;
};

struct ninekey_user : ninekey::UserData {
    ninekey::UserModel::Limits limits;
    std::shared_ptr<ninekey_user> self = {};  ///< The caller's reference, which sessions copy.
    std::vector<ninekey_session*> sessions = {};
    std::string contact_name_lines = {};
    std::string output = {};  ///< The text that was last returned.
};

struct ninekey_session {
    std::shared_ptr<ninekey_user> user;
    ninekey::Session::Options options;
    ninekey::OwnedSession::Ranking ranking;
    ninekey::OwnedSession session;
    std::string commit = {};
    std::string preedit = {};
    std::string changed_word = {};
    std::string reading = {};  ///< Its text and then each syllable, null-terminated.
    std::vector<const char*> syllables = {};
};
