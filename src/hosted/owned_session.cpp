#include "hosted/owned_session.hpp"

#include "hosted/classic_ranking.hpp"

namespace ninekey {

OwnedSession::OwnedSession(Packs packs, UserModel user, Session::Options options, Ranking ranking)
    : classic_ranking_(ranking == Ranking::kClassic ? std::make_unique<ClassicRanking>() : nullptr),
      memory_(Session::memory_needed(packs, options)),
      session_(create_session(packs, user, options)) {}

OwnedSession::OwnedSession(OwnedSession&& other) noexcept = default;
OwnedSession& OwnedSession::operator=(OwnedSession&& other) noexcept = default;
OwnedSession::~OwnedSession() = default;

Session OwnedSession::create_session(Packs packs, UserModel user, Session::Options options) const {
    options.ranking_policy = classic_ranking_.get();
    return Session::create(packs, user, options, memory_.bytes()).value();
}

}  // namespace ninekey
