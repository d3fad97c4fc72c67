// The inverse of typing: finds few key presses that produce a text.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "engine/key_moves.hpp"
#include "engine/trial_session.hpp"

namespace ninekey {

/// Types each text into a session of its own, so the model learns as it does when the presses are
/// replayed. Use it and the model from one thread at a time. Only allocation can fail.
class KeyPlanner {
public:
    struct Plan {
        std::string keys;                   ///< as `press_keys` takes them
        std::u32string skipped_characters;  ///< those that no presses can type
    };

    /// The packs are usable. Their bytes, and the model, which was created with them, outlive this.
    KeyPlanner(Packs packs, UserModel user);

    /// `message` is valid UTF-8.
    Plan plan_message(std::string_view message);

private:
    struct Path {
        std::string keys;
        std::size_t offset;  ///< how much of the text they type
    };
    struct Search;

    [[nodiscard]] std::optional<std::size_t> match_screen(std::string_view text) const;
    [[nodiscard]] bool is_exact(std::string_view text, std::size_t offset) const;
    Path search(std::string_view text, std::size_t goal);
    bool is_valid(std::string_view keys, std::string_view text, std::size_t offset);
    void execute(const Path& path, std::string_view text, std::string& pressed);

    UserHistory& history_;
    TrialSession trial_;
    MoveGenerator generator_;
    /// The paths that were executed since the text last grew. Learning made them wrong.
    std::set<std::string> failed_paths_;
};

}  // namespace ninekey
