// The fixture of the session tests: the English pack and an empty user model.
#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "engine/text_buffer.hpp"
#include "support/packs.hpp"

namespace ninekey {

class SessionFixture : public testing::Test {
protected:
    /// The fixture owns the session's memory.
    Session create_session(Session::Options options = {}) {
        const HeapBuffer& memory = memories_.emplace_back(Session::memory_needed(pack_, options));
        return Session::create(pack_, user_.model(), options, memory.bytes()).value();
    }

    Input pack_file_{NINEKEY_PACKS "/en.pack"};
    Pack pack_ = view_pack(pack_file_.bytes());
    OwnedUserModel user_{pack_};
    std::vector<HeapBuffer> memories_;
};

}  // namespace ninekey
