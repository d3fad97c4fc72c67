// Proposes the key sequences that may bring a session closer to a text: the edges of the planner's
// search.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/alphabets.hpp"
#include "engine/composing_moves.hpp"
#include "engine/move.hpp"
#include "engine/trial_session.hpp"

namespace ninekey {

/// Keeps references to the session, the packs' bytes and the history. Not thread-safe.
class MoveGenerator {
public:
    /// Reads the symbol pages through `trial`, and restores it.
    MoveGenerator(TrialSession& trial, Packs packs, const UserHistory& user);

    /// `start` is the session's state, which is left unspecified.
    Moves list_moves(const TrialSession::Snapshot& start, MoveTarget target);

private:
    [[nodiscard]] std::string get_keys(std::string_view text) const;
    void add_selections(const std::string& keys, MoveTarget target, Moves& moves) const;
    void add_words(std::string_view keys, MoveTarget target, Moves& moves);
    void add_letter(std::string_view remaining, Moves& moves);
    void add_symbols(std::string_view remaining, bool has_preedit, Moves& moves) const;
    void add_emoji(const TrialSession::Snapshot& start, MoveTarget target, Moves& moves);
    const std::vector<std::string>& find_keywords(std::string_view emoji);

    TrialSession& trial_;
    std::vector<Pack> packs_;
    Alphabets alphabets_;
    std::optional<ComposingMoveGenerator> composing_moves_;
    std::vector<std::pair<std::string, std::string>> symbols_;  // each with its two digits
    std::map<std::string, std::vector<std::string>, std::less<>> keywords_;  // their keys, by emoji
};

}  // namespace ninekey
