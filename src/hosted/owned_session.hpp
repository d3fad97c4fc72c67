#pragma once

#include <memory>

#include "base/heap_buffer.hpp"
#include "ninekey/session.hpp"

namespace ninekey {

class ClassicRanking;

/// A session on the heap. Not thread-safe. Only allocation can fail.
class OwnedSession {
public:
    enum class Ranking : std::uint8_t { kPredictive, kClassic };

    /// The arguments must satisfy Session::create. The packs' bytes and `user` must outlive this.
    OwnedSession(Packs packs, UserModel user, Session::Options options, Ranking ranking);
    OwnedSession(OwnedSession&& other) noexcept;
    OwnedSession& operator=(OwnedSession&& other) noexcept;
    ~OwnedSession();

    Session& operator*() { return session_; }
    const Session& operator*() const { return session_; }
    Session* operator->() { return &session_; }
    const Session* operator->() const { return &session_; }

private:
    [[nodiscard]] Session create_session(Packs packs, UserModel user,
                                         Session::Options options) const;

    std::unique_ptr<ClassicRanking> classic_ranking_;
    HeapBuffer memory_;
    Session session_;
};

}  // namespace ninekey
