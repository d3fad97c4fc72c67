// A session and its screen, which can be saved and restored, so that key presses can be tried out.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/heap_buffer.hpp"
#include "base/utf8.hpp"
#include "ninekey/session.hpp"

namespace ninekey {

/// A snapshot does not cover the user model, which must be frozen while presses are tried. Not
/// thread-safe. Only allocation can fail.
class TrialSession {
public:
    struct Screen {
        std::string committed;  ///< the part after `dropped_size` bytes
        std::string preedit;
        std::size_t dropped_size = 0;
        char last_key = 0;
        bool is_tapping = false;
        bool has_automatic_space = false;
    };
    struct Snapshot {
        std::vector<std::byte> memory;
        Screen screen;
    };

    /// The packs are usable. Their bytes, and the model, which was created with them, outlive this.
    TrialSession(Packs packs, UserModel user)
        : memory_(Session::memory_needed(packs, {})),
          session_(Session::create(packs, user, {}, memory_.bytes()).value()) {}

    [[nodiscard]] const Session& session() const { return session_; }
    [[nodiscard]] const Screen& screen() const { return screen_; }

    /// Sends the first press of `keys`, which is held if it starts with '_', and removes it.
    /// Returns whether it changed the committed text.
    bool consume_press(std::string_view& keys) {
        const bool is_held = keys.front() == '_';
        screen_.last_key = keys[is_held ? 1 : 0];
        keys.remove_prefix(is_held ? 2 : 1);
        const Session::Result result =
            is_held ? session_.hold(screen_.last_key) : session_.press(screen_.last_key);
        screen_.committed.resize(utf8::drop_last(screen_.committed, result.erase).size());
        screen_.committed += result.commit;
        screen_.preedit = result.preedit;
        screen_.is_tapping = result.timer_ms != 0;
        screen_.has_automatic_space = session_.has_automatic_space();
        return result.erase != 0 || !result.commit.empty();
    }

    void press_keys(std::string_view keys) {
        while (!keys.empty()) consume_press(keys);
    }

    /// Keeps snapshots small. No press erases this far back.
    void drop_old_text() {
        constexpr std::size_t kKeptSize = 256;
        const std::size_t size = std::max(screen_.committed.size(), kKeptSize) - kKeptSize;
        screen_.committed.erase(0, size);
        screen_.dropped_size += size;
    }

    void end_message() {
        session_.commit();
        session_.reset();
        screen_ = {};
    }

    [[nodiscard]] std::shared_ptr<const Snapshot> save() const {
        return std::make_shared<Snapshot>(std::vector(std::from_range, memory_.bytes()), screen_);
    }

    void restore(const Snapshot& snapshot) {
        std::ranges::copy(snapshot.memory, memory_.bytes().begin());
        screen_ = snapshot.screen;
    }

private:
    HeapBuffer memory_;
    Session session_;
    Screen screen_;
};

}  // namespace ninekey
