#include "engine/key_planner.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "base/ascii.hpp"
#include "core/user/user_history.hpp"

namespace ninekey {
namespace {

/// One search covers at most this many bytes, which bounds its time and memory.
constexpr std::size_t kMaxSearchBytes = 48;
/// No move types more than this.
constexpr std::size_t kLookaheadBytes = 512;
/// A state that is this far behind a cheaper one is not expanded.
constexpr std::size_t kMaxLagBytes = 10;
/// After this many paths have failed at one offset, its character is skipped.
constexpr std::size_t kMaxFailureCount = 32;

/// The offset after the next space. Words in all caps are searched together, as they share a mode.
std::size_t find_goal(std::string_view text, std::size_t offset) {
    const auto find_end = [&](std::size_t begin) {
        return std::min(text.find(' ', begin), text.size() - 1) + 1;
    };
    std::size_t goal = find_end(offset);
    while (goal < text.size() && std::ranges::all_of(
                                     text.substr(offset, find_end(goal) - offset),
                                     [](char byte) { return byte > 0 && !is_ascii_lower(byte); }))
        goal = find_end(goal);
    return std::min(goal, offset + kMaxSearchBytes);
}

/// Each word starts in the default mode, so that no word pays for the one before it.
bool can_stop(std::string_view text, std::size_t offset, Session::Mode mode) {
    return offset == text.size() || mode == Session::Mode::kPredict ||
           mode == Session::Mode::kCompose || text[offset - 1] != ' ';
}

}  // namespace

KeyPlanner::KeyPlanner(Packs packs, UserModel user)
    : history_(user.memory()), trial_(packs, user), generator_(trial_, packs, history_) {}

/// Returns how many bytes of `text` the screen shows, or `nullopt` if it shows anything else but an
/// automatic space, which the next press can remove.
std::optional<std::size_t> KeyPlanner::match_screen(std::string_view text) const {
    const TrialSession::Screen& screen = trial_.screen();
    std::string shown = screen.committed + screen.preedit;
    if (!text.starts_with(shown) && shown.ends_with(' ') && screen.has_automatic_space)
        shown.pop_back();
    return text.starts_with(shown) ? std::optional(shown.size()) : std::nullopt;
}

/// Whether the screen shows exactly `offset` bytes of `text`.
bool KeyPlanner::is_exact(std::string_view text, std::size_t offset) const {
    return trial_.screen().committed + trial_.screen().preedit == text.substr(0, offset);
}

struct KeyPlanner::Search {
    /// Of a move that selects a candidate: its `end_offset` and `commits`, and its start's mode.
    using Effect = std::tuple<std::size_t, bool, Session::Mode>;

    struct Edge {
        std::shared_ptr<const TrialSession::Snapshot> start;
        std::string keys;  // from the root
        std::size_t start_key_count = 0;
        Effect effect = {};
    };

    [[nodiscard]] bool is_lagging(std::size_t offset) const {
        return furthest && offset + kMaxLagBytes < furthest->offset;
    }

    /// Most edges are longer ways to select the same text, and replaying them would dominate.
    [[nodiscard]] bool is_redundant(const Edge& edge) const {
        const auto [end_offset, commits, mode] = edge.effect;
        return end_offset != 0 && (achieved_effects.contains(edge.effect) ||
                                   is_lagging(end_offset + (commits ? 1 : 0)));
    }

