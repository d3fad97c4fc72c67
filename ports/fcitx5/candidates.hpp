// The panel's candidates and reading. Use them from Fcitx5's thread.
#pragma once

#include <fcitx/candidatelist.h>
#include <fcitx/text.h>

#include <functional>
#include <memory>

#include "core/text/input_method.hpp"
#include "ninekey/session.hpp"

namespace ninekey::fcitx5 {

inline constexpr std::size_t kWordPageSize = 6;

/// Receives the index of one of the session's candidates, and may destroy the list.
using CandidateCallback = std::function<void(std::size_t)>;

[[nodiscard]] std::size_t get_page_size(const Session& session);

/// Returns a copy of the session's candidates, scrolled to the selected one. Symbols have their
/// digits as labels, and side candidates their arrows. A click calls `pick`. In compose mode, only
/// the current page is copied, and turning it calls `select`.
[[nodiscard]] std::unique_ptr<fcitx::CandidateList> create_candidate_list(
    const Session& session, InputMethod method, const CandidateCallback& pick,
    const CandidateCallback& select);

/// The reading and its pinyin syllables, with trailing spaces; empty if there is no reading.
/// `is_tapping` highlights its last character, which the same key would change.
[[nodiscard]] fcitx::Text format_reading(const Session& session, bool is_tapping);

}  // namespace ninekey::fcitx5