    std::multimap<std::size_t, Edge> queue;
    /// By offset, empty preedit, mode, multi-tap and automatic space.
    std::set<std::tuple<std::size_t, bool, Session::Mode, bool, bool>> visited;
    std::set<Effect> achieved_effects;
    std::optional<Path> furthest;
};

/// Dijkstra's algorithm over the session's states. If `goal` is unreachable, returns the cheapest
/// path to the furthest offset.
KeyPlanner::Path KeyPlanner::search(std::string_view text, std::size_t goal) {
    const auto root = trial_.save();
    // A word that the model's last update has changed is erased and typed again.
    const std::string first_keys = match_screen(text) ? "" : "_<";
    Search state;
    state.queue.insert({0, {root, first_keys}});
    history_.set_frozen(true);
    while (!state.queue.empty()) {
        const Search::Edge edge = std::move(state.queue.extract(state.queue.begin()).mapped());
        if (state.is_redundant(edge) ||
            (edge.keys != first_keys && failed_paths_.contains(edge.keys)))
            continue;
        trial_.restore(*edge.start);
        trial_.press_keys(std::string_view(edge.keys).substr(edge.start_key_count));
        const auto offset = match_screen(text);
        if (!offset || state.is_lagging(*offset)) continue;
        if (*offset >= std::get<0>(edge.effect)) state.achieved_effects.insert(edge.effect);
        const TrialSession::Screen& screen = trial_.screen();
        const Session::Mode mode = trial_.session().mode();
        if (!state.visited
                 .emplace(*offset, screen.preedit.empty(), mode, screen.is_tapping,
                          screen.has_automatic_space)
                 .second)
            continue;
        if (is_exact(text, *offset)) {
            const bool is_goal = *offset >= goal && can_stop(text, *offset, mode);
            if (is_goal || !state.furthest || *offset > state.furthest->offset)
                state.furthest = {edge.keys, *offset};
            if (is_goal) break;
        }
        const auto snapshot = trial_.save();
        for (const Move& move : generator_.list_moves(*snapshot, {text, *offset, goal})) {
            state.queue.insert({edge.keys.size() + move.keys.size(),
                                {snapshot,
                                 edge.keys + move.keys,
                                 edge.keys.size(),
                                 {move.end_offset, move.commits, mode}}});
        }
    }
    history_.set_frozen(false);
    trial_.restore(*root);
    return state.furthest.value();
}

/// Whether pressing `keys` would leave `offset` bytes of `text` on the screen.
bool KeyPlanner::is_valid(std::string_view keys, std::string_view text, std::size_t offset) {
    const auto start = trial_.save();
    history_.set_frozen(true);
    trial_.press_keys(keys);
    history_.set_frozen(false);
    const bool result = is_exact(text, offset);
    trial_.restore(*start);
    return result;
}

/// The search does not see what the model learns along a path, so the rest of the path is checked
/// after each commit, and abandoned if it has become wrong.
void KeyPlanner::execute(const Path& path, std::string_view text, std::string& pressed) {
    std::string_view remaining = path.keys;
    while (!remaining.empty()) {
        if (trial_.consume_press(remaining) && !remaining.empty() &&
            !is_valid(remaining, text, path.offset))
            break;
    }
    pressed += path.keys.substr(0, path.keys.size() - remaining.size());
}

KeyPlanner::Plan KeyPlanner::plan_message(std::string_view message) {
    Plan plan;
    std::string window;          // from the screen's first byte, without the skipped characters
    std::size_t max_offset = 0;  // from the start of the message
    failed_paths_.clear();
    for (;;) {
        const std::size_t old_dropped_size = trial_.screen().dropped_size;
        trial_.drop_old_text();
        window.erase(0, trial_.screen().dropped_size - old_dropped_size);
        const std::size_t offset = match_screen(window).value_or(trial_.screen().committed.size());
        const std::string_view added = utf8::truncate(
            message, std::max(offset + kLookaheadBytes, window.size()) - window.size());
        window += added;
        message.remove_prefix(added.size());
        if (is_exact(window, window.size())) break;

        const std::size_t goal = offset < window.size() ? find_goal(window, offset) : offset;
        if (match_screen(window) && trial_.screen().dropped_size + offset > max_offset) {
            max_offset = trial_.screen().dropped_size + offset;
            failed_paths_.clear();
        }
        Path path = search(window, goal);
        if (failed_paths_.size() == kMaxFailureCount) {
            failed_paths_.clear();
            path.offset = std::min(offset, utf8::drop_last(window, 1).size());
        } else if (path.offset >= goal) {
            failed_paths_.insert(path.keys);
            execute(path, window, plan.keys);
            continue;
        }
        std::string_view rest = std::string_view(window).substr(path.offset);
        plan.skipped_characters += utf8::consume(rest);
        window.erase(path.offset, window.size() - path.offset - rest.size());
    }
    trial_.end_message();
    return plan;
}

}  // namespace ninekey
